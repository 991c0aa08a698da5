// Turns the tests' findings into falls, each with its origin and the sentence that reports it.
import type { Cause } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import type { Fall, Origin } from "../domain/history.ts";
import { canonicalJson } from "../domain/json.ts";
import { counted, listed } from "../domain/text.ts";
import { asSentence, countsPhrase, FAILURE_WORDS, METRIC_NAMES, pointsPhrase } from "../gate/phrases.ts";
import { exceeds } from "../gate/suite-test.ts";
import type { MetricLook } from "./metric-test.ts";
import { originOf, type Run } from "./origin.ts";
import { shownDate } from "./series.ts";
import { countsOf, openFalls, type Tracking, type WatchedTask } from "./watch.ts";

export interface DescribedFall {
  fall: Fall;
  cause: Cause;
  reason: string;
}

/** A fall that is already open keeps the origin that it was given. All that this run newly confirms shares one. */
export function fallsIn(tracking: Tracking, latest: Run, look: MetricLook): DescribedFall[] {
  const { metric, policy, broad } = look;
  const open = openFalls(tracking.history).filter((fall) => fall.metric === metric);
  const openFor = (id?: string) => open.find(({ tasks }) => (id ? tasks.includes(id) : tasks.length === 0));
  const brokenOnes = brokenTasks(look);
  const isBroad = broad.finding === "regressed" && !(look.onlyBreaks && brokenOnes.length > 0);
  const newlyFallen = isBroad && !openFor() ? look.tasks : brokenOnes.filter(({ id }) => !openFor(id));
  let newOrigin: Origin | undefined;
  const originFor = (id?: string): Origin => {
    const earlier = openFor(id);
    if (earlier) {
      const { metric, tasks, ...origin } = earlier;
      return origin;
    }
    newOrigin ??= originOf(tracking.history, latest, newlyFallen, tracking.tolerance);
    return newOrigin;
  };
  const described = (tasks: string[], origin: Origin, kind: Cause["kind"], what: string): DescribedFall => ({
    fall: { metric, tasks, ...origin },
    cause: { kind, metric, tasks, blocks: policy.mode === "block" || kind === "critical-task" },
    reason: `${asSentence(`${METRIC_NAMES[metric]} regressed: ${what}`)} ${originSentences(origin)}`,
  });

  const broken = brokenOnes.map((task) => ({
    task,
    kind: task.critical && policy.mode !== "block" ? ("critical-task" as const) : ("tasks" as const),
    origin: originFor(task.id),
  }));
  const alike = groupBy(broken, ({ kind, origin }) => canonicalJson([kind, origin.kind, origin.since]));
  const falls = [...alike.values()].flatMap((group) => {
    const tasks = group.map(({ task }) => task);
    const moves = tasks.map(
      ({ id, reference, plain }) => `${id} (${countsPhrase(metric, [reference, countsOf(plain, metric)])})`,
    );
    const what = `${counted(tasks.length, "task")} broke: ${listed(moves, 8)}`;
    const ids = tasks.map(({ id }) => id);
    return group.slice(0, 1).map(({ kind, origin }) => described(ids, origin, kind, what));
  });

  if (!isBroad) return falls;
  const moved = FAILURE_WORDS[metric] ? "failure rate is" : "pass rate is";
  const what = `the ${moved} ${pointsPhrase(broad.drop)} ${FAILURE_WORDS[metric] ? "above" : "below"} its reference`;
  return [described([], originFor(), "suite", what), ...falls];
}

/** As in the gate, a metric's own tolerance or `breaks: net` can excuse a broken task that is not critical. */
function brokenTasks({ taskLooks, policy, broad }: MetricLook): WatchedTask[] {
  const isExcused =
    (policy.tolerance > 0 || policy.breaks === "net") && !exceeds(broad.drop, policy.tolerance);
  return taskLooks
    .filter(({ finding, watched }) => finding === "broke" && (watched.critical || !isExcused))
    .map(({ watched }) => watched);
}

export function originSentences({ kind, since, changed, answeredBy, commits }: Origin): string {
  const range = commits && `${commits.from.slice(0, 7)}..${commits.to.slice(0, 7)}`;
  const edits =
    commits && (commits.from === commits.to ? "edits that were not committed" : `the commits ${range}`);
  const model = answeredBy && `from ${listed(answeredBy.before)} to ${listed(answeredBy.after)}`;
  const parts = new Intl.ListFormat("en").format(changed);
  const sentences =
    kind === "erosion"
      ? [
          `This is erosion, since the run of ${shownDate(since)}: ${edits ?? "commits"} changed the agent's ${parts}.`,
          model && !changed.includes("model") && `The model that answered also changed, ${model}.`,
        ]
      : [
          `This is drift, since the run of ${shownDate(since)}: ${changed.length > 0 ? `no commit changed the setup, but something outside the repository changed its ${parts}` : "nothing in the setup changed"}.`,
          model && `The model that answered changed ${model}.`,
          edits &&
            asSentence(`${edits} changed the agent's files at about that time, and cannot be ruled out`),
        ];
  return sentences.filter(Boolean).join(" ");
}
