// history.html: each metric over time.
import type { Metric } from "../../domain/metric.ts";
import { shownDate } from "../../history/series.ts";
import type { Trend, TrendRun } from "../../history/trend.ts";
import { percent } from "../figures.ts";
import {
  eventsOf,
  fallBlocks,
  flakySection,
  pointPhrase,
  runsSection,
  shownPoint,
  spanPhrase,
  trackedMetrics,
  trendHeadline,
  trendLegend,
} from "../story/history.ts";
import { metricTitle, shownRate } from "../story/metrics.ts";
import { Blocks, short } from "./blocks.tsx";
import { at } from "./charts.tsx";
import { htmlDocument } from "./document.tsx";
import { HISTORY_CSS } from "./styles.ts";

const MOST_RUNS = 400;
const FLAKY_TASKS = 20;
const DATE_LABELS = 4;
/** With more runs than this, the dots would hide the line. */
const MOST_DOTS = 90;

/** A run gets the first mark that applies. */
const MARKS: { glyph: string; tone: string; meaning: string; applies(run: TrendRun): boolean }[] = [
  {
    glyph: "★",
    tone: "good",
    meaning: "a new reference",
    applies: (run) => !!run.accepted || run.improved.length > 0,
  },
  {
    glyph: "◆",
    tone: "bad",
    meaning: "another model answered",
    applies: (run) => !!run.answeredBy && !run.changed.includes("model"),
  },
  {
    glyph: "▼",
    tone: "warn",
    meaning: "the setup or the tasks changed",
    applies: (run) => run.changed.length > 0,
  },
];

export function renderHistoryPage(trend: Trend, name?: string): string {
  const runs = trend.runs.slice(-MOST_RUNS).filter(({ conclusive }) => conclusive);
  const sections = [flakySection(trend, FLAKY_TASKS), runsSection(trend, MOST_RUNS)];
  const page = (
    <>
      <header class={`verdict history ${trend.falls.length > 0 ? "is-blocked" : ""}`}>
        <p class="note">{short(["passgate history", name, spanPhrase(trend)].filter(Boolean).join(" · "))}</p>
        <h1>{trendHeadline(trend)}</h1>
        <Blocks blocks={fallBlocks(trend)} />
      </header>
      <main>
        {runs.length > 0 && (
          <section>
            <h2>Metrics over time</h2>
            <p class="note">
              {trendLegend(trend)} The band is the 95% interval, and the dashed line is the present reference.
              Runs are evenly spaced. Marks: <span class="bad">✕</span> a confirmed fall
              {MARKS.map(({ glyph, tone, meaning }) => [
                ", ",
                <span class={tone}>{glyph}</span>,
                ` ${meaning}`,
              ])}
              .
            </p>
            {trackedMetrics({ ...trend, runs }).map((metric) => (
              <Chart
                metric={metric}
                runs={runs}
                reference={shownRate(metric, trend.references[metric] ?? null)}
              />
            ))}
          </section>
        )}
        {sections.map(({ title, blocks }) => (
          <section>
            <h2>{title}</h2>
            <Blocks blocks={blocks} />
          </section>
        ))}
      </main>
    </>
  );
  return htmlDocument(name ? `History of ${name}` : "History", HISTORY_CSS, page);
}

function Chart({ metric, runs, reference }: { metric: Metric; runs: TrendRun[]; reference: number | null }) {
  const xOf = (index: number) => (runs.length === 1 ? 0.5 : index / (runs.length - 1));
  const spots = runs.flatMap((run, index) => {
    const point = run.metrics[metric];
    if (!point) return [];
    const label = `${shownDate(run.date)}: ${pointPhrase(metric, point)}`;
    return { ...shownPoint(metric, point), x: xOf(index), label };
  });
  const ends = [...spots.flatMap(({ interval }) => interval), ...(reference === null ? [] : [reference])];
  // Both ends and the middle of the axis fall on whole multiples of 5 points.
  const [low, high] = [
    Math.floor(Math.min(...ends) * 10 + 1e-9) / 10,
    Math.ceil(Math.max(...ends) * 10 - 1e-9) / 10,
  ];
  const yOf = (rate: number) => (high - rate) / (high - low);
  const path = (rateOf: (spot: (typeof spots)[number]) => number) =>
    spots.map((spot) => `${spot.x.toFixed(4)},${yOf(rateOf(spot)).toFixed(4)}`);
  const band = [...path(({ interval }) => interval[1]), ...path(({ interval }) => interval[0]).reverse()];
  const [only] = spots.length === 1 ? spots : [];
  return (
    <figure class="trend">
      <figcaption>
        {metricTitle(metric)}
        {reference !== null && <small>reference {percent(reference)}</small>}
      </figcaption>
      <div>
        <svg
          role="img"
          aria-label={`${metricTitle(metric)} over time. The latest run: ${spots.at(-1)?.label}`}
        >
          {[low, (low + high) / 2, high].map((rate) => (
            <g>
              <line class="rule" x1="0" x2="100%" y1={at(yOf(rate))} y2={at(yOf(rate))} />
              <text x="-10" y={at(yOf(rate))} dy="4" text-anchor="end">
                {percent(rate)}
              </text>
            </g>
          ))}
          {dateLabels(runs, xOf)}
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
            <polygon class="band" points={band.join(" ")} />
            <polyline class="rate" points={path(({ rate }) => rate).join(" ")} />
          </svg>
          {only && (
            <line
              class="whisker"
              x1={at(only.x)}
              x2={at(only.x)}
              y1={at(yOf(only.interval[0]))}
              y2={at(yOf(only.interval[1]))}
            />
          )}
          {reference !== null && (
            <line class="reference" x1="0" x2="100%" y1={at(yOf(reference))} y2={at(yOf(reference))} />
          )}
          {runs.map((run, index) => mark(run, at(xOf(index))))}
          {spots.map(({ x, rate, fell, label }) =>
            fell ? (
              <text class="fell" x={at(x)} y={at(yOf(rate))} dy="5.5" text-anchor="middle">
                <title>{label}</title>✕
              </text>
            ) : (
              <circle cx={at(x)} cy={at(yOf(rate))} r={spots.length > MOST_DOTS ? 0.5 : 2.5}>
                <title>{label}</title>
              </circle>
            ),
          )}
        </svg>
      </div>
    </figure>
  );
}

function dateLabels(runs: readonly TrendRun[], xOf: (index: number) => number) {
  const last = runs.length - 1;
  const indexes = new Set(
    Array.from({ length: DATE_LABELS }, (_, step) => Math.round((step * last) / (DATE_LABELS - 1))),
  );
  const isOneDay = runs[0]?.date.slice(0, 10) === runs[last]?.date.slice(0, 10);
  const anchorOf = (index: number) =>
    (last === 0 ? "middle" : { 0: "start", [last]: "end" }[index]) ?? "middle";
  return [...indexes].map((index) => (
    <text x={at(xOf(index))} y="100%" dy="18" text-anchor={anchorOf(index)}>
      {isOneDay ? runs[index]?.date.slice(11, 16) : runs[index]?.date.slice(0, 10)}
    </text>
  ));
}

function mark(run: TrendRun, x: string) {
  const kind = MARKS.find(({ applies }) => applies(run));
  if (!kind) return null;
  return (
    <g class={`mark ${kind.tone}`}>
      <title>{short(`${shownDate(run.date)}: ${eventsOf(run).join("; ")}`)}</title>
      <line x1={x} x2={x} y1="-4" y2="100%" />
      <text x={x} y="-7" text-anchor="middle">
        {kind.glyph}
      </text>
    </g>
  );
}
