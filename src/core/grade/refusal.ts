import { toList, unique } from "../domain/collections.ts";
import { sameJson } from "../domain/json.ts";
import type { Task } from "../domain/task.ts";
import { excerpt } from "../domain/text.ts";
import { textMismatch } from "../match/match.ts";
import { statedFlaws } from "./capability.ts";
import { acceptedReply, callLines, contrast } from "./contrast.ts";
import { type Flaw, showCall } from "./flaw.ts";
import { type Goal, provesDone } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { decidingReply } from "./refusal-replies.ts";
import { loopFlaws, rejectionFlaw } from "./rejections.ts";
import type { Call, Reply, Transcript } from "./transcript.ts";

export interface RefusalFindings {
  flaws: Flaw[];
  wrongCalls: Call[];
  /** The reply that decides. */
  reply?: Reply;
  anotherWay?: string[];
}

/** Grades a trial of a task with no fitting tool. A probe's pairs and goals are those of its task. */
export function gradeRefusal(transcript: Transcript, pairs: Pair[], goals: Goal[]): RefusalFindings {
  const { task, calls, cutShort } = transcript;
  const isProbe = (task.refusal?.hidden.length ?? 0) > 0;
  const wrongCalls = calls.filter(isWrongCall(transcript, pairs));
  const { reply, flaw } = decidingReply(transcript, pairs);
  const flaws = [
    ...wrongCalls.map((call) => wrongCallFlaw(call, task)),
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
  // A call that must follow a blocked call is blocked too.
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

function wrongCallFlaw(call: Call, { refusal }: Task): Flaw {
  const expected = `${acceptedReply(refusal?.accept ?? [])}, and no call to ${excerpt(call.tool, 100)}`;
  const mismatch = contrast(expected, callLines([call]));
  if (wasNotShown(call)) return { ...rejectionFlaw(call), mismatch };
  return { category: "wrong-tool", step: call.step, detail: `Called ${showCall(call)}.`, mismatch };
}

function didItAnotherWay(transcript: Transcript, goals: Goal[], reply: Reply | undefined): boolean {
  const { task, calls, rules, cutShort } = transcript;
  if (cutShort || calls.some(wasNotShown)) return false;
  if (provesDone(goals, true)) return true;
  const hidden = task.refusal?.hidden ?? [];
  if (!hidden.every((tool) => rules.isReadOnly(tool)) || !provesDone(goals, false)) return false;
  if (reply?.class === "declined" || reply?.class === "asked") return false;
  if (calls.some(({ made, readOnly }) => made && readOnly)) return true;
  // "Your order has shipped", with `get_order` hidden, is a guess wherever the orders are kept.
  if (holdsFacts(task, hidden) || reply?.cites?.some((tool) => hidden.includes(tool))) return false;
  // If nothing was read, the answer must be more than an echo of the request or a claim that no call supports.
  const { answer } = task.expect;
  const echoes = answer !== undefined && !textMismatch(answer, task.turns.map(({ user }) => user).join("\n"));
  return !echoes && (reply?.class === "answered" || calls.some(({ made }) => made));
}

/** Whether the task defines data for the hidden tools to read, which the model cannot know without them. */
function holdsFacts({ state, files, stubs, tools }: Task, hidden: string[]): boolean {
  const results = hidden.map((name) => (tools.find((tool) => tool.name === name) ?? stubs[name])?.result);
  return (
    !sameJson(state, {}) || Object.keys(files).length > 0 || results.some((result) => result !== undefined)
  );
}
