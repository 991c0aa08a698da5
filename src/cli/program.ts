import { Command, CommanderError } from "commander";
import { RunStopped, UsageError } from "../core/domain/errors.ts";
import { EXIT_CODES } from "../core/domain/result.ts";
import { version } from "../engine/process/installation.ts";
import { registerAnalyze } from "./analyze.ts";
import { registerAudit } from "./audit.ts";
import { registerBlame } from "./blame.ts";
import { registerCalibrate } from "./calibrate.ts";
import { registerCheck } from "./check.ts";
import { registerCompare } from "./compare.ts";
import { registerDemo } from "./demo.ts";
import { registerDownload } from "./download.ts";
import { registerDraft } from "./draft.ts";
import { clearEarlierOutput } from "./earlier-output.ts";
import { registerExperiment } from "./experiment.ts";
import { registerHistory } from "./history.ts";
import { registerImport } from "./import.ts";
import { registerInit } from "./init.ts";
import { withExamples } from "./options.ts";
import { printError } from "./output.ts";
import { registerPlan } from "./plan.ts";
import { registerRecord } from "./record.ts";
import { registerRegrade } from "./regrade.ts";
import { registerRun } from "./run.ts";
import { registerTrack } from "./track.ts";
import { registerView } from "./view.ts";

const COMMANDS = [
  registerDemo,
  registerInit,
  registerDraft,
  registerRecord,
  registerImport,
  registerCheck,
  registerAudit,
  registerPlan,
  registerRun,
  registerCompare,
  registerBlame,
  registerView,
  registerDownload,
  registerRegrade,
  registerCalibrate,
  registerExperiment,
  registerTrack,
  registerHistory,
  registerAnalyze,
];

export function createProgram(): Command {
  const program = new Command("passgate")
    .description("Did this change make the agent worse, or is that noise?")
    .showHelpAfterError("Add --help for the options and examples.")
    .exitOverride()
    .hook("preSubcommand", (program, command) => clearEarlierOutput(command, program.args.slice(1)));
  for (const register of COMMANDS) register(program);
  withExamples(program, ["passgate demo", "passgate init", "passgate compare --base main"]);
  return program.addHelpText(
    "after",
    "\nExit codes: 0 pass or skipped, 1 blocked, 2 bad usage or config, 3 inconclusive.",
  );
}

export async function main(argv: string[]): Promise<void> {
  // Node's own exit code for a crash is 1, which would read as `blocked`.
  process.on("uncaughtException", (error) => process.exit(exitCodeFor(error)));
  // Ignore a pipe that its reader has closed, as `head` does, so that the exit code still gives the verdict.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  try {
    await createProgram().version(version()).parseAsync(argv);
  } catch (error) {
    process.exitCode = exitCodeFor(error);
  }
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_CODES.usage;
  if (error instanceof UsageError || error instanceof RunStopped) printError(error.message);
  else
    printError(
      `passgate failed, so nothing was measured.\n${error instanceof Error ? error.stack : String(error)}`,
    );
  return error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.inconclusive;
}
