import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { UsageError } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import { setupSchema } from "../../core/domain/result.ts";
import { type Plan, planSchema } from "../../core/gate/plan.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import { writeWhole } from "./out-folder.ts";
import { MANIFEST_FILE, readStored } from "./results.ts";

/**
 * run.json: the data that decides whether a log's trials can be combined with another run's, and the plan
 * that judges them.
 */
export const manifestSchema = z.object({
  version: z.literal(1),
  /** Hashes of the parts of the setup, keyed by the names that messages use for them. */
  identity: z.record(z.string(), z.string()),
  shard: z.object({ index: z.int(), count: z.int() }).optional(),
  /** By side, for users' own agents: the tools that the first round showed, and the setup seen in the traffic. */
  offered: z.record(z.string(), z.array(z.string())).optional(),
  observed: z.record(z.string(), setupSchema.partial()).optional(),
  /** Written when the run ends. */
  plan: planSchema.optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(dir: string): Manifest {
  return readStored(join(dir, MANIFEST_FILE), manifestSchema);
}

/** `undefined` for a run that was stored without its plan. */
export function readPlan(dir: string): Manifest["plan"] {
  return existsSync(join(dir, MANIFEST_FILE)) ? readManifest(dir).plan : undefined;
}

export function writeManifest(dir: string, manifest: Manifest): void {
  writeWhole(join(dir, MANIFEST_FILE), `${jsonText(manifest, 2)}\n`);
}

/** A full disk must not prevent a verdict. If the plan is missing, `regrade` infers one from the result. */
export function storePlan(dir: string, manifest: Manifest, plan: Plan): void {
  try {
    writeManifest(dir, { ...manifest, plan });
  } catch (error) {
    if (!explainFullDisk(error)) throw error;
  }
}

function differences(a: Manifest, b: Manifest): string[] {
  return Object.keys({ ...a.identity, ...b.identity }).filter(
    (part) => a.identity[part] !== b.identity[part],
  );
}

/** The manifest of the run to resume. Throws when that run had another setup. */
export function resumable(dir: string, current: Manifest): Manifest {
  const earlier = readManifest(dir);
  const differing = differences(earlier, current);
  if (earlier.shard?.index !== current.shard?.index || earlier.shard?.count !== current.shard?.count)
    differing.push("the shard");
  if (differing.length === 0) return earlier;
  throw new UsageError(
    `The run in ${dir} cannot be resumed, because its setup differs in ${differing.join(", ")}. ` +
      "Restore that, or start again without --resume.",
  );
}

/** Why these shards do not make up one run of the current setup. */
export function shardProblems(shards: readonly Manifest[], current: Manifest): string[] {
  const counts = new Set(shards.map(({ shard }) => shard?.count));
  const [count] = counts;
  if (shards.length === 0) return ["No shard's results were found."];
  if (counts.size > 1 || count === undefined)
    return ["The shards are mismatched: they do not agree on how many there are."];
  return Array.from({ length: count }, (_, offset) => offset + 1).flatMap((index) => {
    const [shard, repeat] = shards.filter((manifest) => manifest.shard?.index === index);
    const name = `Shard ${index}/${count}`;
    if (!shard) return `${name} is missing.`;
    if (repeat) return `${name} is repeated.`;
    const differing = differences(shard, current);
    return differing.length > 0 ? `${name} is mismatched: its setup differs in ${differing.join(", ")}.` : [];
  });
}
