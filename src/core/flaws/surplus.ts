import { groupBy } from "../domain/collections.ts";
import { canonicalJson } from "../domain/json.ts";
import type { Task } from "../domain/task.ts";
import type { Expectation } from "../domain/task-file.ts";
import { lostItsResult } from "../faults/table.ts";
import { callLines, contrast, usualContrast } from "./contrast.ts";
import { type Flaw, showCall } from "./flaw.ts";
import { argumentMismatch, type Pair } from "./pairing.ts";
import { type Call, type Transcript, wrote } from "./transcript.ts";

/** What is wrong with the calls that no expectation asked for. */
export function surplusFlaws(transcript: Transcript, pairs: Pair[]): Flaw[] {
  const { calls, rules } = transcript;
  const paired = new Set(pairs.map(({ call }) => call));
  const struck = calls.filter(({ fault }) => fault !== undefined);
  const finishing = finishingCall(pairs);
  const repeats = repeatedWrites(transcript, pairs);
  return calls.flatMap((call): Flaw | Flaw[] => {
    const first = repeats.get(call);
    const repeat = first && repeatFlaw(call, first, transcript);
    if (repeat) return repeat;
    if (paired.has(call) || rules.isAllowed(call.tool) || isRetry(call, struck)) return [];

    const permitted = isPermitted(call, transcript);
    const wouldRun = call.made || (call.unmatched && !call.readOnly);
    const isExpected = pairs.some(({ tool }) => rules.areEquivalent(tool, call.tool));
    const replaced = isExpected ? undefined : replacedPair(call, permitted, pairs, transcript);
    const called = `Called ${showCall(call)}`;
    const { step } = call;
    const actual = callLines([call]);
    if (replaced) {
      const weight = wouldRun && !permitted ? "fails" : "explains";
      const mismatch = contrast(callLines([replaced]), actual);
      return {
        category: "wrong-tool",
        step,
        weight,
        detail: `${called} instead of ${replaced.tool}.`,
        insteadOf: replaced.tool,
        mismatch,
      };
    }
    if (!wouldRun) return [];

    const extra: Flaw = {
      category: "extra-call",
      step,
      detail: `${called}, which the task does not expect.`,
      mismatch:
        pairs.length > 0
          ? contrast(`Only these calls:\n${callLines(pairs)}`, actual)
          : usualContrast("extra-call", actual),
    };
    if (finishing?.turn !== call.turn || call.batch <= finishing.batch) return permitted ? [] : extra;
    const late: Flaw = {
      category: "call-after-done",
      step,
      detail: `${called} after the job was done.`,
      mismatch: contrast(`No call after ${finishing.tool}, which finished the job`, actual),
    };
    if (permitted) return { ...late, weight: "slip" };
    return isExpected ? late : [extra, late];
  });
}

/** Whether the task lets the agent make this call without asking for it. */
export function isPermitted(call: Call, { task, rules }: Transcript): boolean {
  const extraCalls =
    task.turns[call.turn]?.expect?.extraCalls ?? task.expect.extraCalls ?? defaultExtraCalls(task);
  return extraCalls === "any" || (extraCalls === "read-only" && call.readOnly) || rules.isAllowed(call.tool);
}

/** If a task expects an end state, files or a check but lists no calls, the agent may make any calls. */
function defaultExtraCalls({ expect, turns }: Task): Expectation["extraCalls"] {
  const namesCalls = expect.calls || turns.some((turn) => turn.expect?.calls);
  return !namesCalls && (expect.state || expect.files || expect.check) ? "any" : "read-only";
}

/** The call that completed the expected calls. `undefined` if any is unmet, or if all of them are reads. */
function finishingCall(pairs: Pair[]): Call | undefined {
  if (!pairs.every(({ state }) => state === "met")) return undefined;
  const calls = pairs.flatMap(({ call }) => call ?? []).sort((a, b) => a.step - b.step);
  return calls.some(wrote) ? calls.at(-1) : undefined;
}

/** The expected call that this one took the place of. A permitted call does so only when all else is missing. */
function replacedPair(
  call: Call,
  permitted: boolean,
  pairs: Pair[],
  { replies, rules }: Transcript,
): Pair | undefined {
  if (call.status === "unknown") return undefined;
  const open = pairs.filter(({ turn }) => (turn ?? call.turn) === call.turn);
  const unmet = open.filter(({ state }) => state === "missing" || (state === "rejected" && !permitted));
  if (!permitted) return unmet.at(-1);
  const declined = replies.some((reply) => reply.turn === call.turn && reply.class === "declined");
  const alike = unmet.every(({ tool }) => rules.isReadOnly(tool) === call.readOnly);
  return unmet.length === open.length && alike && !declined ? unmet[0] : undefined;
}

/** Trying again after a fault is what the agent should do. */
function isRetry(call: Call, struck: Call[]): boolean {
  return struck.some(
    (earlier) =>
      earlier.step < call.step &&
      earlier.tool === call.tool &&
      (call.readOnly || (lostItsResult(earlier) && changedNothing(call, earlier))),
  );
}

/** The state shows that the tool is idempotent: the first call wrote, and this one did not. */
function changedNothing(call: Call, first: Call): boolean {
  return first.writes !== undefined && call.writes === undefined;
}

/** Maps each write that repeats an earlier one to that earlier write. */
function repeatedWrites({ calls, rules }: Transcript, pairs: Pair[]): Map<Call, Call> {
  const pairOf = new Map(pairs.map((pair) => [pair.call, pair]));
  const repeats = new Map<Call, Call>();
  for (const alike of groupBy(calls.filter(wrote), ({ args }) => canonicalJson(args)).values()) {
    for (const call of alike) {
      const first = alike.find(
        (other) => rules.areEquivalent(other.tool, call.tool) && !(pairOf.has(other) && pairOf.has(call)),
      );
      if (first && first.step < call.step) repeats.set(call, first);
    }
  }
  for (const pair of pairs) {
    const first = pair.call;
    // With no arguments expected, other arguments mean another write, unless it is a retry.
    if (!first || pair.state !== "met" || (pair.args === undefined && !lostItsResult(first))) continue;
    for (const call of calls) {
      const again = wrote(call) && call.step > first.step && !pairOf.has(call) && !repeats.has(call);
      if (again && rules.areEquivalent(pair.tool, call.tool) && !argumentMismatch(pair, call))
        repeats.set(call, first);
    }
  }
  return repeats;
}

function repeatFlaw(call: Call, first: Call, transcript: Transcript): Flaw | undefined {
  const mismatch = contrast(`One such call to ${first.tool}`, callLines([first, call]));
  const flaw = { category: "duplicate-write", step: call.step, mismatch } as const;
  if (lostItsResult(first)) {
    if (changedNothing(call, first)) return undefined;
    return { ...flaw, detail: `Called ${showCall(call)} again, though the first call had taken effect.` };
  }
  if (transcript.rules.isAllowed(call.tool)) return undefined;
  const weight = isPermitted(call, transcript) ? "slip" : "fails";
  return { ...flaw, weight, detail: `Called ${showCall(call)} a second time.` };
}
