import type { Acceptance, Cause } from "../../core/domain/assessment.ts";
import { sum, unique } from "../../core/domain/collections.ts";
import type { Result, TaskResult } from "../../core/domain/result.ts";
import { gates } from "../../core/domain/task.ts";
import { fallOf } from "../../core/report/story/movement.ts";
import { type ActionOutcome, canBeAccepted } from "../check/outcome.ts";
import type { Findings } from "../comment/state.ts";

/** Above this length the task ids would not fit in a comment, so their metrics are accepted instead. */
const MOST_ID_CHARACTERS = 6_000;
const COLLAPSE = 0.75;

/** The findings that were shown to the reviewer, which are the ones that `/passgate accept` covers. */
export function findingsOf(result: Result): Findings {
  if (result.verdict !== "blocked") return { tasks: [], metrics: [] };
  const blocking = result.causes.filter((cause) => cause.blocks);
  // A blocked run confirms only its largest drops. The merge queue would confirm the rest, so they are included too.
  const fallen = result.tasks.filter(fell);
  const tasks = unique([...blocking.flatMap((cause) => cause.tasks), ...fallen.map((task) => task.id)]);
  const broad = blocking.filter((cause) => isBroad(cause) && !comesFromCollapses(cause, result));
  const metrics = unique(broad.map(nameOf));
  if (tasks.join().length <= MOST_ID_CHARACTERS) return { tasks, metrics };
  return { tasks: [], metrics: unique(blocking.map(nameOf)) };
}

function fell(task: TaskResult): boolean {
  return task.finding === "broke" || (task.finding === "unconfirmed" && fallOf(task) > 0);
}

function isBroad(cause: Cause): boolean {
  return cause.tasks.length === 0;
}

/** When a metric's drop comes from tasks that almost stopped passing, only those tasks are accepted, not the metric. */
function comesFromCollapses({ kind, metric }: Cause, { tasks }: Result): boolean {
  if (kind !== "suite") return false;
  const own = tasks.filter((task) => task.metric === metric && gates(task));
  const collapsed = own.filter((task) => fell(task) && fallOf(task) >= COLLAPSE);
  return collapsed.length > 0 && sum(collapsed, fallOf) >= 0.9 * sum(own, fallOf);
}

function nameOf(cause: Cause): string {
  return cause.metric ?? cause.kind;
}

export function joinFindings(...all: (Findings | undefined)[]): Findings {
  return {
    tasks: unique(all.flatMap((findings) => findings?.tasks ?? [])),
    metrics: unique(all.flatMap((findings) => findings?.metrics ?? [])),
  };
}

/**
 * Applies an acceptance to the cases that the gate does not handle: an `inconclusive` run, and a head that
 * does not load.
 */
export function withAcceptance(
  outcome: ActionOutcome,
  accepted?: Acceptance & { inconclusive?: boolean },
): ActionOutcome {
  if (!accepted || !canBeAccepted(outcome)) return outcome;
  const { verdict, causes } = outcome.result;
  const covers = (cause: Cause) =>
    accepted.metrics.includes(nameOf(cause)) ||
    (!isBroad(cause) && cause.tasks.every((id) => accepted.tasks.includes(id)));
  const blocking = causes.filter((cause) => cause.blocks);
  // A repeated verdict lists only some of its tasks, so coverage cannot be checked here. Only
  // `acceptedResult` can pass it.
  const whole = outcome.kind !== "repeated" && blocking.length > 0;
  const covered = verdict === "inconclusive" ? accepted.inconclusive : whole && blocking.every(covers);
  return covered ? { ...outcome, result: acceptedResult(outcome.result, accepted) } : outcome;
}

export function acceptedResult(result: Result, { by, reason, tasks, metrics }: Acceptance): Result {
  const warned = result.causes.filter((cause) => !cause.blocks && !cause.accepted).map(nameOf);
  const warning =
    warned.length > 0 ? `; ${unique(warned).join(" and ")} also got worse, which only warns` : "";
  const headline =
    result.verdict === "inconclusive" ? "accepted without a verdict" : "the findings are accepted";
  return {
    ...result,
    verdict: "pass",
    headline: headline + warning,
    causes: result.causes.map((cause) =>
      cause.blocks ? { ...cause, blocks: false, accepted: true } : cause,
    ),
    accepted: { by, reason, tasks, metrics },
  };
}
