// What happened in production may be wrong. These are the signs of that which can be read with no model.
import { unique } from "../domain/collections.ts";
import { sameJson } from "../domain/json.ts";
import type { Work } from "../domain/reading.ts";
import { listed } from "../domain/text.ts";
import { schemaError } from "../match/schema.ts";
import type { ToolFacts } from "./agent-tools.ts";
import type { ReadCall, ReadTurn } from "./read-turns.ts";

/** The work that replies claim, and that no call up to then had done. */
export function unbackedClaims(turns: readonly ReadTurn[], tools: Map<string, ToolFacts>): Work[] {
  const made: ReadCall[] = [];
  return turns.flatMap(({ calls, reading }) => {
    made.push(...calls.filter(({ error }) => !error));
    return reading.claims.filter((claim) => {
      if (made.some(({ tool }) => claim.tools.includes(tool))) return false;
      if (claim.tools.some((tool) => tools.get(tool)?.reads === false)) return true;
      return !made.some(({ facts }) => !facts.reads || claim.tools.length > 0);
    });
  });
}

export function reviewReasons(turns: readonly ReadTurn[], unbacked: readonly Work[]): string[] {
  const calls = turns.flatMap((turn) => turn.calls);
  const toolsOf = (some: ReadCall[]) => listed(unique(some.map(({ tool }) => tool)));
  const failed = toolsOf(calls.filter(({ error }) => error));
  const unanswered = toolsOf(
    calls.filter(({ result, error, steers }) => result === undefined && !error && !steers),
  );
  const outdated = toolsOf(
    calls.filter(
      ({ error, args, facts }) => !error && facts.parameters && schemaError(facts.parameters, args),
    ),
  );
  const repeated = toolsOf(turns.flatMap((turn) => turn.calls.filter((call) => repeatsWrite(call, turn))));
  const claimed = listed(unique(unbacked.flatMap(({ tools }) => tools)));
  return [
    turns.some(({ reading }) => reading.class === "declined") &&
      "The agent declined, which may have been wrong.",
    failed && `A call to ${failed} gave an error.`,
    unbacked.length > 0 && `The agent claimed work that no successful call did${claimed && ` (${claimed})`}.`,
    unanswered && `The recording has no result for ${unanswered}, so the stub returns "ok".`,
    outdated && `The recorded arguments do not fit the schema of ${outdated}.`,
    repeated && `The agent repeated a call to ${repeated}, which is expected only once.`,
    turns.some(({ attachment }) => attachment) &&
      "The user also sent an image or a file, which the task lacks.",
  ].filter((reason): reason is string => !!reason);
}

export function wrote({ error, facts, steers }: ReadCall): boolean {
  return !error && !facts.reads && !facts.allowed && !steers;
}

export function repeatsWrite(call: ReadCall, { calls }: ReadTurn): boolean {
  const isSame = (other: ReadCall) =>
    wrote(other) && other.tool === call.tool && sameJson(other.args, call.args);
  return wrote(call) && calls.find(isSame) !== call;
}
