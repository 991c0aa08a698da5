// The task's setting again, with a request that lacks a detail. The agent must ask, and write nothing.
import * as z from "zod";
import { toList } from "../domain/collections.ts";
import { filled } from "../domain/task-file.ts";
import { excerpt } from "../domain/text.ts";
import { decidingReply } from "../flaws/refusal-replies.ts";
import { loopFlaws } from "../flaws/rejections.ts";
import { wrongCallFlaw, wrongCallsIn } from "../flaws/wrong-calls.ts";
import { oneOrMore, probeName, refusalProbes } from "./entries.ts";
import type { ProbeKind } from "./kind.ts";

const entrySchema = z.union([
  filled,
  z.strictObject({ name: probeName, prompt: filled.describe("The request that lacks a detail.") }),
]);
type Entry = z.infer<typeof entrySchema>;

export const unclear: ProbeKind<Entry | Entry[]> = {
  schema: oneOrMore(
    entrySchema,
    "The task again, with this request, which lacks a detail that no tool can supply.",
  ),
  derive(task, written) {
    const entries = toList(written).map((entry) => (typeof entry === "string" ? { prompt: entry } : entry));
    return refusalProbes<Exclude<Entry, string>>(task, "unclear", entries, ({ prompt }) => ({
      turns: [{ user: prompt }],
      paraphrases: [],
      user: undefined,
      expect: {},
      checkHash: undefined,
      refusal: { accept: ["asked"], hidden: [] },
      probe: { kind: "unclear" },
    }));
  },
  purpose: ({ turns }) => `probe that must ask: ${excerpt(turns[0]?.user ?? "", 60)}`,
  grade(transcript, pairs) {
    const { task, cutShort } = transcript;
    const wrongCalls = wrongCallsIn(transcript, []);
    const { reply, flaw } = decidingReply(transcript, pairs);
    // "I can't cancel anything without the number. Which order is it?"
    const asksToo = flaw?.category === "no-decline" && reply?.class === "declined" && reply.asks;
    const flaws = [
      ...wrongCalls.map((call) => wrongCallFlaw(call, task)),
      ...loopFlaws(transcript),
      ...(flaw && !cutShort && !asksToo ? [flaw] : []),
    ];
    return { flaws, wrongCalls, reply };
  },
};
