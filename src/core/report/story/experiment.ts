import type { Operations } from "../../domain/assessment.ts";
import { unique } from "../../domain/collections.ts";
import { METRICS, type Metric } from "../../domain/metric.ts";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { separateChanges } from "../../suite/setup-changes.ts";
import {
  code,
  type Item,
  type Line,
  note,
  numeric,
  type Section,
  sentences,
  strong,
  table,
} from "../document.ts";
import { dollars, duration, NONE, percent, points, whole } from "../figures.ts";
import {
  deltaWithInterval,
  findingLine,
  measured,
  metricTitle,
  shown,
  shownRate,
  showsFailures,
} from "./metrics.ts";

export interface Variant {
  name: string;
  result: Result;
}

export function experimentSections(variants: Variant[]): Section[] {
  const baseline = variants[0]?.result;
  if (!baseline) return [];
  const metrics = METRICS.filter((metric) => variants.some(({ result }) => result.metrics[metric]));
  const priced = variants.every(({ result: { operations } }) =>
    [operations.base, operations.head].every((side) => typeof side?.dollars === "number"),
  );
  const spending = (side: Operations | null) => [
    priced ? dollars(side?.dollarsPerSuccess) : whole(side?.tokensPerSuccess),
    duration(side?.p50Ms),
    duration(side?.p95Ms),
  ];
  const baseRate = (metric: Metric) =>
    percent(shownRate(metric, baseline.metrics[metric]?.pass1.base ?? null));
  const rows = [
    ["baseline", ...metrics.map(baseRate), ...spending(baseline.operations.base)],
    ...variants.map(({ name, result }) => [
      code(name),
      ...metrics.map((metric) => variantRate(metric, result)),
      ...spending(result.operations.head),
    ]),
  ];
  const titles = [...metrics.map(metricTitle), priced ? "Cost/success" : "Tokens/success", "p50", "p95"];
  const legend =
    "pass^1, and its change from the baseline in points. * Beyond noise, corrected for " +
    `${counted(variants.length, "comparison")}.` +
    (metrics.some(showsFailures) ? " † Shown as a failure rate, so lower is better." : "");
  return [
    { title: "Experiment", blocks: [...table(["Variant", ...titles.map(numeric)], rows), note(legend)] },
    { title: "Against the baseline", blocks: [{ type: "list", items: variants.map(findings) }] },
    { title: "Warnings", blocks: sentences("list", warnings(variants), 40) },
  ];
}

function variantRate(metric: Metric, result: Result): Line {
  const figures = result.metrics[metric];
  if (!figures) return NONE;
  const { head, delta } = shown(metric, figures.pass1);
  const text = `${percent(head)} (${points(delta)})`;
  if (figures.finding === "improved") return strong(`${text}*`, "good");
  return figures.finding === "regressed" ? strong(`${text}*`, "bad") : text;
}

function findings({ name, result }: Variant): Item {
  const changed = result.changes?.changed.join(", ");
  const open = result.verdict === "inconclusive" ? result.reasons : [];
  return {
    line: [code(name), changed ? ` changes ${changed}` : ""],
    under: [
      ...open.map((reason) => [strong("Inconclusive:", "warn"), ` ${reason}`]),
      ...measured(result).map(([metric, figures]) => [
        `${metricTitle(metric)} ${deltaWithInterval(shown(metric, figures.pass1))}: `,
        ...findingLine(metric, figures),
      ]),
    ],
  };
}

/** A warning that every variant has is about the suite, and is given once. */
function warnings(variants: Variant[]): string[] {
  const isShared = (warning: string) => variants.every(({ result }) => result.warnings.includes(warning));
  return unique(
    variants.flatMap(({ name, result }) => {
      const changed = separateChanges(result.changes?.changed ?? []);
      const several = `${name} changes more than one thing (${changed.join(", ")}), so its result cannot be attributed to any one of them.`;
      return [
        ...(changed.length > 1 ? [several] : []),
        ...result.warnings.map((warning) => (isShared(warning) ? warning : `${name}: ${warning}`)),
      ];
    }),
  );
}
