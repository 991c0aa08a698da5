import type { Grade } from "../domain/grade.ts";
import { isRequired } from "./expected.ts";
import type { Pair } from "./pairing.ts";
import { isPermitted } from "./surplus.ts";
import type { Call, Transcript } from "./transcript.ts";

export const NO_CALLS: Grade["calls"] = {
  made: 0,
  expected: 0,
  chosen: 0,
  correct: 0,
  wrong: 0,
  firstTries: 0,
  validFirstTries: 0,
  selfCorrected: 0,
};

/** The counts behind precision, recall, call accuracy and schema adherence. */
export function tallyCalls(transcript: Transcript, pairs: Pair[], wrongCalls?: Call[]): Grade["calls"] {
  const { calls, rules, trajectory } = transcript;
  const isWrong = (call: Call) =>
    !pairs.some(({ tool }) => rules.areEquivalent(tool, call.tool)) &&
    (call.status === "unknown" || !isPermitted(call, transcript));
  const due = pairs.filter((pair) => pair.call || trajectory.error || isRequired(pair, pairs, transcript));
  return {
    made: calls.length,
    expected: due.length,
    chosen: pairs.filter(({ call }) => call).length,
    correct: pairs.filter(({ state }) => state === "met" || state === "early").length,
    wrong: (wrongCalls ?? calls.filter(isWrong)).length,
    ...tallySchema(calls),
  };
}

function tallySchema(calls: Call[]) {
  const counts = { firstTries: 0, validFirstTries: 0, selfCorrected: 0 };
  const awaiting: { call: Call; wasFirst: boolean }[] = [];
  for (const call of calls) {
    if (call.status === "unknown" || call.status === "hidden" || call.status === "hosted") continue;
    const valid = call.status !== "invalid" && call.status !== "malformed";
    const index = awaiting.findIndex((open) => open.call.tool === call.tool && open.call.batch < call.batch);
    const [retried] = index < 0 ? [] : awaiting.splice(index, 1);
    if (!retried) counts.firstTries++;
    if (valid && !retried) counts.validFirstTries++;
    if (valid && retried?.wasFirst) counts.selfCorrected++;
    if (!valid) awaiting.push({ call, wasFirst: !retried });
  }
  return counts;
}
