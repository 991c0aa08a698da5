import { join } from "node:path";
import type { Command } from "commander";
import { canBeBlamed } from "../core/blame/targets.ts";
import { UsageError } from "../core/domain/errors.ts";
import type { Result } from "../core/domain/result.ts";
import { inert } from "../core/report/plain-text.ts";
import { verdictLine } from "../core/report/story/verdict.ts";
import { renderBlame } from "../core/report/terminal.ts";
import { DEFAULT_OUT, REPORT_FILE, readResult, writeResult } from "../engine/store/results.ts";
import { withExamples } from "./options.ts";
import { fromRoot, print, printError, printJson, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

export function registerBlame(program: Command): void {
  const command = program
    .command("blame")
    .description(
      "find the changed lines that caused a stored run's block, and write a patch that undoes them",
    )
    .argument("[dir]", "the results folder", DEFAULT_OUT)
    .option("--config <file>", "the config file, if you are not in its repository", "passgate.yml")
    .option("--json", "print the result as JSON")
    .action(blame);
  withExamples(command, ["passgate blame", "passgate download 128 && passgate blame"]);
}

async function blame(dir: string, { config, json }: { config: string; json?: boolean }): Promise<void> {
  const stored = readResult(dir);
  if (!canBeBlamed(stored))
    throw new UsageError(`There is nothing to search for in ${dir}. ${whyNot(stored)}`);
  const { blameStored } = await import("../engine/commands/blame.ts");
  const result = await withRequest({ config }, (request) => blameStored(dir, stored, request));
  const warnings = await writeResult(dir, result);
  if (json) printJson(result);
  else
    print(
      `${renderBlame(result, { ...terminalOptions(), dir: fromRoot(dir) })}\n\nReport: ${inert(join(dir, REPORT_FILE))}`,
    );
  for (const warning of warnings) printError(`Warning: ${warning}`);
}

function whyNot(result: Result): string {
  if (result.verdict !== "blocked") return `The run was not blocked. ${verdictLine(result)}.`;
  if (result.command !== "compare" || !result.base)
    return "Only a run of `passgate compare` has a change to search.";
  return `Its block does not come from tasks that the base passes more often than the head. ${verdictLine(result)}.`;
}
