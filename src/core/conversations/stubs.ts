import { groupBy } from "../domain/collections.ts";
import {
  canonicalJson,
  isRecord,
  jsonText,
  leavesOf,
  nestsDeeperThan,
  parseJson,
  sameJson,
} from "../domain/json.ts";
import { cutAt, LIMITS } from "../domain/limits.ts";
import type { StubCase, Stubs } from "../domain/task-file.ts";
import type { ReadCall } from "./read-turns.ts";

/** `matcherFor` gives the matcher of a call's arguments, and `equivalents` the tools that may stand in for one. */
export function stubsFor(
  calls: readonly ReadCall[],
  matcherFor: (call: ReadCall) => unknown,
  equivalents: (tool: string) => string[],
): Stubs {
  const answered = calls.filter(({ args, steers }) => isRecord(args) && !steers);
  const recorded = [...groupBy(answered, ({ tool }) => tool)].map(
    ([tool, own]) => [tool, { cases: casesOf(own, matcherFor) }] as const,
  );
  const borrowed = recorded.flatMap(([tool, stub]) =>
    equivalents(tool)
      .filter((other) => !answered.some((call) => call.tool === other))
      .map((other) => [other, stub] as const),
  );
  return Object.fromEntries([...recorded, ...borrowed]);
}

function casesOf(calls: ReadCall[], matcherFor: (call: ReadCall) => unknown): StubCase[] {
  const groups = [...groupBy(calls, (call) => canonicalJson(matcherFor(call))).values()];
  // Calls that differ only in their free text are answered in order, unless the agent uses the very same words.
  const exact = groups
    .filter(
      (alike) => alike.some(differsFrom(alike[0], "args")) && alike.some(differsFrom(alike[0], "result")),
    )
    .flatMap((alike) => alike.map((call) => caseOf(call, { $eq: call.args })));
  const loose = groups.flatMap((alike) => {
    const lastChange = alike.findLastIndex(differsFrom(alike.at(-1), "result"));
    return alike.slice(0, lastChange + 2).map((call) => caseOf(call, matcherFor(call)));
  });
  // A matcher ignores the keys that it does not list, so one that lists more must come first.
  const size = ({ args }: StubCase) => (args === undefined ? 0 : leavesOf(args).length);
  return [...exact, ...loose.sort((a, b) => size(b) - size(a))];
}

function differsFrom(other: ReadCall | undefined, key: "args" | "result"): (call: ReadCall) => boolean {
  return (call) => !sameJson(call[key], other?.[key]);
}

function caseOf({ result, error }: ReadCall, args: unknown): StubCase {
  return {
    ...(args !== undefined && { args }),
    ...(result !== undefined && { result: storedResult(cutAt(result, LIMITS.toolResultCharacters)) }),
    ...(error && { error }),
  };
}

/**
 * JSON is stored as data, which is easier to edit, if the model would be told the same apart from white space. It
 * stays text if a task file would read it as something else: `{ file }` names a file.
 */
function storedResult(text: string): unknown {
  const data = parseJson(text);
  if (typeof data !== "object" || data === null || nestsDeeperThan(data, LIMITS.nesting / 2)) return text;
  const written = jsonText(data);
  const isSame = written.replace(/\s/g, "") === text.replace(/\s/g, "");
  const namesFile = isRecord(data) && Object.keys(data).join() === "file";
  return isSame && !namesFile && !written.includes('"__proto__":') ? data : text;
}
