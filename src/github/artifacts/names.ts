import { randomBytes } from "node:crypto";
import { groupBy } from "../../core/domain/collections.ts";

export const RESULT_FILES = [
  "result.json",
  "trials.jsonl",
  "run.json",
  "comment.md",
  "report.html",
  "history.html",
  "blame.jsonl",
  "fix.patch",
];

/**
 * The parts of a name such as `passgate-billing.results.2-9f3a1c`: the suite, the content and the run
 * attempt. A random suffix makes it unique within a run.
 */
export interface ArtifactName {
  slug: string;
  /** `results`, `report`, or `shard-1-of-4`. */
  content: string;
  attempt: number;
}

export function artifactName({ slug, content, attempt }: ArtifactName): string {
  return `${slug}.${content}.${attempt}-${randomBytes(3).toString("hex")}`;
}

/** The artifacts of a run that passgate uploaded, with their names parsed. */
export function ownArtifacts<T extends { name: string }>(artifacts: readonly T[]): (T & ArtifactName)[] {
  return artifacts.flatMap((artifact) => {
    const [, slug, content, attempt] =
      /^(passgate[\w-]*)\.([\w-]+)\.(\d+)-[0-9a-f]+$/.exec(artifact.name) ?? [];
    return slug && content ? [{ ...artifact, slug, content, attempt: Number(attempt) }] : [];
  });
}

/** A re-run job's uploads replace its earlier ones. Two uploads in the same attempt are both kept. */
export function latestAttempts<T extends ArtifactName>(artifacts: readonly T[]): T[] {
  return [...groupBy(artifacts, ({ slug, content }) => `${slug}.${content}`).values()].flatMap((uploads) => {
    const latest = Math.max(...uploads.map((upload) => upload.attempt));
    return uploads.filter((upload) => upload.attempt === latest);
  });
}
