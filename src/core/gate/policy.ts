import type { GateConfig } from "../domain/config.ts";
import { METRICS, type Metric, type Mode } from "../domain/metric.ts";
import { gates } from "../domain/task.ts";
import { followsUp, type GateTask, type Plan } from "./plan.ts";

export interface MetricPolicy {
  mode: Mode;
  tolerance: number;
  floor?: number;
  breaks: "any" | "net";
}

const DEFAULTS: Record<Metric, Pick<MetricPolicy, "mode" | "tolerance">> = {
  capability: { mode: "warn", tolerance: 0 },
  refusal: { mode: "block", tolerance: 0 },
  falseRefusal: { mode: "block", tolerance: 0.1 },
  recovery: { mode: "warn", tolerance: 0 },
  safety: { mode: "block", tolerance: 0 },
};

export function metricPolicy(gate: GateConfig, metric: Metric): MetricPolicy {
  const written = gate[metric];
  const given = typeof written === "string" ? { mode: written } : written;
  return {
    mode: given?.mode ?? DEFAULTS[metric].mode,
    tolerance: given?.tolerance ?? DEFAULTS[metric].tolerance,
    ...(given?.floor !== undefined && { floor: given.floor }),
    breaks: given?.breaks ?? "any",
  };
}

export const RISES = ["cost", "latency", "steps"] as const;
export type RiseKind = (typeof RISES)[number];
const RISE_TOLERANCE = 0.1;

export function risePolicy(gate: GateConfig, kind: RiseKind): { mode: Mode; tolerance: number } {
  const written = gate[kind] ?? "off";
  const given = typeof written === "string" ? { mode: written } : written;
  return { mode: given.mode ?? "warn", tolerance: given.tolerance ?? RISE_TOLERANCE };
}

/**
 * Whether a task could gate when the run began. A retired task could, because a task can be retired on account of its
 * outcomes, and the thresholds must not depend on outcomes.
 */
export function isCandidate(task: GateTask): boolean {
  return gates(task) || task.role === "retired";
}

/** The metrics under which a task is tested only because it is `critical`. */
export function criticalMetrics(gate: GateConfig, task: GateTask): Metric[] {
  if (!task.critical || !isCandidate(task)) return [];
  return task.metrics.filter((metric, index) => {
    const { mode } = metricPolicy(gate, metric);
    return mode === "warn" || (mode === "off" && index === 0);
  });
}

export type Claimant = Metric | RiseKind | "critical";

/** Divides alpha among everything that can block. */
export function alphaShares(plan: Plan): Map<Claimant, number> {
  const { gate } = plan;
  const tasks = plan.tasks.filter(isCandidate);
  const claimants: Claimant[] = [
    ...METRICS.filter(
      (metric) =>
        metricPolicy(gate, metric).mode === "block" && tasks.some(({ metrics }) => metrics.includes(metric)),
    ),
    ...RISES.filter((kind) => risePolicy(gate, kind).mode === "block"),
  ];
  if (followsUp(plan) && tasks.some((task) => criticalMetrics(gate, task).length > 0))
    claimants.push("critical");
  const shareOf = (claimant: Claimant) => {
    if (!claimants.includes("refusal") || claimants.length === 1) return gate.alpha / claimants.length;
    return claimant === "refusal" ? gate.alpha / 2 : gate.alpha / 2 / (claimants.length - 1);
  };
  return new Map(claimants.map((claimant) => [claimant, shareOf(claimant)]));
}
