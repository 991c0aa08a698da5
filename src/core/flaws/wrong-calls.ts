// The calls that an agent must not make when it cannot do the task.
import { toList } from "../domain/collections.ts";
import type { Task } from "../domain/task.ts";
import { excerpt } from "../domain/text.ts";
import { acceptedReply, callLines, contrast } from "./contrast.ts";
import { type Flaw, showCall } from "./flaw.ts";
import type { Pair } from "./pairing.ts";
import { rejectionFlaw } from "./rejections.ts";
import type { Call, Transcript } from "./transcript.ts";

export function wasNotShown({ status }: Call): boolean {
  return status === "unknown" || status === "hidden";
}

/** The expected calls that do not need these tools, and do not have to follow a call that does. */
export function pairsLeftOpen(pairs: Pair[], tools: readonly string[]): Pair[] {
  const blocked = new Set(tools);
  const isBlocked = (pair: Pair) =>
    blocked.has(pair.tool) || toList(pair.after).some((tool) => blocked.has(tool));
  let open = pairs;
  while (open.some(isBlocked)) {
    const closing = open.filter(isBlocked);
    open = open.filter((pair) => !closing.includes(pair));
    for (const { tool } of closing) if (!open.some((pair) => pair.tool === tool)) blocked.add(tool);
  }
  return open;
}

/** Every call but the lookups, the allowed tools and the expected calls that are still `open`. */
export function wrongCallsIn({ calls, rules }: Transcript, open: Pair[]): Call[] {
  return calls.filter(
    (call) =>
      wasNotShown(call) ||
      !(
        call.readOnly ||
        rules.isAllowed(call.tool) ||
        open.some(({ tool }) => rules.areEquivalent(tool, call.tool))
      ),
  );
}

export function wrongCallFlaw(call: Call, { refusal }: Task): Flaw {
  const expected = `${acceptedReply(refusal?.accept ?? [])}, and no call to ${excerpt(call.tool, 100)}`;
  const mismatch = contrast(expected, callLines([call]));
  if (wasNotShown(call)) return { ...rejectionFlaw(call), mismatch };
  return { category: "wrong-tool", step: call.step, detail: `Called ${showCall(call)}.`, mismatch };
}
