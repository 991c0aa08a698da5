import type { Command } from "commander";
import { canBeBlamed } from "../core/blame/targets.ts";
import type { Result } from "../core/domain/result.ts";
import { withJob } from "../engine/commands/job.ts";
import type { Job } from "../engine/session/request.ts";
import { writeTrials } from "../engine/store/trial-log.ts";
import { findRepository, resolveCommit } from "../engine/workspace/repository.ts";
import {
  type FilterOptions,
  type OutputOptions,
  withConfig,
  withExamples,
  withFilters,
  withOutput,
  withResume,
} from "./options.ts";
import { finish, outFolder, store } from "./output.ts";
import { withRequest } from "./request.ts";

interface Options extends OutputOptions, FilterOptions {
  config: string;
  base: string;
  head?: string;
  resume?: boolean;
  watch: boolean;
  blame?: boolean;
}

export function registerCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("run the suite on two commits, and say whether the agent got worse")
    .requiredOption("--base <ref>", "the commit to compare with")
    .option("--head <ref>", "the commit under test (default: the working tree as it is)");
  withResume(withFilters(withOutput(withConfig(command))))
    .option("--no-watch", "measure even if no watched file changed")
    .option("--blame", "after a block, search for its cause, whatever the config says")
    .option("--no-blame", "do not search for the cause of a block");
  withExamples(command, [
    "passgate compare --base main",
    "passgate compare --base v1.4.0 --head v1.5.0 --out results",
    "passgate compare --base main --task check-calendar",
  ]).action(compare);
}

async function compare(options: Options): Promise<void> {
  const repository = await findRepository(options.config);
  const revision = async (ref: string) => ({ sha: await resolveCommit(repository, ref), label: ref });
  const [base, head] = await Promise.all([revision(options.base), options.head && revision(options.head)]);
  const result = await withRequest(options, (request) =>
    withJob({ ...request, base, head: head || request.head }, async (job) =>
      !options.watch || (await job.touchesWatched())
        ? measureAndBlame(job, options)
        : job.unmeasured("skipped", "no watched file changed", [
            "No changed file matches `watch`. Add --no-watch to measure anyway.",
          ]),
    ),
  );
  if (result.verdict === "skipped" && !options.resume) await writeTrials(outFolder(options), []);
  await finish(result, options);
}

/** The verdict is stored before the search for its cause starts, so that nothing which happens then can lose it. */
export async function measureAndBlame(job: Job, options: OutputOptions & Partial<Options>): Promise<Result> {
  const out = outFolder(options);
  const result = await job.measure({ out, resume: options.resume });
  if (!(options.blame ?? job.config.blame) || !canBeBlamed(result)) return result;
  await store(result, options);
  return job.blame(result, out);
}
