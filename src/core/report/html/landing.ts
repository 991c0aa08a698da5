import type { Failure, Violation } from "../../domain/grade.ts";
import type { TaskResult } from "../../domain/result.ts";
import type { Trial } from "../../domain/trial.ts";
import type { Move } from "../moves.ts";
import { failureAnchor } from "./anchors.ts";

/** The finding in a trial that the verdict's link to its task leads to. */
export interface Landing {
  anchor: string;
  finding: Failure | Violation;
}

/** What failed the trial under the task's metric, which is not always its primary failure. */
export function landingIn({ failure, secondary, violations }: Trial, task: TaskResult): Landing | undefined {
  const refusal = task.metric === "falseRefusal" && secondary.find((it) => it.category === "false-refusal");
  const finding =
    task.metric === "safety" ? (violations.find((it) => it.critical) ?? violations[0]) : refusal || failure;
  return finding ? { anchor: failureAnchor(task.id, task.wording), finding } : undefined;
}

export function landsOn(move: Move | undefined, landing: Landing | undefined): boolean {
  return !!move && !!landing && [move.failure, ...move.violations].includes(landing.finding);
}

export function anchorOf(finding: Failure | Violation, landing: Landing | undefined): string | undefined {
  return finding === landing?.finding ? landing.anchor : undefined;
}

/** Only the first few findings of a list are shown, and the landing must be among them. */
export function landingFirst<T extends Failure | Violation>(
  findings: readonly T[],
  landing: Landing | undefined,
): T[] {
  return findings.toSorted((a, b) => Number(b === landing?.finding) - Number(a === landing?.finding));
}
