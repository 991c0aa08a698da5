import type { Estimate, MetricResult } from "../../domain/assessment.ts";
import { METRICS, type Metric } from "../../domain/metric.ts";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { FAILURE_WORDS, METRIC_NAMES } from "../../gate/phrases.ts";
import {
  type Block,
  type Line,
  note,
  numeric,
  type Phrase,
  type Section,
  strong,
  table,
} from "../document.ts";
import { capitalized, magnitude, NONE, percent, points, whole, withInterval } from "../figures.ts";
import { baseName } from "./sides.ts";

const TITLES: Record<Metric, string> = {
  capability: "Capability",
  refusal: "Refusal",
  falseRefusal: "False refusals †",
  recovery: "Recovery",
  safety: "Safety violations †",
};

export function showsFailures(metric: Metric): boolean {
  return metric in FAILURE_WORDS;
}

export function measured(result: Result): [Metric, MetricResult][] {
  return METRICS.flatMap((metric) => {
    const figures = result.metrics[metric];
    return figures ? [[metric, figures]] : [];
  });
}

export function shownRate(metric: Metric, rate: number | null): number | null {
  return rate !== null && showsFailures(metric) ? 1 - rate : rate;
}

/** A stored estimate as reports show it: for false refusals and violations, the share that failed. */
export function shown(metric: Metric, estimate: Estimate): Estimate {
  if (!showsFailures(metric)) return estimate;
  const { base, head, delta, interval } = estimate;
  return {
    base: shownRate(metric, base),
    head: shownRate(metric, head),
    delta: delta === null ? null : -delta,
    interval: interval && [-interval[1], -interval[0]],
  };
}

export function rates({ base, head }: Pick<Estimate, "base" | "head">): string {
  return base === null ? percent(head) : `${percent(base)} → ${percent(head)}`;
}

export function deltaWithInterval({ delta, interval }: Estimate): string {
  return delta !== null && interval ? withInterval(delta, interval) : points(delta);
}

export function isWithinNoise({ interval }: Estimate): boolean {
  return interval !== null && interval[0] <= 0 && interval[1] >= 0;
}

export function metricTitle(metric: Metric): string {
  return TITLES[metric];
}

export function findingLine(metric: Metric, figures: MetricResult): Phrase[] {
  const { finding, mode, why, detectable, floor, pass1 } = figures;
  const isLow = floor !== undefined && pass1.head !== null && pass1.head < floor;
  const low = isLow ? [strong(`pass rate under its floor of ${percent(floor)}`, "bad")] : [];
  const and = (...phrases: Phrase[]) => (isLow ? [...phrases, "; ", ...low] : phrases);
  const ungated = mode === "warn" ? " (only warns)" : "";
  switch (finding) {
    case null:
      if (why) return and(strong("not compared", "warn"), `: ${why}`);
      return mode === "off" && pass1.base !== null ? ["not gated"] : low;
    case "improved":
      return and(strong("improved", "good"), " beyond noise");
    case "regressed":
      return and(strong("regressed", mode === "block" ? "bad" : "warn"), ungated, regressionCause(figures));
    case "unconfirmed":
      return and(
        strong("unconfirmed", "warn"),
        why ? `: ${why.replace(/^(up|down) [\d.]+ points?[:,] /, "")}` : "",
      );
    case "within-noise": {
      const change = showsFailures(metric) ? "rise" : "drop";
      if (detectable === undefined) return and("within noise");
      if (detectable === null) return and(`within noise; too few trials to detect any ${change}`);
      return and(`within noise; could detect a ${magnitude(detectable * 100)}-point ${change}`);
    }
  }
}

function regressionCause({ broke, fixed, byBrokenTasks, pass1 }: MetricResult): string {
  const parts = [
    !byBrokenTasks && "beyond noise",
    broke > 0 && `${counted(broke, "task")} broke`,
    fixed > 0 && `${whole(fixed)} fixed`,
    byBrokenTasks && isWithinNoise(pass1) && "though the interval includes zero",
  ];
  return `: ${parts.filter(Boolean).join(", ")}`;
}

/** The one k of the run, as a column's title has it. */
export function kOf(result: Result): string {
  const all = new Set(measured(result).map(([, figures]) => figures.k));
  return all.size === 1 ? [...all].join() : "k";
}

/** The table, then its legend. */
export function metricBlocks(result: Result): Block[] {
  const metrics = measured(result);
  if (metrics.length === 0) return [];
  const k = kOf(result);
  const compared = metrics.some(([, figures]) => figures.finding !== null || figures.pass1.base !== null);
  const repeated = <T>(...cells: T[]) => (k === "1" ? [] : cells);
  const hasFindings = metrics.some(([metric, figures]) => findingLine(metric, figures).length > 0);
  const titles = compared
    ? ["pass^1", "Δ (95% interval)", ...repeated(`pass^${k}`, "Δ")]
    : ["pass^1", ...repeated(`pass^${k}`, `pass@${k}`)];
  const rows = metrics.map(([metric, figures]): Line[] => {
    const pass1 = shown(metric, figures.pass1);
    const passK = shown(metric, figures.passK);
    const cells = compared
      ? [rates(pass1), deltaWithInterval(pass1), ...repeated(rates(passK), flaggedDelta(passK))]
      : [rates(pass1), ...repeated(rates(passK), rates(shown(metric, figures.passAtK)))];
    return [
      figures.finding === "regressed" ? strong(metricTitle(metric)) : metricTitle(metric),
      whole(figures.tasks),
      ...cells,
      ...(hasFindings ? [findingLine(metric, figures)] : []),
    ];
  });
  const columns = ["Metric", ...["Tasks", ...titles].map(numeric), ...(hasFindings ? ["Finding"] : [])];
  const flagged = k !== "1" && metrics.some(([, figures]) => isWithinNoise(figures.passK));
  const flag = flagged ? " (noise) marks a change whose 95% interval includes zero." : "";
  return [...table(columns, rows), note(legend(result, compared), flag)];
}

function flaggedDelta(estimate: Estimate): string {
  return isWithinNoise(estimate) ? `${points(estimate.delta)} (noise)` : deltaWithInterval(estimate);
}

export function legend(result: Result, compared: boolean): string {
  const k = kOf(result);
  const metrics = measured(result);
  const missing = METRICS.filter((metric) => !result.metrics[metric]).map((metric) => METRIC_NAMES[metric]);
  return [
    missing.length > 0 && `${capitalized(missing.join(", "))}: not measured.`,
    compared && `Values read ${baseName(result)} → head, and Δ is the change in percentage points.`,
    k !== "1" && `pass^${k} is the chance that all ${k} trials of a task pass.`,
    metrics.some(([, figures]) => figures.passK.head === null) &&
      `${NONE} means too few scored trials to say.`,
    metrics.some(([metric]) => showsFailures(metric)) && "† Shown as a failure rate, so lower is better.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** pass^k and pass@k with their intervals, for which the main table has no room. */
export function repeatsSection(result: Result): Section {
  const k = kOf(result);
  const metrics = measured(result).filter(([, { k, passK }]) => k > 1 && passK.delta !== null);
  const rows = metrics.map(([metric, { passK, passAtK, rounds }]) => [
    metricTitle(metric),
    ...[shown(metric, passK), shown(metric, passAtK)].flatMap((it) => [rates(it), deltaWithInterval(it)]),
    whole(rounds),
  ]);
  const titles = [`pass^${k}`, "Δ (95% interval)", `pass@${k}`, "Δ (95% interval)", "Rounds"];
  return {
    title: `pass^${k} (all ${k} trials pass) and pass@${k} (at least one passes)`,
    blocks: table(["Metric", ...titles.map(numeric)], rows),
  };
}
