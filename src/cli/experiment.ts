import { join } from "node:path";
import type { Command } from "commander";
import { EXIT_CODES } from "../core/domain/result.ts";
import { inert } from "../core/report/plain-text.ts";
import { renderExperiment } from "../core/report/terminal.ts";
import { experiment } from "../engine/commands/experiment.ts";
import {
  type FilterOptions,
  type OutputOptions,
  type WorkingTreeOptions,
  withExamples,
  withFilters,
  withResume,
  withWorkingTree,
} from "./options.ts";
import { outFolder, print, printJson, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & FilterOptions & OutputOptions & { resume?: boolean };

export function registerExperiment(program: Command): void {
  const command = program
    .command("experiment")
    .description("compare the agent with named variants of it on one suite")
    .argument("[variants...]", "names under `variants` in the config (default: all)");
  withResume(withFilters(withWorkingTree(command)))
    .option("--out <dir>", "where the results go (default: passgate-results)")
    .option("--json", "print the results as JSON");
  withExamples(command, [
    "passgate experiment",
    "passgate experiment small-model terse --tag refunds",
  ]).action(async (names: string[], options: Options) => {
    const out = outFolder(options);
    const found = await withRequest(options, (request) =>
      experiment(request, names, { out, resume: options.resume }),
    );
    if (options.json) printJson(found);
    else {
      print(renderExperiment(found.variants, terminalOptions()));
      print(inert(`\nEach variant's report: passgate view ${join(out, found.variants[0]?.name ?? "")}`));
    }
    // A variant that does worse is a finding, not a failure of the command.
    const undecided = found.variants.some(({ result }) => result.verdict === "inconclusive");
    process.exitCode = undecided ? EXIT_CODES.inconclusive : 0;
  });
}
