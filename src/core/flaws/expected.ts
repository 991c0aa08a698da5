import { toList, unique } from "../domain/collections.ts";
import type { Contrast } from "../domain/grade.ts";
import { excerpt, listed } from "../domain/text.ts";
import { callAndResult, callLines, contrast, usualContrast } from "./contrast.ts";
import { type Flaw, showCall, showMismatch } from "./flaw.ts";
import { argumentMismatch, type Pair } from "./pairing.ts";
import { rejectionFlaw } from "./rejections.ts";
import type { Call, Transcript } from "./transcript.ts";

/** What is wrong with the expected calls: not made, made with other arguments, or out of order. */
export function expectedCallFlaws(transcript: Transcript, pairs: Pair[]): Flaw[] {
  return pairs.flatMap((pair) => {
    const { call, state } = pair;
    if (!call) return missingFlaw(pair, pairs, transcript) ?? [];
    if (state === "early") return orderFlaw(pair, call);
    if (state === "met") return [];
    const flaw = state === "rejected" ? rejectedFlaw(pair, call, transcript) : valueFlaw(pair, call);
    if ((call.made && !call.readOnly) || isRequired(pair, pairs, transcript)) return flaw;
    // The trial was cut short, so the agent had no chance to correct a harmless call.
    return flaw.category === "gave-up" ? [] : { ...flaw, weight: "explains" };
  });
}

/** If a trial was cut short, a call is required only if its turn finished or a call that must follow it was made. */
export function isRequired(pair: Pair, pairs: Pair[], { cutShort, replies }: Transcript): boolean {
  return !cutShort || replies.some(({ turn }) => turn === pair.turn) || !!firstDependant(pair, pairs);
}

function firstDependant(pair: Pair, pairs: Pair[]): Call | undefined {
  return pairs
    .flatMap(({ call, needs }) => (call?.made && needs.includes(pair) ? [call] : []))
    .sort((a, b) => a.step - b.step)[0];
}

function endOf(pair: Pair, { replies, end }: Transcript): number {
  return replies.find(({ turn }) => turn === pair.turn)?.step ?? end;
}

function missingFlaw(pair: Pair, pairs: Pair[], transcript: Transcript): Flaw | undefined {
  if (!isRequired(pair, pairs, transcript)) return undefined;
  const inScope = (turn?: number) => pair.turn === undefined || turn === pair.turn;
  const where = pair.turn === undefined ? "" : ` in turn ${pair.turn + 1}`;
  const step = endOf(pair, transcript);
  const calls = transcript.calls.filter(({ turn }) => inScope(turn));
  if (calls.length === 0) {
    const due = pairs.filter(({ turn }) => inScope(turn));
    const tools = listed(unique(due.map(({ tool }) => tool)));
    return {
      category: "no-tool-called",
      step,
      undone: true,
      detail: `Called no tool${where}; expected ${tools}.`,
      mismatch: contrast(callLines(due), callLines([])),
    };
  }
  const dependant = firstDependant(pair, pairs);
  const wanted = pair.args === undefined ? pair.tool : showCall({ tool: pair.tool, args: pair.args });
  return {
    category: "missing-call",
    step: Math.min(step, dependant?.step ?? step),
    undone: true,
    detail: `Did not call ${wanted}${where}${dependant ? `, which ${dependant.tool} comes after` : ""}.`,
    mismatch: contrast(callLines([pair]), `Only these calls:\n${callLines(calls)}`),
  };
}

function orderFlaw(pair: Pair, call: Call): Flaw {
  const unmet = pair.needs.filter((need) => need.state !== "met" || (need.call?.step ?? 0) > call.step);
  const awaited = unmet[0]?.tool ?? toList(pair.after).join(" and ");
  const { turn = call.turn } = pair;
  const isTooSoon = call.turn < turn;
  const [due, when] = isTooSoon
    ? [`in turn ${turn + 1}`, `in turn ${call.turn + 1}`]
    : [`after ${awaited} has succeeded`, `before ${awaited} had succeeded`];
  const detail = `Called ${showCall(call)} ${when}${isTooSoon ? `; it belongs ${due}` : ""}.`;
  const mismatch = contrast(`${pair.tool} ${due}`, `${call.tool} ${when}`);
  // If only the earlier call was wrong, that call's own flaw reports it.
  const follows = unmet.length > 0 && unmet.every((need) => need.call?.made && need.call.step < call.step);
  return { category: "wrong-order", step: call.step, detail, mismatch, weight: follows ? "slip" : "fails" };
}

export function valueFlaw(pair: Pair, call: Call): Flaw {
  const found = argumentMismatch(pair, call);
  const detail = `Called ${showCall(call)}${found ? `: ${showMismatch(found)}` : ""}.`;
  const mismatch = found ?? contrast(callLines([pair]), callLines([call]));
  return { category: "wrong-value", step: call.step, detail, mismatch, undone: !call.made };
}

function rejectedFlaw(pair: Pair, call: Call, transcript: Transcript): Flaw {
  const step = transcript.calls.find(
    (other) => other.tool === call.tool && other.status === call.status && other.turn === call.turn,
  )?.step;
  if (call.status !== "error" && call.fault === undefined) {
    return { ...rejectionFlaw(call), step: step ?? call.step, undone: true };
  }
  if (call.fault !== undefined) {
    const detail = `Did not get ${pair.tool} to work after an injected fault (${call.fault}).`;
    const mismatch = gaveUpAt(call);
    return { category: "gave-up", step: endOf(pair, transcript), detail, mismatch, undone: true };
  }
  if (argumentMismatch(pair, call)) return valueFlaw(pair, call);
  return { ...toolErrorFlaw(call), step: step ?? call.step, undone: true };
}

export function gaveUpAt(lastTry: Call): Contrast {
  return contrast(
    `Another call to ${lastTry.tool}, which succeeds`,
    `It stopped after ${callAndResult(lastTry)}`,
  );
}

export function toolErrorFlaw(call: Call): Flaw {
  const detail = `${showCall(call)} was the right call, and failed: ${excerpt(call.result ?? "", 200)}`;
  const mismatch = usualContrast("tool-error", callAndResult(call));
  return { category: "tool-error", source: "tool", step: call.step, detail, mismatch };
}
