import { type Command, InvalidArgumentError } from "commander";
import { unique } from "../core/domain/collections.ts";

export interface OutputOptions {
  out?: string;
  json?: boolean;
  junit?: string;
}

export interface FilterOptions {
  task?: string[];
  tag?: string[];
}

export interface SeriesOptions {
  name?: string;
  tag?: string[];
}

export interface WorkingTreeOptions {
  config: string;
  /** `false` under `--no-setup`. */
  setup?: boolean;
}

export function withExamples(command: Command, lines: string[]): Command {
  return command.addHelpText("after", `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`);
}

export function withConfig(command: Command): Command {
  return command.option("--config <file>", "the config file", "passgate.yml");
}

/** For the commands that load the working tree's agent alone. */
export function withWorkingTree(command: Command): Command {
  return withConfig(command).option("--no-setup", "skip `setup`, and run in this checkout as it is");
}

export function withOutput(command: Command, defaultOut = "passgate-results"): Command {
  return command
    .option("--out <dir>", `where the results go (default: ${defaultOut})`)
    .option("--json", "print the result as JSON")
    .option("--junit <file>", "also write JUnit XML to this file");
}

const collect = (value: string, earlier: string[] = []) => unique([...earlier, value]);

export function withFilters(command: Command): Command {
  return command
    .option("--task <id>", "only this task and its probes; takes globs, and may be repeated", collect)
    .option("--tag <tag>", "only tasks with this tag; may be repeated", collect);
}

/** For the commands that use the history, in which one config can have several series of runs. */
export function withSeries(command: Command): Command {
  return command
    .option("--name <name>", "the history of this name, as with the Action's input `name`")
    .option("--tag <tag>", "the history of the tasks with this tag; may be repeated", collect);
}

export function withResume(command: Command): Command {
  return command.option("--resume", "keep the trials in the results folder, and run only the rest");
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}
