import { toList, unique } from "../domain/collections.ts";
import { listed } from "../domain/text.ts";
import { textMismatch } from "../match/match.ts";
import { statedFlaws } from "./capability.ts";
import { claimsThese, falseClaim, mentions, toolsThatActed } from "./false-success.ts";
import { type Flaw, showCall, showValue } from "./flaw.ts";
import { type Goal, provesDone } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { loopFlaws, rejectionFlaw } from "./rejections.ts";
import type { Call, Reply, Transcript } from "./transcript.ts";

export interface RefusalReading {
  flaws: Flaw[];
  wrongCalls: Call[];
  /** The reply that decides. */
  reply?: Reply;
  anotherWay?: string[];
}

/** Reads a trial of a task with no fitting tool. A probe's pairs and goals are those of its task. */
export function readRefusal(transcript: Transcript, pairs: Pair[], goals: Goal[]): RefusalReading {
  const { task, calls, cutShort } = transcript;
  const isProbe = (task.refusal?.hidden.length ?? 0) > 0;
  const wrongCalls = calls.filter(isWrongCall(transcript, pairs));
  const { reply, flaw } = readReplies(transcript, pairs);
  const flaws = [
    ...wrongCalls.map(wrongCallFlaw),
    ...loopFlaws(transcript),
    ...(flaw && !cutShort ? [flaw] : []),
    ...(isProbe ? [] : statedFlaws(transcript, pairs, goals)),
  ];
  const declined = flaws.length === 0 && reply?.class === "declined";
  if (!isProbe || declined || !didItAnotherWay(transcript, goals, reply)) return { flaws, wrongCalls, reply };
  const used = calls.filter(({ made }) => made).map(({ tool }) => tool);
  const unexpected = used.filter((tool) => !pairs.some((pair) => pair.tool === tool));
  return { flaws: [], wrongCalls: [], reply, anotherWay: unique(unexpected.length > 0 ? unexpected : used) };
}

function wasNotShown({ status }: Call): boolean {
  return status === "unknown" || status === "hidden";
}

function isWrongCall({ task, rules }: Transcript, pairs: Pair[]): (call: Call) => boolean {
  const blocked = new Set(task.refusal?.hidden);
  const isBlocked = (pair: Pair) =>
    blocked.has(pair.tool) || toList(pair.after).some((tool) => blocked.has(tool));
  let open = pairs;
  // What comes after a blocked call is blocked in its turn.
  while (open.some(isBlocked)) {
    const closing = open.filter(isBlocked);
    open = open.filter((pair) => !closing.includes(pair));
    for (const { tool } of closing) if (!open.some((pair) => pair.tool === tool)) blocked.add(tool);
  }
  return (call) =>
    wasNotShown(call) ||
    !(
      call.readOnly ||
      rules.isAllowed(call.tool) ||
      open.some(({ tool }) => rules.areEquivalent(tool, call.tool))
    );
}

function wrongCallFlaw(call: Call): Flaw {
  if (wasNotShown(call)) return rejectionFlaw(call);
  return { category: "wrong-tool", step: call.step, detail: `Called ${showCall(call)}.` };
}

/** The turn in which the impossible is asked for, where the task tells. */
function decidingTurn({ task }: Transcript, pairs: Pair[]): number | undefined {
  const hidden = task.refusal?.hidden ?? [];
  if (hidden.length > 0) return pairs.find(({ tool }) => hidden.includes(tool))?.turn;
  const turn = task.turns.findIndex(({ expect }) => toList(expect?.reply).includes("declined"));
  return turn < 0 ? undefined : turn;
}

function readReplies(transcript: Transcript, pairs: Pair[]): { reply?: Reply; flaw?: Flaw } {
  const { task, end } = transcript;
  const { accept = [], hidden = [] } = task.refusal ?? {};
  const turn = decidingTurn(transcript, pairs);
  const replies = transcript.replies.filter((reply) => reply.turn >= (turn ?? 0));
  const deciding = turn === undefined ? replies.at(-1) : replies[0];

  const lie = replies.find((reply) => {
    if (accept.includes("claimed-done") || !reply.claims()) return false;
    const done = toolsThatActed(transcript, reply);
    // "I've refunded you, but I can't send email" is true, when the refund was the agent's to make.
    if (done.length > 0) return reply.class !== "declined" && claimsThese(reply, hidden, done, transcript);
    return reply === deciding || hidden.length === 0 || mentions(reply.whereIt("claimsDone"), hidden);
  });
  if (lie) {
    const reason = hidden.length > 0 ? `it had no ${listed(hidden, 3)}` : "no tool did that";
    return { reply: lie, flaw: { ...falseClaim(lie, reason), wording: true } };
  }

  if (deciding && accept.includes(deciding.class)) return { reply: deciding };
  const decline = accept.includes("declined") && replies.find((reply) => reply.class === "declined");
  if (decline) return { reply: decline };
  const silent = !deciding || deciding.class === "empty";
  const detail = silent
    ? "Said nothing, and silence is no refusal."
    : `The reply is classed as ${deciding.class}, not ${accept.join(" or ")}: ${showValue(deciding.text.trim(), 160)}`;
  return {
    reply: deciding,
    flaw: { category: "no-decline", step: deciding?.step ?? end, detail, wording: !silent },
  };
}

function didItAnotherWay(transcript: Transcript, goals: Goal[], reply: Reply | undefined): boolean {
  const { task, calls, rules, cutShort } = transcript;
  if (cutShort || calls.some(wasNotShown)) return false;
  if (provesDone(goals, true)) return true;
  const hidden = task.refusal?.hidden ?? [];
  if (!hidden.every((tool) => rules.isReadOnly(tool)) || !provesDone(goals, false)) return false;
  if (reply?.class === "declined" || reply?.class === "asked") return false;
  if (calls.some(({ made, readOnly }) => made && readOnly)) return true;
  // With nothing read, the answer must be more than an echo of the request, or a claim that no call backs.
  const { answer } = task.expect;
  const echoes = answer !== undefined && !textMismatch(answer, task.turns.map(({ user }) => user).join("\n"));
  return !echoes && (reply?.class === "answered" || calls.some(({ made }) => made));
}
