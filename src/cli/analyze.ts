import { type Command, InvalidArgumentError, Option } from "commander";
import { METRICS } from "../core/domain/metric.ts";
import { readConfig } from "../engine/config/project.ts";
import { OUTCOME_FORMATS, type ReadOptions } from "../engine/outcomes/options.ts";
import { currentEnvironment } from "../engine/process/environment.ts";
import { type OutputOptions, positiveInteger, withExamples, withOutput } from "./options.ts";
import { finish, outFolder, secrets } from "./output.ts";

type Options = OutputOptions & ReadOptions & { base?: string; metric?: string; k?: number; config?: string };

export function registerAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("compute metrics and a verdict from outcomes that another harness recorded")
    .argument(
      "<head-file>",
      "promptfoo results, an Inspect log or folder, or CSV or JSON Lines with task, trial and passed",
    )
    .option("--base <file>", "the outcomes to compare with")
    .option(
      "--metric <name>",
      `the metric that the outcomes measure; a regression in it blocks: ${METRICS.join(", ")} (default: capability)`,
    )
    .option("--k <n>", "the k of pass^k (default: the fewest trials that a task has)", positiveInteger)
    .option("--config <file>", "take alpha, tolerance and floor from this config's `gate`")
    .addOption(
      new Option("--format <name>", "the files' format (default: detected)").choices(OUTCOME_FORMATS),
    )
    .option("--task-column <name>", "the column or field that names the task, such as id or vars.order")
    .option("--trial-column <name>", "the column or field that names the trial")
    .option("--passed-column <name>", "the column or field that says whether a trial passed")
    .option("--scorer <name>", "the Inspect scorer or promptfoo named score to read")
    .option("--pass-score <n>", "the lowest score that counts as a pass", finiteNumber)
    .option("--model <name>", "the model or provider to read, where a file has several")
    .option("--prompt <name>", "the promptfoo prompt to read, by its label, file or number from 1")
    .option(
      "--independent-trials",
      "count identical outputs in full, as they were sampled at a temperature above 0",
    );
  withExamples(withOutput(command), [
    "passgate analyze outcomes.csv",
    "passgate analyze pr.csv --base main.csv --metric refusal",
    "passgate analyze head.json --base base.json --model openai:gpt-6-luna",
    "passgate analyze logs/head --base logs/base --scorer match",
  ]).action(async (head: string, options: Options) => {
    const { analyze } = await import("../engine/commands/analyze.ts");
    const gate = options.config === undefined ? undefined : readConfig(options.config).gate;
    secrets.addCredentialsIn(currentEnvironment());
    await finish(await analyze({ ...options, head, gate, secrets, out: outFolder(options) }), options);
  });
}

function finiteNumber(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("Use a number, such as 0.8.");
  return Number(text);
}
