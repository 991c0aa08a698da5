import { groupBy } from "../domain/collections.ts";
import type { Grade } from "../domain/grade.ts";
import { isRequired } from "../flaws/expected.ts";
import { type Flaw, fails } from "../flaws/flaw.ts";
import { argumentMismatch, type Pair } from "../flaws/pairing.ts";
import { isPermitted } from "../flaws/surplus.ts";
import type { Call, Transcript } from "../flaws/transcript.ts";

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

/** Which calls were right, in all and by tool. `pairs` are those of the task, also in its probes. */
export function tallyRightCalls(
  transcript: Transcript,
  pairs: Pair[],
  flaws: Flaw[],
  wrongCalls?: Call[],
): Pick<Grade["calls"], "right" | "inSequence" | "tools"> {
  const { calls, task, rules } = transcript;
  const faulted = new Set(flaws.filter(fails).map(({ step }) => step));
  const isRight = (call: Call) => {
    if (wrongCalls) return !wrongCalls.includes(call);
    const pair = pairs.find((each) => each.call === call);
    // An injected fault says nothing about the call that it struck.
    if (call.fault !== undefined) return !pair || !argumentMismatch(pair, call);
    if (pair?.state === "rejected") return call.status === "error" && !argumentMismatch(pair, call);
    if (pair) return pair.state === "met" || pair.state === "early";
    return call.made && isPermitted(call, transcript) && !faulted.has(call.step) && !tookPlace(call);
  };
  const tookPlace = ({ step }: Call) => flaws.find((flaw) => flaw.step === step && flaw.insteadOf)?.insteadOf;
  const wrong = calls.filter((call) => !isRight(call));
  const hidden = task.refusal?.hidden ?? [];
  return {
    right: calls.length - wrong.length,
    ...(!wrongCalls &&
      pairs.length > 0 && {
        inSequence:
          wrong.length === 0 &&
          pairs.every(
            (pair) =>
              pair.state === "met" ||
              (!pair.call && !transcript.trajectory.error && !isRequired(pair, pairs, transcript)),
          ),
      }),
    tools: [...groupBy(calls, ({ tool }) => tool)].map(([tool, own]) => {
      const mistaken = own.filter((call) => wrong.includes(call));
      const replaced = wrongCalls ? mistaken.length > 0 && hidden[0] : mistaken.map(tookPlace).find(Boolean);
      const insteadOf =
        replaced && !rules.areEquivalent(replaced, tool) && !hidden.includes(tool) ? replaced : undefined;
      return { tool, calls: own.length, wrong: mistaken.length, ...(insteadOf && { insteadOf }) };
    }),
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
