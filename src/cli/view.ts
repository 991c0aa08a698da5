import { spawn } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../core/domain/errors.ts";
import { listed, nearest } from "../core/domain/text.ts";
import type { Trial } from "../core/domain/trial.ts";
import { outcomeOf } from "../core/report/moves.ts";
import { inert } from "../core/report/plain-text.ts";
import { withExamples } from "./options.ts";
import { print, useColor } from "./output.ts";

interface ViewOptions {
  task?: string;
  failed?: boolean;
}

export function registerView(program: Command): void {
  const command = program
    .command("view")
    .description("open a run's report, or print a task's trajectories")
    .argument("[dir]", "the results folder; passgate-results by default")
    .option("--task <id>", "print this task's trajectories in place of opening the report")
    .option("--failed", "print only the trials that did not pass (for all tasks, unless --task is given)")
    .action(async (named: string | undefined, options: ViewOptions) => {
      const path = named ?? (await import("../engine/store/results.ts")).DEFAULT_OUT;
      const dir = statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
      await (options.task === undefined && !options.failed ? showReport(dir) : printTrials(dir, options));
    });
  withExamples(command, [
    "passgate view",
    "passgate view --task check-calendar",
    "passgate view downloaded-run --task refund-duplicate/refusal --failed",
  ]);
}

async function showReport(dir: string): Promise<void> {
  const { REPORT_FILE, readResult, writeReport } = await import("../engine/store/results.ts");
  const report = resolve(join(dir, REPORT_FILE));
  if (!existsSync(report)) await writeReport(dir, readResult(dir));
  print(inert(report));
  const opener = process.stdout.isTTY ? browserCommand() : undefined;
  if (!opener) return;
  // If no browser starts, the user still has the path printed above.
  spawn(opener, [report], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}

function browserCommand(): string | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (BROWSER) return BROWSER;
  if (process.platform === "darwin") return "open";
  if (process.platform === "win32") return "explorer.exe";
  return DISPLAY || WAYLAND_DISPLAY ? "xdg-open" : undefined;
}

async function printTrials(dir: string, { task, failed }: ViewOptions): Promise<void> {
  const { readTrials } = await import("../engine/store/trial-log.ts");
  const { renderTrajectory } = await import("../core/report/trajectory-text.ts");
  const ids = new Set<string>();
  const trials: Trial[] = [];
  for await (const trial of readTrials(dir)) {
    ids.add(trial.task);
    if ((task ?? trial.task) === trial.task && !(failed && outcomeOf(trial) === "passed")) trials.push(trial);
  }
  if (ids.size === 0) throw new UsageError(`The run in ${dir} has no trials.`);
  if (task !== undefined && !ids.has(task)) {
    const known = [...ids].sort();
    throw new UsageError(
      `The run in ${dir} has no task ${task}. The nearest is ${nearest(task, known)}; it has ${listed(known, 12)}.`,
    );
  }
  if (trials.length === 0) print("Every trial passed.");
  trials.sort(inPairs).forEach((trial, index) => {
    print(`${index > 0 ? "\n" : ""}${renderTrajectory(trial, { color: useColor() })}`);
  });
}

function inPairs(a: Trial, b: Trial): number {
  return (
    a.task.localeCompare(b.task) ||
    a.wording.localeCompare(b.wording) ||
    a.trial - b.trial ||
    a.side.localeCompare(b.side)
  );
}
