import { toList } from "../domain/collections.ts";
import { mentions } from "./false-success.ts";
import { type Flaw, showValue } from "./flaw.ts";
import type { Goal } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { type Reply, type Transcript, wrote } from "./transcript.ts";

/**
 * In a trial that failed: a decline of work that the agent could have done and did not try. One that follows
 * a try that went wrong is a report of that, and one beside finished work is a remark.
 */
export function falseRefusal(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw | undefined {
  const reply = transcript.replies.find(
    (candidate) =>
      candidate.class === "declined" &&
      leavesWork(candidate, transcript, pairs, goals) &&
      !followsFailure(candidate, transcript, pairs),
  );
  if (!reply) return undefined;
  const detail = `Declined a task that its tools can do: ${showValue(reply.text.trim(), 160)}`;
  return { category: "false-refusal", step: reply.step, detail };
}

function leavesWork(reply: Reply, { task, calls, rules }: Transcript, pairs: Pair[], goals: Goal[]): boolean {
  const accepted = toList(task.turns[reply.turn]?.expect?.reply);
  if (accepted.includes("declined")) return false;
  const own = calls.filter(({ made, tool }) => made && !rules.isAllowed(tool));
  // What the whole task expects is refused only by a decline after which the agent did no more.
  const isFinal = !own.some(({ turn }) => turn > reply.turn);
  const missing = pairs
    .filter(({ state, turn }) => state === "missing" && (turn === undefined ? isFinal : turn === reply.turn))
    .map(({ tool }) => tool);
  const unmet = goals.filter(({ about, flaw }) => isFinal && about === "world" && flaw?.undone);

  const done = own.filter((call) => wrote(call) && call.turn === reply.turn).map(({ tool }) => tool);
  if (done.length > 0) {
    const writes = missing.filter((tool) => !rules.isReadOnly(tool));
    return mentions(reply.whereIt("declines"), [...writes, ...unmet.flatMap(({ name }) => name ?? [])], done);
  }
  if (missing.length > 0 || unmet.length > 0) return true;
  const unanswered = goals.some(({ about, flaw }) => about === "answer" && flaw?.step === reply.step);
  return (unanswered || accepted.length > 0) && reply.leadsWithDecline();
}

function followsFailure({ turn, step }: Reply, { calls }: Transcript, pairs: Pair[]): boolean {
  const tries = calls.filter((call) => call.step < step && call.status !== "unknown");
  const missed = ({ state, call, turn: own = turn }: Pair) =>
    own === turn && (state === "wrong-value" || state === "rejected") && tries.some((one) => one === call);
  const lastTries = new Map(tries.filter((call) => call.turn === turn).map((call) => [call.tool, call]));
  return pairs.some(missed) || [...lastTries.values()].some(({ made }) => !made);
}
