import type { Estimate, MetricResult } from "../../domain/assessment.ts";
import { LEVELS } from "../../domain/grade.ts";
import type { Metric } from "../../domain/metric.ts";
import type { Result } from "../../domain/result.ts";
import { numeric, table } from "../document.ts";
import { capitalized, percent, points, whole } from "../figures.ts";
import { failureCount } from "../story/failures.ts";
import {
  deltaWithInterval,
  findingLine,
  isWithinNoise,
  measured,
  metricTitle,
  rates,
  shown,
  shownRate,
  showsFailures,
} from "../story/metrics.ts";
import { baseName } from "../story/sides.ts";
import { Blocks, Fold, Words } from "./blocks.tsx";

/** Coordinates are percentages, so that a chart fills any width and its marks keep their shape. */
export const at = (share: number) => `${(Math.min(1, Math.max(0, share)) * 100).toFixed(1)}%`;

function estimatesOf(metric: Metric, { k, pass1, passK }: MetricResult): [string, Estimate][] {
  const once: [string, Estimate] = ["pass^1", shown(metric, pass1)];
  return k > 1 ? [once, [`pass^${k}`, shown(metric, passK)]] : [once];
}

/** Each delta with its interval, on one scale; with one side, each rate. */
export function Deltas({ result, compared }: { result: Result; compared: boolean }) {
  const metrics = measured(result);
  const ends = metrics
    .flatMap((it) => estimatesOf(...it))
    .flatMap(([, it]) => it.interval ?? [it.delta ?? 0]);
  const reach = Math.min(1, Math.ceil(Math.max(0.1, ...ends.map(Math.abs)) * 10) / 10);
  return (
    <div class="deltas">
      <div class="metric scale" aria-hidden="true">
        <div />
        <div class="estimate">
          <span />
          <span>{compared && `${capitalized(baseName(result))} → head`}</span>
          <span>{compared && "Δ (95% interval)"}</span>
          <span class="ticks">
            {(compared ? [-reach, 0, reach].map((tick) => points(tick)) : [0, 0.5, 1].map(percent)).map(
              (tick) => (
                <span>{tick}</span>
              ),
            )}
          </span>
        </div>
      </div>
      {metrics.map(([metric, figures]) => (
        <div class="metric">
          <div>
            <h3>
              {metricTitle(metric)}{" "}
              <small>
                {whole(figures.tasks)} {figures.tasks === 1 ? "task" : "tasks"}
              </small>
            </h3>
            <p>
              <Words line={findingLine(metric, figures)} />
            </p>
          </div>
          <div>
            {estimatesOf(metric, figures).map(([name, estimate]) => (
              <div class="estimate">
                <span class="faint">{name}</span>
                <span>{rates(estimate)}</span>
                <span>{compared && deltaWithInterval(estimate)}</span>
                {compared ? intervalMark(metric, estimate, reach) : rateMark(estimate.head)}
              </div>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

function intervalMark(metric: Metric, estimate: Estimate, reach: number) {
  const { delta, interval } = estimate;
  if (delta === null) return <span />;
  const x = (value: number) => at(0.5 + value / (2 * reach));
  const noise = !interval || isWithinNoise(estimate);
  const tone = noise ? "noise" : delta < 0 !== showsFailures(metric) ? "bad" : "good";
  const label = `${deltaWithInterval(estimate)} points; the interval ${noise ? "includes" : "excludes"} zero`;
  return (
    <svg class={`interval ${tone}`} role="img" aria-label={label}>
      <line class="zero" x1="50%" x2="50%" y1="0" y2="100%" />
      {interval && <line x1={x(interval[0])} x2={x(interval[1])} y1="50%" y2="50%" />}
      <circle cx={x(delta)} cy="50%" r="4.5" />
    </svg>
  );
}

function rateMark(rate: number | null) {
  return (
    <span class="bar" aria-hidden="true">
      <span class="head" style={`width:${at(rate ?? 0)}`} />
    </span>
  );
}

const MOST_POINTS = 32;

export function Curves({ result }: { result: Result }) {
  const metrics = measured(result)
    .map(([metric, { byK }]) => {
      const stride = Math.ceil(byK.length / MOST_POINTS);
      return { metric, byK: byK.filter((_, index) => index % stride === 0 || index === byK.length - 1) };
    })
    .filter(({ byK }) => byK.length > 1);
  const rows = metrics.flatMap(({ metric, byK }) =>
    byK.map(({ k, passK, passAtK }) => [
      metricTitle(metric),
      String(k),
      ...[passK, passAtK].map(({ base, head }) =>
        rates({ base: shownRate(metric, base), head: shownRate(metric, head) }),
      ),
    ]),
  );
  return (
    <>
      <p class="note">
        pass^k (●) is the chance that all k trials pass, and pass@k (■) that at least one does.{" "}
        {result.base && `The head is solid; the ${baseName(result)} is dashed and hollow.`}{" "}
        {metrics.some(({ metric }) => showsFailures(metric)) && "† Drawn as 100% minus that chance."}
      </p>
      <div class="curves">
        {metrics.map(({ metric, byK }) => (
          <figure>
            <figcaption>{metricTitle(metric)}</figcaption>
            {curve(metric, byK)}
          </figure>
        ))}
      </div>
      <Fold title="The figures behind these curves">
        <Blocks blocks={table(["Metric", ...["k", "pass^k", "pass@k"].map(numeric)], rows)} />
      </Fold>
    </>
  );
}

function curve(metric: Metric, byK: MetricResult["byK"]) {
  const lastK = byK.at(-1)?.k ?? 2;
  const x = (k: number) => at(0.2 + (0.74 * (k - 1)) / (lastK - 1));
  const y = (rate: number) => at(0.84 - 0.78 * rate);
  const labelled = byK.filter((_, index) => index % Math.ceil(byK.length / 6) === 0);
  const series = (side: "base" | "head", measure: "passK" | "passAtK") => {
    const spots = byK.flatMap((it) => {
      const rate = shownRate(metric, it[measure][side]);
      return rate === null ? [] : [{ x: x(it.k), y: y(rate) }];
    });
    return (
      <g class={side}>
        {spots.slice(1).map((to, index) => (
          <line x1={spots[index]?.x} y1={spots[index]?.y} x2={to.x} y2={to.y} />
        ))}
        {spots.map((spot) =>
          measure === "passK" ? (
            <circle cx={spot.x} cy={spot.y} r="3.5" />
          ) : (
            <rect x={spot.x} y={spot.y} width="6" height="6" transform="translate(-3 -3)" />
          ),
        )}
      </g>
    );
  };
  return (
    <svg role="img" aria-label={`${metricTitle(metric)}: pass^k and pass@k against k`}>
      {[0, 0.5, 1].map((rate) => (
        <g>
          <line class="rule" x1="17%" x2="97%" y1={y(rate)} y2={y(rate)} />
          <text x="15%" y={y(rate)} dy="4" text-anchor="end">
            {percent(rate)}
          </text>
        </g>
      ))}
      {labelled.map(({ k }) => (
        <text x={x(k)} y="97%" text-anchor="middle">
          {k === 1 ? "k = 1" : k}
        </text>
      ))}
      {series("base", "passAtK")}
      {series("base", "passK")}
      {series("head", "passAtK")}
      {series("head", "passK")}
    </svg>
  );
}

export function FailureBars({ diagnostics }: { diagnostics: Result["diagnostics"] }) {
  const sides = (["base", "head"] as const).filter((side) => diagnostics[side]);
  const most = Math.max(
    ...sides.flatMap((side) => LEVELS.map((level) => failureCount(diagnostics[side], { level }))),
  );
  if (!(most > 0)) return null;
  return (
    <div class="levels">
      {LEVELS.map((level) => (
        <div>
          <h3>{capitalized(level)}</h3>
          {sides.map((side) => {
            const count = failureCount(diagnostics[side], { level });
            return (
              <div class="level">
                <span class="faint">{sides.length > 1 && side}</span>
                <span class="bar">
                  {count > 0 && <span class={side} style={`width:${at(count / most)}`} />}
                </span>
                <span>{whole(count)}</span>
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}
