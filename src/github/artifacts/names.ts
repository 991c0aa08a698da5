import { randomBytes } from "node:crypto";
import { groupBy } from "../../core/domain/collections.ts";

export const RESULT_FILES = ["result.json", "trials.jsonl", "run.json", "comment.md", "report.html"];

/** `passgate-billing.results.2-9f3a1c`: the suite, the content, the attempt, and what keeps it unique in a run. */
export interface ArtifactName {
  slug: string;
  /** `results`, `report`, or `shard-1-of-4`. */
  content: string;
  attempt: number;
}

export function artifactName({ slug, content, attempt }: ArtifactName): string {
  return `${slug}.${content}.${attempt}-${randomBytes(3).toString("hex")}`;
}

/** passgate's own among a run's artifacts, with their names taken apart. */
export function ownArtifacts<T extends { name: string }>(artifacts: readonly T[]): (T & ArtifactName)[] {
  return artifacts.flatMap((artifact) => {
    const [, slug, content, attempt] =
      /^(passgate[\w-]*)\.([\w-]+)\.(\d+)-[0-9a-f]+$/.exec(artifact.name) ?? [];
    return slug && content ? [{ ...artifact, slug, content, attempt: Number(attempt) }] : [];
  });
}

/** A job that ran again replaces what it uploaded before. Two uploads in one attempt both stay. */
export function latestAttempts<T extends ArtifactName>(artifacts: readonly T[]): T[] {
  return [...groupBy(artifacts, ({ slug, content }) => `${slug}.${content}`).values()].flatMap((uploads) => {
    const latest = Math.max(...uploads.map((upload) => upload.attempt));
    return uploads.filter((upload) => upload.attempt === latest);
  });
}
