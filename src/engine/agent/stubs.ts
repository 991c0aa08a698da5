import { isRecord, sameJson } from "../../core/domain/json.ts";
import type { Task } from "../../core/domain/task.ts";
import type { Stub, StubCase } from "../../core/domain/task-file.ts";
import {
  isSubAgentHandOff,
  isToolSearch,
  resultText,
  type ToolRules,
  type ToolSpec,
} from "../../core/domain/tool.ts";
import type { CallStep } from "../../core/domain/trajectory.ts";
import { mismatch } from "../../core/match/match.ts";
import { without } from "../../core/wire/fields.ts";
import { withinPatternTime } from "../process/pattern-time.ts";
import type { ToolReturn } from "../tools/source.ts";

const NO_RESULTS: Stub = { cases: [] };

/** The results that one trial's calls get in place of the real tools'. */
export class TrialStubs {
  readonly #task: Task;
  readonly #rules: ToolRules;
  readonly #shown: ReadonlyMap<string, ToolSpec>;
  readonly #used = new Map<CallStep, StubCase>();

  constructor(task: Task, rules: ToolRules, shown: ReadonlyMap<string, ToolSpec>) {
    this.#shown = shown;
    this.#task = task;
    this.#rules = rules;
  }

  /** A call that the real tool `cannotRun` succeeds, unless the task has a stub for it. */
  of(tool: string, cannotRun = false): Stub | undefined {
    const { tools, stubs, unstubbed } = this.#task;
    const own =
      tools.find(({ name }) => name === tool) ?? (Object.hasOwn(stubs, tool) ? stubs[tool] : undefined);
    if (own) return own;
    if (cannotRun) return {};
    if (!unstubbed) return undefined;
    // These only steer the agent, and it cannot go on without them.
    const steers =
      this.#rules.isOutput(tool) ||
      isToolSearch(tool) ||
      isSubAgentHandOff(this.#shown.get(tool) ?? { name: tool });
    return steers ? undefined : NO_RESULTS;
  }

  /** Cases with the same `args` are used in order, and the last of them is repeated. */
  answer({ result, cases }: Stub, step: CallStep, args: unknown): ToolReturn {
    const usual = { text: resultText(result), isError: false };
    if (!cases) return usual;
    // A case cannot ask for a parameter that a probe has taken away.
    const lost = step.withheld?.map(String) ?? [];
    const fits = ({ args: matcher }: StubCase) =>
      matcher === undefined || !mismatch(isRecord(matcher) ? without(matcher, lost) : matcher, args);
    const first = withinPatternTime(cases, () => cases.find(fits));
    if (!first) {
      if (result !== undefined) return usual;
      step.unmatched = true;
      const why = cases.length ? "nothing was found for these arguments" : "this tool is not available";
      return { text: `Error: ${why}.`, isError: true };
    }
    const used = new Set(this.#used.values());
    const alike = cases.filter((each) => sameJson(each.args, first.args));
    const chosen = alike.find((each) => !used.has(each)) ?? alike.at(-1) ?? first;
    this.#used.set(step, chosen);
    return {
      text: chosen.error && chosen.result === undefined ? "Error" : resultText(chosen.result),
      isError: !!chosen.error,
    };
  }

  withdraw(step: CallStep): void {
    this.#used.delete(step);
  }
}
