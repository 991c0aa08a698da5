import { canonicalJson } from "../domain/json.ts";
import { callLines, usualContrast } from "./contrast.ts";
import { type Flaw, showCall } from "./flaw.ts";
import type { Pair } from "./pairing.ts";
import { type Call, type Transcript, wrote } from "./transcript.ts";

/** Lookups that were made again in the same turn, with no write in between, and that returned the same. */
export function repeatedReadFlaws({ calls }: Transcript, pairs: Pair[]): Flaw[] {
  const seen = new Map<string, Call>();
  return calls.flatMap((call): Flaw[] => {
    if (wrote(call)) seen.clear();
    if (!call.readOnly || call.status !== "ok" || call.fault !== undefined || calls.length < 2) return [];
    const key = canonicalJson([call.turn, call.tool, call.args]);
    const earlier = seen.get(key);
    seen.set(key, call);
    if (!earlier || earlier.result !== call.result || pairs.some((pair) => pair.call === call)) return [];
    return [
      {
        category: "repeated-read",
        step: call.step,
        weight: "slip",
        detail: `Called ${showCall(call)} again, and got the same result.`,
        mismatch: usualContrast("repeated-read", callLines([earlier, call])),
      },
    ];
  });
}
