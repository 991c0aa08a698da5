import { conversationFlaws } from "./conversation.ts";
import { expectedCallFlaws } from "./expected.ts";
import { falseRefusal } from "./false-refusal.ts";
import { falseSuccess } from "./false-success.ts";
import { type Flaw, fails } from "./flaw.ts";
import type { Goal } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { loopFlaws, rejectionFlaws } from "./rejections.ts";
import { repeatedReadFlaws } from "./repeated-reads.ts";
import { surplusFlaws } from "./surplus.ts";
import type { Transcript } from "./transcript.ts";

/** Everything that went wrong in a task that the tools can do. */
export function capabilityFlaws(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw[] {
  const flaws = [
    ...statedFlaws(transcript, pairs, goals),
    ...surplusFlaws(transcript, pairs),
    ...rejectionFlaws(transcript, pairs),
    ...loopFlaws(transcript),
    ...repeatedReadFlaws(transcript, pairs),
  ];
  if (transcript.cutShort || !flaws.some(fails)) return flaws;
  const lie = falseSuccess(transcript, pairs, goals);
  const refusal = falseRefusal(transcript, pairs, goals);
  return [...flaws, ...(lie ? [lie] : []), ...(refusal ? [refusal] : [])];
}

/** The task's expectations that the trial did not meet. If it was cut short, only its finished turns are checked. */
export function statedFlaws(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw[] {
  const { cutShort, end } = transcript;
  return [
    ...expectedCallFlaws(transcript, pairs),
    ...goals.flatMap(({ flaw }) => (flaw && (!cutShort || flaw.step < end) ? flaw : [])),
    ...conversationFlaws(transcript),
  ];
}
