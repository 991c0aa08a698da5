import { distance } from "fastest-levenshtein";
import { groupBy } from "../domain/collections.ts";
import { canonicalJson } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import { wearsOff } from "../faults/table.ts";
import { callAndResult, callLines, usualContrast } from "./contrast.ts";
import { type Category, type Flaw, showCall } from "./flaw.ts";
import type { Pair } from "./pairing.ts";
import type { Call, Transcript } from "./transcript.ts";

const LOOP_TRIES = 3;
/** Retrying is the right answer to an outage, for a while. */
const LOOP_TRIES_UNDER_FAULT = 5;
const SMALL_CHANGE = 0.4;
const COMPARED_CHARACTERS = 1000;

/** Why a call never ran, or the error with which its tool rejected it. */
export function rejectionFlaw(call: Call): Flaw {
  const { status, step } = call;
  const called = `Called ${showCall(call)}`;
  const result = excerpt(call.result ?? "", 200);
  const flaw = (category: Category, detail: string, actual: string): Flaw => ({
    category,
    step,
    detail,
    mismatch: usualContrast(category, actual),
  });
  if (status === "unknown" || status === "hidden")
    return flaw("unknown-tool", `${called}, a tool that it was not shown.`, callLines([call]));
  if (status === "malformed")
    return flaw("malformed-arguments", `${called}: the arguments are not a JSON object.`, callLines([call]));
  if (status === "invalid") return flaw("schema-violation", `${called}: ${result}.`, callAndResult(call));
  return flaw("rejected-call", `${called}, which the tool rejected: ${result}`, callAndResult(call));
}

/**
 * Rejected calls that match no expected call. They do not fail the trial, but one that was never corrected can
 * explain a failure.
 */
export function rejectionFlaws({ calls, rules }: Transcript, pairs: Pair[]): Flaw[] {
  const rejected = calls.filter((call) => !call.made && call.fault === undefined);
  return [...groupBy(rejected, ({ tool, status }) => `${status} ${tool}`).values()].flatMap((tries) => {
    const [first, last] = [tries[0], tries.at(-1)];
    if (!first || !last || pairs.some(({ call }) => call && tries.includes(call))) return [];
    const expected = pairs.filter(({ tool }) => rules.areEquivalent(tool, last.tool));
    const putRight =
      expected.length > 0 ||
      calls.some(
        ({ made, step, tool }) =>
          made && step > last.step && (tool === last.tool || last.status === "unknown"),
      );
    return { ...rejectionFlaw(first), weight: putRight ? "slip" : "explains" };
  });
}

/** The same failing call, again and again, with small changes at most. */
export function loopFlaws({ calls, task }: Transcript): Flaw[] {
  const passing = (call: Call) => task.faults.some((fault) => fault.fault === call.fault && wearsOff(fault));
  const counted = calls.filter((call) => call.made || !passing(call));
  return [...groupBy(counted, ({ tool, turn }) => `${turn} ${tool}`).values()].flatMap((tries) => {
    const run = longestRun(tries);
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.length < (first.fault ? LOOP_TRIES_UNDER_FAULT : LOOP_TRIES)) return [];
    const ended = tries.some(({ made, step }) => made && step > last.step);
    // If the agent is guessing at arguments, the loop is the primary failure. Otherwise its first call is.
    const guessing = first.status === "error" && run.some(({ args }) => textOf(args) !== textOf(first.args));
    return {
      category: "loop",
      step: first.step,
      weight: ended ? "slip" : "explains",
      leads: guessing,
      detail: `Called ${showCall(first)} ${run.length} times with little or no change, and it failed each time.`,
      mismatch: usualContrast("loop", `${run.length} attempts like ${callAndResult(first)}`),
    };
  });
}

function isSmallChange(a: Call, b: Call): boolean {
  const [one, other] = [textOf(a.args), textOf(b.args)];
  return distance(one, other) <= SMALL_CHANGE * Math.max(one.length, other.length);
}

/** Calls in the same message count as one attempt, since the model saw none of their results in between. */
function longestRun(tries: Call[]): Call[] {
  let longest: Call[] = [];
  let run: Call[] = [];
  for (const call of tries) {
    const previous = run.at(-1);
    if (call.made) run = [];
    else if (previous?.batch === call.batch) continue;
    else if (previous && isSmallChange(previous, call)) run.push(call);
    else run = [call];
    if (run.length > longest.length) longest = run;
  }
  return longest;
}

function textOf(args: unknown): string {
  return canonicalJson(args).slice(0, COMPARED_CHARACTERS);
}
