import type { Command } from "commander";
import { METRICS } from "../core/domain/metric.ts";
import { readConfig } from "../engine/config/project.ts";
import { type OutputOptions, positiveInteger, withExamples, withOutput } from "./options.ts";
import { finish } from "./output.ts";

type Options = OutputOptions & { base?: string; metric?: string; k?: number; config?: string };

export function registerAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("compute metrics and a verdict from outcomes that another harness recorded")
    .argument("<head-file>", "CSV or JSON Lines with task, trial and passed")
    .option("--base <file>", "the outcomes to compare with")
    .option(
      "--metric <name>",
      `the metric that the outcomes measure; a regression in it blocks: ${METRICS.join(", ")} (default: capability)`,
    )
    .option("--k <n>", "the k of pass^k (default: the fewest trials that a task has)", positiveInteger)
    .option("--config <file>", "take alpha, tolerance and floor from this config's `gate`");
  withExamples(withOutput(command), [
    "passgate analyze outcomes.csv",
    "passgate analyze pr.csv --base main.csv --metric refusal",
  ]).action(async (head: string, options: Options) => {
    const { analyze } = await import("../engine/commands/analyze.ts");
    const { base, metric, k, config } = options;
    const gate = config === undefined ? undefined : readConfig(config).gate;
    await finish(await analyze({ head, base, metric, k, gate }), options);
  });
}
