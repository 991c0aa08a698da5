import { relative } from "node:path";
import type { Command } from "commander";
import { stringify } from "yaml";
import { RunStopped } from "../core/domain/errors.ts";
import { inert } from "../core/report/plain-text.ts";
import { renderTrajectory } from "../core/report/trajectory-text.ts";
import { type RecordOptions, record } from "../engine/commands/record.ts";
import { type WorkingTreeOptions, withExamples, withWorkingTree } from "./options.ts";
import { print, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & Omit<RecordOptions, "prompt">;

export function registerRecord(program: Command): void {
  const command = program
    .command("record")
    .description("run one trial of a prompt, and append it to the suite as a task to edit")
    .argument("<prompt>", "what the user says");
  withWorkingTree(command)
    .option("--id <id>", "the task's id (default: the prompt's first words)")
    .option("--state <file or JSON>", "the state that the trial starts from")
    .option("--file <file>", "the task file to append to (default: recorded.yml among the tasks)");
  withExamples(command, [
    'passgate record "Check my calendar for Tuesday."',
    'passgate record "Cancel order A-1002." --state state.json --id cancel-order',
  ]).action(async (prompt: string, options: Options) => {
    const { trial, saved } = await withRequest(options, (request) => record(request, { ...options, prompt }));
    // The trial had no expectations to be graded against, so a failure is shown only if the trial itself had an error.
    print(
      renderTrajectory(
        trial.error ? trial : { ...trial, passed: true, failure: null, secondary: [] },
        terminalOptions(),
      ),
    );
    if (!saved)
      throw new RunStopped(
        `Nothing was recorded. ${trial.error?.detail ?? "The agent made no call and said nothing."}`,
      );
    print(
      inert(
        `\nAdded to ${relative(process.cwd(), saved.path)}:\n\n${stringify([saved.task], { lineWidth: 0 })}`,
      ),
    );
    for (const note of saved.notes) print(inert(note));
    if (!saved.inSuite) print("The config's `tasks` globs do not match that file. Add it to them.");
    print("This is what the agent did once. Edit it into what it should do, then run: passgate check");
  });
}
