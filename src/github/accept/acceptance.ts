import type { Acceptance, Cause } from "../../core/domain/assessment.ts";
import { sum, unique } from "../../core/domain/collections.ts";
import type { Result, TaskResult } from "../../core/domain/result.ts";
import { gates } from "../../core/domain/task.ts";
import { fallOf } from "../../core/report/story/movement.ts";
import { type ActionOutcome, canBeAccepted } from "../check/outcome.ts";
import type { Findings } from "../comment/state.ts";

/** Past this, the ids would not fit in a comment, and their metrics stand for them. */
const MOST_ID_CHARACTERS = 6_000;
const COLLAPSE = 0.75;

/** What a reviewer saw, and so what `/passgate accept` covers. */
export function findingsOf(result: Result): Findings {
  if (result.verdict !== "blocked") return { tasks: [], metrics: [] };
  const blocking = result.causes.filter((cause) => cause.blocks);
  // A blocked run confirms only its largest falls. The merge queue would go on to confirm the rest.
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

/** A drop that comes from tasks that all but stopped passing is accepted for them, not for the whole metric. */
function comesFromCollapses({ kind, metric }: Cause, { command, tasks }: Result): boolean {
  // Outcome files are judged by their suite test alone.
  if (kind !== "suite" || command === "analyze") return false;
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

/** Settles what the gate cannot: an `inconclusive` run, a head that does not load, and outcome files. */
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
  // A repeated verdict lists only some of its tasks, so it passes by `acceptedResult` or not at all.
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
