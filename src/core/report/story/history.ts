// The words and tables of `passgate history`.
import { METRICS, type Metric } from "../../domain/metric.ts";
import { counted, excerpt, listed } from "../../domain/text.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { originSentences } from "../../history/falls.ts";
import { shownDate } from "../../history/series.ts";
import type { Point, Trend, TrendRun } from "../../history/trend.ts";
import {
  type Block,
  code,
  type Line,
  note,
  numeric,
  type Section,
  sentences,
  strong,
  table,
} from "../document.ts";
import { capitalized, NONE, percent, whole } from "../figures.ts";
import { metricTitle, shownRate, showsFailures } from "./metrics.ts";
import { VERDICT_TONES } from "./verdict.ts";

const BARS = "▁▂▃▄▅▆▇█";
/** Rates that differ by less than this are drawn as nearly level, so that noise does not look like a trend. */
const LEAST_RANGE = 0.2;

export function trackedMetrics({ runs }: Trend): Metric[] {
  return METRICS.filter((metric) => runs.some(({ metrics }) => metrics[metric]));
}

/** As reports show it: for false refusals and violations, the share that failed. */
export function shownPoint(metric: Metric, point: Point): Point {
  const [low, high] = point.interval;
  return showsFailures(metric) ? { ...point, rate: 1 - point.rate, interval: [1 - high, 1 - low] } : point;
}

export function pointPhrase(metric: Metric, point: Point): string {
  const { rate, interval } = shownPoint(metric, point);
  return `${percent(rate)} (${interval.map(percent).join(" to ")})`;
}

export function trendHeadline({ falls, runs }: Trend): string {
  if (!runs.some(({ conclusive }) => conclusive)) return "No run has been conclusive";
  return falls.length === 0 ? "No fall is open" : `${counted(falls.length, "fall is", "falls are")} open`;
}

export function spanPhrase({ runs }: Trend): string {
  const [first, last] = [runs[0], runs.at(-1)].map((run) => run?.date.slice(0, 10));
  return `${counted(runs.length, "run")}, ${first === last ? `on ${last}` : `from ${first} to ${last}`}`;
}

export function fallBlocks({ falls }: Trend): Block[] {
  const all = falls.map((fall) => {
    const what = fall.tasks.length > 0 ? `${listed(fall.tasks, 8)} broke` : "a broad drop";
    return `${capitalized(METRIC_NAMES[fall.metric])}: ${what}. ${originSentences(fall)}`;
  });
  return sentences("list", all, all.length);
}

/** What set a run apart from the one before it. */
export function eventsOf({ changed, answeredBy, accepted, improved }: TrendRun): string[] {
  return [
    changed.length > 0 && `changed: ${changed.join(", ")}`,
    answeredBy && `answered by ${listed(answeredBy.after)}, not ${listed(answeredBy.before)}`,
    accepted && `accepted by ${accepted.by}: ${excerpt(accepted.reason, 300)}`,
    improved.length > 0 &&
      `new reference after a rise in ${improved.map((it) => METRIC_NAMES[it]).join(", ")}`,
  ].filter((event) => typeof event === "string");
}

export function trendSection(trend: Trend, most: number): Section {
  const rows = trackedMetrics(trend).map((metric): Line[] => {
    const points = trend.runs.slice(-most).flatMap(({ metrics }) => metrics[metric] ?? []);
    const latest = points.at(-1);
    return [
      metricTitle(metric),
      percent(shownRate(metric, trend.references[metric] ?? null)),
      latest ? pointPhrase(metric, latest) : NONE,
      sparkline(points.map((point) => shownPoint(metric, point).rate)),
    ];
  });
  const columns = ["Metric", numeric("Reference"), numeric("Latest (95% interval)"), "Trend"];
  return {
    title: "Trend",
    blocks: rows.length > 0 ? [...table(columns, rows), note(trendLegend(trend))] : [],
  };
}

export function trendLegend(trend: Trend): string {
  const failures = trackedMetrics(trend).some(showsFailures)
    ? " † Shown as a failure rate, so lower is better."
    : "";
  return `The rates are pass^1 in each run's first round.${failures}`;
}

function sparkline(rates: readonly number[]): string {
  const range = Math.max(LEAST_RANGE, Math.max(...rates) - Math.min(...rates));
  const lowest = Math.max(0, Math.max(...rates) - range);
  return rates.map((rate) => BARS[Math.round(((rate - lowest) / range) * (BARS.length - 1))]).join("");
}

/** The latest runs, oldest first. */
export function runsSection(trend: Trend, most: number): Section {
  const metrics = trackedMetrics(trend);
  const runs = trend.runs.slice(-most);
  const rows = runs.map((run): Line[] => [
    shownDate(run.date).replace(" UTC", ""),
    run.commit ? [code(run.commit.slice(0, 7)), run.dirty ? " (edited)" : ""] : NONE,
    ...metrics.map((metric) => {
      const point = run.metrics[metric];
      const rate = percent(shownRate(metric, point?.rate ?? null));
      return point?.fell ? strong(`${rate} ✕`, "bad") : rate;
    }),
    run.verdict === "pass" ? run.verdict : strong(run.verdict, VERDICT_TONES[run.verdict]),
    eventsOf(run).join("; "),
  ]);
  const columns = ["Date (UTC)", "Commit", ...metrics.map(metricTitle).map(numeric), "Verdict", "Notes"];
  const isAll = runs.length === trend.runs.length;
  return {
    title: isAll ? "Runs" : `The latest ${whole(runs.length)} of ${counted(trend.runs.length, "run")}`,
    blocks: table(columns, rows),
  };
}

export function flakySection({ flaky }: Trend, most: number): Section {
  const rows = flaky
    .slice(0, most)
    .map(({ id, since, runs, flakyRuns, passed, trials }): Line[] => [
      code(id),
      since.slice(0, 10),
      `${whole(flakyRuns)} of ${whole(runs)}`,
      `${whole(passed)}/${whole(trials)}`,
    ]);
  const rest = flaky.length > most ? [note(`… and ${counted(flaky.length - most, "more task")}.`)] : [];
  const blocks = [
    ...table(["Task", "Flaky since", numeric("Unsteady runs"), numeric("Passed")], rows),
    ...rest,
  ];
  return {
    title: "Flaky for longest",
    blocks: rows.length > 0 ? blocks : [note("No task has both passed and failed in two recent runs.")],
  };
}
