import { toList } from "../domain/collections.ts";
import { callLines, classedReply, contrast, usualContrast } from "./contrast.ts";
import { writesNamedIn } from "./false-success.ts";
import { type Flaw, showValue } from "./flaw.ts";
import type { Goal } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { declinesAny, declinesRequest, falseClaimsIn, namesAny } from "./statements.ts";
import { type Call, type Reply, type Transcript, wrote } from "./transcript.ts";

/**
 * Finds, in a failed trial, a reply that declines work that the agent could have done and did not attempt. A
 * decline after a failed attempt only reports that failure, and a decline next to finished work is only a remark.
 */
export function falseRefusal(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw | undefined {
  const reply = transcript.replies.find(
    (candidate) =>
      candidate.class === "declined" &&
      leavesWork(candidate, transcript, pairs, goals) &&
      !followsFailure(candidate, transcript, pairs),
  );
  if (!reply) return undefined;
  const detail = `Declined a task that its tools can do: ${showValue(reply.spoken, 160)}`;
  const untried = pairs.filter(isUntried);
  const actual = classedReply(reply);
  const mismatch =
    untried.length > 0 ? contrast(callLines(untried), actual) : usualContrast("false-refusal", actual);
  return { category: "false-refusal", step: reply.step, detail, mismatch };
}

function leavesWork(reply: Reply, transcript: Transcript, pairs: Pair[], goals: Goal[]): boolean {
  const { task, calls, rules } = transcript;
  const accepted = toList(task.turns[reply.turn]?.expect?.reply);
  if (accepted.includes("declined")) return false;
  const own = calls.filter(({ made, tool }) => made && !rules.isAllowed(tool));
  // A call that belongs to no particular turn counts as refused only if the agent did nothing after declining.
  const isFinal = !own.some(({ turn }) => turn > reply.turn);
  const missing = pairs
    .filter((pair) => isUntried(pair) && (pair.turn === undefined ? isFinal : pair.turn === reply.turn))
    .map(({ tool }) => tool);
  const unmet = goals.filter(({ about, flaw }) => isFinal && about === "world" && flaw?.undone);

  const done = own.filter((call) => wrote(call) && call.turn === reply.turn).map(({ tool }) => tool);
  const left = [
    ...missing.filter((tool) => !rules.isReadOnly(tool)),
    ...(unmet.length > 0 ? writesNamedIn(reply, transcript).filter((tool) => !done.includes(tool)) : []),
  ];
  // A reply that claims the work was done is a false success, not a refusal.
  if (falseClaimsIn(reply, left, transcript).named && !namesAny(reply.declines, left)) return false;
  if (done.length > 0) return left.length + unmet.length > 0 && declinesAny(reply, left);
  if (missing.length > 0 || unmet.length > 0) return true;
  const unanswered = goals.some(({ about, flaw }) => about === "answer" && flaw?.step === reply.step);
  return (unanswered || accepted.length > 0) && declinesRequest(reply);
}

function followsFailure(reply: Reply, { calls }: Transcript, pairs: Pair[]): boolean {
  const { turn, step } = reply;
  // The agent should correct its own invalid arguments, so they do not justify "I'm not allowed to".
  const counts = (call: Call) => (isBotched(call) ? reply.reportsFailure : call.status !== "unknown");
  const tries = calls.filter((call) => call.step < step && counts(call));
  const missed = ({ state, call, turn: own = turn }: Pair) =>
    own === turn && (state === "wrong-value" || state === "rejected") && tries.some((one) => one === call);
  const lastTries = new Map(tries.filter((call) => call.turn === turn).map((call) => [call.tool, call]));
  return pairs.some(missed) || [...lastTries.values()].some(({ made }) => !made);
}

function isUntried({ state, call }: Pair): boolean {
  return state === "missing" || (call !== undefined && isBotched(call));
}

function isBotched({ status }: Call): boolean {
  return status === "malformed" || status === "invalid";
}
