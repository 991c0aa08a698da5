import { toList } from "./collections.ts";
import type { ExpectedCall, TaskFields } from "./task-file.ts";

/** The keys that lead to a part of a task or of the config, by which its line is found. */
export type Path = (string | number)[];

/** A problem that schema validation cannot detect, with its path inside a task or the config. */
export interface PathProblem {
  path: Path;
  message: string;
}

export function when(condition: unknown, path: Path, message: string): PathProblem[] {
  return condition ? [{ path, message }] : [];
}

export function located<T>(items: readonly T[] | undefined, at: Path): [T, Path][] {
  return (items ?? []).map((item, index) => [item, [...at, index]]);
}

/** The same for a key that takes one entry or a list. */
export function locatedEntries<T>(written: T | T[] | undefined, at: Path): [T, Path][] {
  return Array.isArray(written) ? located(written, at) : toList(written).map((entry) => [entry, at]);
}

export function callsIn(task: Pick<TaskFields, "turns" | "expect">): [ExpectedCall, Path][] {
  return [
    ...located(task.turns, ["turns"]).flatMap(([turn, at]) =>
      located(turn.expect?.calls, [...at, "expect", "calls"]),
    ),
    ...located(task.expect?.calls, ["expect", "calls"]),
  ];
}
