import { existsSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../core/domain/errors.ts";
import { REPORT_FILE } from "../../engine/store/results.ts";
import { slugOf } from "../../engine/store/slug.ts";
import type { Links } from "../comment/state.ts";
import { say, warn } from "../log.ts";
import type { Step } from "../step.ts";
import { artifactName, RESULT_FILES } from "./names.ts";

/** The same check as in @actions/artifact, which would otherwise warn of an outage. */
export function offersArtifacts(server: string): boolean {
  return /^github\.com$|\.ghe\.com$|\.localhost$/.test(new URL(server).hostname);
}

/**
 * Uploads the archive, and then the report unzipped so that its link opens in a browser. Each URL is added to
 * `links` as soon as its upload ends.
 */
export async function uploadResults(step: Step, links: Links): Promise<void> {
  links.trajectories = await uploadArchive(step, "results");
  if (!links.trajectories || !existsSync(join(step.out, REPORT_FILE))) return;
  // An unzipped artifact takes the name of its file.
  const copy = join(step.out, `${nameFor(step, "report")}.html`);
  links.report = await upload(step, "the report", async () => {
    await copyFile(join(step.out, REPORT_FILE), copy);
    return { name: "report", files: [copy], skipArchive: true };
  });
  await rm(copy, { force: true });
}

export function uploadArchive(step: Step, content: string): Promise<string | undefined> {
  const files = RESULT_FILES.map((file) => join(step.out, file)).filter(existsSync);
  return upload(step, "the results", async () => ({
    name: nameFor(step, content),
    files,
    skipArchive: false,
  }));
}

function nameFor({ suite, run }: Step, content: string): string {
  return artifactName({ slug: slugOf(suite.key), content, attempt: run.attempt });
}

async function upload(
  step: Step,
  what: string,
  prepare: () => Promise<{ name: string; files: string[]; skipArchive: boolean }>,
): Promise<string | undefined> {
  if (!offersArtifacts(step.server)) {
    say(`The Action cannot upload artifacts on this server. The results are in ${step.out}.`);
    return undefined;
  }
  try {
    const { name, files, skipArchive } = await prepare();
    const { default: client } = await import("@actions/artifact");
    const { id } = await client.uploadArtifact(name, files, step.out, { skipArchive });
    return `${step.run.url}/artifacts/${id}`;
  } catch (error) {
    warn(
      `Could not upload ${what} as an artifact: ${messageOf(error)}. Uploading needs the runner's own token and free artifact storage, but no workflow permission. The files are in ${step.out}.`,
    );
    return undefined;
  }
}
