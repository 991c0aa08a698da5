// A tracked run's result is that of a run with one side, with the reference in the place of a base.
import type { MetricResult } from "../domain/assessment.ts";
import { groupBy, sum, unique } from "../domain/collections.ts";
import type { Fall, HistoryRecord } from "../domain/history.ts";
import type { Result, Setup, TaskResult } from "../domain/result.ts";
import { gates } from "../domain/task.ts";
import { counted, listed } from "../domain/text.ts";
import { estimates } from "../gate/estimates.ts";
import { asSentence, METRIC_NAMES, pointsPhrase } from "../gate/phrases.ts";
import type { Ended } from "../gate/plan.ts";
import type { DescribedFall } from "./falls.ts";
import type { MetricLook } from "./metric-test.ts";
import type { Tracked } from "./record.ts";
import { isAccepted, REFERENCE_RUNS, shownDate } from "./series.ts";
import { againstReference, openFalls, type Tracking } from "./watch.ts";

const HOW_TO_CLEAR =
  'Tracked runs stay red until this is repaired, or until `passgate track --accept "REASON"` or the Action\'s input "accept" starts a new reference.';

export function trackedResult(alone: Result, tracking: Tracking, tracked: Tracked, ended?: Ended): Result {
  const { record, looks, falls } = tracked;
  const metrics = looks.map((look) => [
    look.metric,
    metricResult(tracking, look, falls, alone.metrics[look.metric]),
  ]);
  return {
    ...alone,
    ...wording(alone, tracked, ended),
    command: "track",
    verdict: record.verdict,
    base: looks.length > 0 ? referenceSetup(tracking, looks, alone.head) : null,
    causes: [...alone.causes, ...falls.map(({ cause }) => cause)],
    metrics: { ...alone.metrics, ...Object.fromEntries(metrics) },
    tasks: withReferences(alone.tasks, looks),
    notices: [...notices(tracking, tracked), ...alone.notices],
    accepted: record.accepted,
    falls: record.falls,
  };
}

function wording(alone: Result, { falls, looks, inDoubt, record }: Tracked, ended?: Ended) {
  const { headline, reasons } = alone;
  const blocking = falls.filter(({ cause }) => cause.blocks);
  if (blocking.length > 0) {
    return {
      headline: [summaryOf(blocking), ...(alone.verdict === "blocked" ? [headline] : [])].join("; "),
      reasons: [...blocking.map(({ reason }) => reason), ...reasons, ...howToBlame(blocking), HOW_TO_CLEAR],
    };
  }
  if (alone.verdict !== "pass") return { headline, reasons };
  if (inDoubt) {
    const fix = ended?.by === "budget" ? " Raise the budget to get a verdict." : "";
    const why = ended ? asSentence(ended.reason) : "The run ended early.";
    return {
      headline: ended?.by === "budget" ? "the budget ran out" : "the run was stopped",
      reasons: [`${why} A possible fall is still in doubt, for lack of follow-up trials.${fix}`],
    };
  }
  if (falls.length > 0) return { headline: `${summaryOf(falls)}, which only warns`, reasons };
  const doubted = doubtedTasks(looks).length;
  if (doubted > 0)
    return { headline: `no confirmed fall, but ${counted(doubted, "task")} may have broken`, reasons };
  if (looks.length > 0) return { headline: "no fall from the reference", reasons };
  return {
    headline: `recorded as the start of ${record.accepted ? "a new" : "the"} reference, nothing compared`,
    reasons: [`Later runs are tested against each task's first ${REFERENCE_RUNS} conclusive runs.`],
  };
}

function howToBlame(falls: readonly DescribedFall[]): string[] {
  const { from = "", to = "" } = falls.find(({ fall }) => fall.kind === "erosion")?.fall.commits ?? {};
  if (from === to) return [];
  return [
    `To find the lines, run \`passgate compare --base ${from.slice(0, 7)} --head ${to.slice(0, 7)} --blame\`.`,
  ];
}

/** The tasks that fell too far for chance to be likely, and not far enough for their references to confirm it. */
function doubtedTasks(looks: readonly MetricLook[]): string[] {
  const doubted = looks.flatMap(({ taskLooks }) =>
    taskLooks.filter(({ finding, clearedBy }) => finding === "unconfirmed" && !clearedBy),
  );
  return unique(doubted.map(({ watched }) => watched.id));
}

/** "drift in refusal since 2026-03-14". */
function summaryOf(falls: readonly DescribedFall[]): string {
  const all = falls.map(({ fall }) => fall);
  const phrases = [...groupBy(all, ({ kind }) => kind)].map(([kind, own]) => {
    const [since = ""] = own.map(({ since }) => since).sort();
    return `${kind} in ${namesOf(own)} since ${since.slice(0, 10)}`;
  });
  return phrases.join("; ");
}

function namesOf(items: readonly Pick<Fall, "metric">[]): string {
  return new Intl.ListFormat("en").format(unique(items.map(({ metric }) => METRIC_NAMES[metric])));
}

function referenceSetup({ history }: Tracking, looks: readonly MetricLook[], head: Setup): Setup {
  const runs = looks.flatMap(({ tasks }) => tasks.flatMap((task) => history.referenceOf(task)));
  const dates = new Set(runs.map(({ date }) => date));
  const records = history.conclusive.filter(({ date }) => dates.has(date));
  const days = unique([records[0], records.at(-1)].map((record) => record?.date.slice(0, 10)));
  return {
    sha: null,
    label: `reference (from ${counted(records.length, "run")}, ${days.join(" to ")})`,
    model: unique(records.flatMap(({ model }) => model ?? [])).join(", ") || undefined,
    answeredBy: unique(records.flatMap(({ answeredBy }) => answeredBy)).sort(),
    passgate: head.passgate,
    date: records.at(-1)?.date ?? head.date,
  };
}

function metricResult(
  { plan, tolerance }: Tracking,
  { metric, policy, broad, taskLooks }: MetricLook,
  falls: readonly DescribedFall[],
  alone: MetricResult | undefined,
): MetricResult {
  const figures = estimates(againstReference(plan), broad.strata);
  const own = falls.filter(({ fall }) => fall.metric === metric);
  const broke = sum(taskLooks, ({ finding }) => Number(finding === "broke"));
  const [low = 0, high = 0] = figures.pass1.interval ?? [];
  const finding = (): Pick<MetricResult, "finding" | "why"> => {
    if (policy.mode === "off") return { finding: null };
    if (own.length > 0) return { finding: "regressed", why: summaryOf(own) };
    if (broke > 0)
      return { finding: "unconfirmed", why: `${counted(broke, "task")} broke, which its settings tolerate` };
    if (low > tolerance) return { finding: "improved" };
    if (high >= 0) return { finding: "within-noise" };
    const tolerated = pointsPhrase(Math.max(tolerance, policy.tolerance));
    return { finding: "unconfirmed", why: `not clearly beyond the ${tolerated} tolerated` };
  };
  return {
    ...alone,
    ...figures,
    ...policy,
    ...finding(),
    rounds: broad.rounds,
    byBrokenTasks: own.length > 0 && own.every(({ fall }) => fall.tasks.length > 0),
    broke,
    fixed: 0,
    p: broad.p,
  };
}

function withReferences(tasks: readonly TaskResult[], looks: readonly MetricLook[]): TaskResult[] {
  const byKey = new Map(
    looks.flatMap(({ metric, taskLooks }) => taskLooks.map((look) => [`${metric} ${look.watched.id}`, look])),
  );
  return tasks.map((task) => {
    const look = byKey.get(`${task.metric} ${task.id}`);
    if (!look) return task;
    const { finding, watched } = look;
    const pattern =
      finding === "within-noise" && (task.pattern === "flaky" || watched.reference.passed === 0);
    return {
      ...task,
      finding,
      base: { ...watched.reference, unscored: 0 },
      pattern: pattern ? task.pattern : undefined,
    };
  });
}

function notices({ plan, history }: Tracking, { record, looks, falls }: Tracked): string[] {
  const earlier = openFalls(history);
  if (!record.conclusive) {
    const unrepaired = `The last conclusive run found a fall in ${namesOf(earlier)}, and this one cannot say whether it is repaired.`;
    return earlier.length > 0 ? [unrepaired] : [];
  }
  const watched = new Set(looks.flatMap(({ tasks }) => tasks.map(({ id }) => id)));
  const fresh = plan.tasks.filter((task) => gates(task) && !watched.has(task.id)).map(({ id }) => id);
  const doubted = doubtedTasks(looks);
  const copies = looks.flatMap(({ taskLooks }) => taskLooks.filter(({ clearedBy }) => clearedBy));
  const hopeless = looks.filter(
    ({ policy, tasks }) => policy.mode === "block" && tasks.every(({ reference }) => reference.passed === 0),
  );
  return [
    ...falls.filter(({ cause }) => !cause.blocks).map(({ reason }) => `${reason} This metric only warns.`),
    ...unique(earlier.flatMap((fall) => whyClosed(fall, record, looks))),
    ...(record.improved ?? []).map(
      ({ metric, tasks, since }) =>
        `${asSentence(`${METRIC_NAMES[metric]} has improved since the run of ${shownDate(since)}`)} A new reference starts there for ${listed(tasks)}, so that a fall back is seen.`,
    ),
    watched.size > 0 &&
      fresh.length > 0 &&
      `This run starts the reference of ${counted(fresh.length, "task")}, which could not be tested yet: ${listed(fresh)}.`,
    falls.length === 0 &&
      doubted.length > 0 &&
      `These tasks fell, but there are too few trials to confirm it: ${listed(doubted)}. Their trials stay out of the reference, and are repeated in each run, until the tasks recover or are accepted.`,
    copies.length > 0 &&
      `These tasks fail only in identical trials, and pass once their prompts are varied: ${listed(unique(copies.map(({ watched }) => watched.id)))}.`,
    hopeless.length > 0 &&
      asSentence(`${namesOf(hopeless)} could not have fallen: no trial passed in the reference`),
  ].filter((notice) => notice !== false);
}

/** A fall also ends when nothing tests it any more, which must not read as a repair. */
function whyClosed(fall: Fall, record: HistoryRecord, looks: readonly MetricLook[]): string[] {
  const { metric } = fall;
  const open = record.falls.filter((each) => each.metric === metric);
  const look = looks.find((each) => each.metric === metric);
  const gone = fall.tasks.filter((id) => !look?.tasks.some((task) => task.id === id));
  const subject = `The earlier fall in ${METRIC_NAMES[metric]}`;
  if (look?.policy.mode === "off" && open.length === 0)
    return [`${subject} is no longer tested, because that metric is now off.`];
  if (look && gone.length === 0) return open.length === 0 ? [`${subject} is no longer seen.`] : [];
  const which = gone.length > 0 ? listed(gone) : "its tasks";
  const { accepted } = record;
  if (accepted && gone.every((id) => isAccepted(accepted, { id, metric })))
    return [`${subject} is accepted for ${which}.`];
  return [
    `${subject} is no longer tested in ${which}, after an edit, a deletion or a quarantine. It may not be repaired.`,
  ];
}
