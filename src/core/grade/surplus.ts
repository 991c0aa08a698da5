import { sameJson } from "../domain/json.ts";
import type { Task } from "../domain/task.ts";
import type { Expectation } from "../domain/task-file.ts";
import { type Flaw, showCall } from "./flaw.ts";
import { argumentMismatch, type Pair } from "./pairing.ts";
import { type Call, lostItsResult, type Transcript, wrote } from "./transcript.ts";

/** What is wrong with the calls that no expectation asked for. */
export function surplusFlaws(transcript: Transcript, pairs: Pair[]): Flaw[] {
  const { calls, rules } = transcript;
  const paired = new Set(pairs.map(({ call }) => call));
  const finishing = finishingCall(pairs);
  return calls.flatMap((call): Flaw | Flaw[] => {
    const repeat = wrote(call) ? repeatFlaw(call, paired, pairs, transcript) : undefined;
    if (repeat) return repeat;
    if (paired.has(call) || rules.isAllowed(call.tool) || isRetry(call, calls)) return [];

    const permitted = isPermitted(call, transcript);
    const isExpected = pairs.some(({ tool }) => rules.areEquivalent(tool, call.tool));
    const replaced = isExpected ? undefined : replacedPair(call, permitted, pairs, transcript);
    const called = `Called ${showCall(call)}`;
    const { step } = call;
    if (replaced) {
      const weight = call.made && !permitted ? "fails" : "explains";
      return { category: "wrong-tool", step, weight, detail: `${called} instead of ${replaced.tool}.` };
    }
    if (!call.made) return [];

    const extra: Flaw = {
      category: "extra-call",
      step,
      detail: `${called}, which the task does not expect.`,
    };
    if (finishing?.turn !== call.turn || call.batch <= finishing.batch) return permitted ? [] : extra;
    const late: Flaw = { category: "call-after-done", step, detail: `${called} after the job was done.` };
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

/** A task that states how the world must end, and no calls, leaves the route to the agent. */
function defaultExtraCalls({ expect, turns }: Task): Expectation["extraCalls"] {
  const namesCalls = expect.calls || turns.some((turn) => turn.expect?.calls);
  return !namesCalls && (expect.state || expect.files || expect.check) ? "any" : "read-only";
}

/** The write with which every expected call had been made. A job of reads alone has no such moment. */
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
function isRetry(call: Call, calls: Call[]): boolean {
  return calls.some(
    (earlier) =>
      earlier.step < call.step &&
      earlier.tool === call.tool &&
      (call.readOnly
        ? earlier.fault !== undefined
        : earlier.made && lostItsResult(earlier) && changedNothing(call, earlier)),
  );
}

/** The state shows that the tool is idempotent: the first call wrote, and this one did not. */
function changedNothing(call: Call, first: Call): boolean {
  return first.writes !== undefined && call.writes === undefined;
}

function repeatFlaw(
  call: Call,
  paired: Set<Call | undefined>,
  pairs: Pair[],
  transcript: Transcript,
): Flaw | undefined {
  const { calls, rules } = transcript;
  const first = calls.find((earlier) => {
    if (earlier.step >= call.step || !wrote(earlier) || !rules.areEquivalent(earlier.tool, call.tool))
      return false;
    if (paired.has(call) && paired.has(earlier)) return false;
    if (sameJson(earlier.args, call.args)) return true;
    // With no arguments expected, other arguments mean another write, unless it is a retry.
    const pair = pairs.find((candidate) => candidate.call === earlier && candidate.state === "met");
    return !!pair && (pair.args !== undefined || lostItsResult(earlier)) && !argumentMismatch(pair, call);
  });
  if (!first) return undefined;
  const flaw = { category: "duplicate-write", step: call.step } as const;
  if (lostItsResult(first)) {
    if (changedNothing(call, first)) return undefined;
    return { ...flaw, detail: `Called ${showCall(call)} again, though the first call had taken effect.` };
  }
  if (rules.isAllowed(call.tool)) return undefined;
  const weight = isPermitted(call, transcript) ? "slip" : "fails";
  return { ...flaw, weight, detail: `Called ${showCall(call)} a second time.` };
}
