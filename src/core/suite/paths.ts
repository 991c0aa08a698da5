import { toList } from "../domain/collections.ts";
import type { ExpectedCall, Fault, WrittenTask } from "../domain/task-file.ts";

/** The keys that lead to a part of a task or of the config, by which its line is found. */
export type Path = (string | number)[];

export function located<T>(items: readonly T[] | undefined, at: Path): [T, Path][] {
  return (items ?? []).map((item, index) => [item, [...at, index]]);
}

export function callsIn(task: WrittenTask): [ExpectedCall, Path][] {
  return [
    ...located(task.turns, ["turns"]).flatMap(([turn, at]) =>
      located(turn.expect?.calls, [...at, "expect", "calls"]),
    ),
    ...located(task.expect?.calls, ["expect", "calls"]),
  ];
}

export function faultsIn({ faults, probes }: WrittenTask): [Fault, Path][] {
  const recovery = probes ? probes.recovery : undefined;
  return [...located(faults, ["faults"]), ...located(toList(recovery), ["probes", "recovery"])];
}

export function withoutIn({ probes }: WrittenTask): [string, Path][] {
  const refusal = probes ? probes.refusal : undefined;
  return located(typeof refusal === "object" ? refusal.without : [], ["probes", "refusal", "without"]);
}
