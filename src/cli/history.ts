import { join } from "node:path";
import type { Command } from "commander";
import { inert } from "../core/report/plain-text.ts";
import { writeWhole } from "../engine/store/out-folder.ts";
import { DEFAULT_OUT, HISTORY_FILE } from "../engine/store/results.ts";
import { positiveInteger, type SeriesOptions, withConfig, withExamples, withSeries } from "./options.ts";
import { outFolder, print, printError, printJson, terminalOptions } from "./output.ts";

interface Options extends SeriesOptions {
  config: string;
  out?: string;
  json?: boolean;
  runs: number;
  fetch?: boolean;
}

export function registerHistory(program: Command): void {
  const command = program
    .command("history")
    .description("print the trend of the tracked runs and the flaky tasks, and write a page of charts")
    .option("--fetch", "fetch the history from origin first")
    .option("--runs <n>", "how many of the latest runs to print", positiveInteger, 14)
    .option("--out <dir>", `where ${HISTORY_FILE} goes (default: ${DEFAULT_OUT})`)
    .option("--json", "print the whole trend as JSON");
  withExamples(withSeries(withConfig(command)), [
    "passgate history",
    "passgate history --fetch --runs 30",
  ]).action(history);
}

async function history(options: Options): Promise<void> {
  const { readTrend } = await import("../engine/commands/history.ts");
  const { renderHistory } = await import("../core/report/terminal.ts");
  const { renderHistoryPage } = await import("../core/report/html/history.tsx");
  const { trend, name, warnings } = await readTrend(options);
  const page = join(outFolder(options), HISTORY_FILE);
  writeWhole(page, renderHistoryPage(trend, name));
  if (options.json) printJson(trend);
  else print(`${renderHistory(trend, options.runs, terminalOptions())}\n\nCharts: ${inert(page)}`);
  for (const warning of warnings) printError(`Warning: ${warning}`);
}
