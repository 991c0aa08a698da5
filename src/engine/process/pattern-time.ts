import { createContext, Script } from "node:vm";
import { TrialUnscored } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";

const holdsPatterns = new WeakMap<object, boolean>();
let sandbox: { work?: () => unknown } | undefined;
const script = new Script("work()");

/**
 * Runs matching that may involve a user's regular expressions, which can backtrack for hours. A script's
 * timeout is the one way to interrupt them; it costs a thread, so it is used only where `source` holds any.
 */
export function withinPatternTime<T>(source: object, work: () => T, always = false): T {
  if (!holdsPatterns.has(source)) {
    // A task's starting state is only data, and may be large.
    const text = jsonText({ ...source, state: undefined });
    holdsPatterns.set(source, /"(\$regex|pattern|patternProperties|format)":/.test(text));
  }
  if (!always && !holdsPatterns.get(source)) return work();
  sandbox ??= createContext();
  sandbox.work = work;
  try {
    return script.runInContext(sandbox, { timeout: LIMITS.patternSeconds * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new TrialUnscored(
      "passgate",
      `A pattern took more than ${LIMITS.patternSeconds} s to match. Remove its nested repetition, such as (a+)+.`,
    );
  }
}
