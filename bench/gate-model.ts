// Simulated suites and pull requests for the gate's benchmarks. Only the outcomes are made up: the product plans
// the trials and gives the verdict.

import { next } from "../src/core/gate/next.ts";
import { batches, enterBatch } from "../src/core/gate/procedure.ts";
import { startGateState } from "../src/core/gate/state.ts";
import { drawNormal } from "../src/core/stats/random.ts";

/** Jöhnk's method, which suits shapes under one. */
function drawBeta(a, b, random) {
  for (;;) {
    const x = random() ** (1 / a);
    const y = random() ** (1 / b);
    if (x + y <= 1 && x + y > 0) return x / (x + y);
  }
}

/** Each draws one task's pass rate. */
export const SUITES = {
  steady: (random) => (random() < 0.8 ? 0.98 : 0.4 + 0.5 * random()),
  flaky: (random) => drawBeta(0.6, 0.83, random),
};

/** `ratesOf` gives a task's pass rate by metric, its own metric first. The head starts out as the base. */
export function makeTasks(prefix, count, ratesOf) {
  return Array.from({ length: count }, (_, index) => {
    const rates = ratesOf();
    const id = `${prefix}${String(index).padStart(4, "0")}`;
    const metrics = Object.keys(rates);
    return { id, wording: "base", role: "kept", critical: false, metrics, base: rates, head: { ...rates } };
  });
}

export function makePlan(tasks, gate, followUps = true) {
  return { sides: ["base", "head"], tasks, trials: 4, k: 4, gate, budget: {}, followUps };
}

/** Scales every task's rate alike, so that their mean falls by `drop`. */
export function lowerAll(tasks, metric, drop) {
  const mean = tasks.reduce((total, task) => total + task.base[metric], 0) / tasks.length;
  for (const task of tasks) task.head[metric] = task.base[metric] * Math.max(0, 1 - drop / mean);
}

/** A task with `copies` has that outcome in every trial on a side, unless the pair is varied. */
function drawOutcome(plan, task, { side, trial, round, varied }, random) {
  const outcomes = {};
  // A false refusal is one way to fail the task, so those two share a draw.
  const shared = random();
  for (const metric of task.metrics) {
    const drawn = (metric === "safety" ? random() : shared) < task[side][metric];
    outcomes[metric] = task.copies && !varied ? task.copies[side] : drawn;
  }
  const passed = outcomes[task.metrics[0]];
  const size = plan.gate.cost ? (task.size ?? 1) * Math.exp(drawNormal(random)) : 0;
  return {
    task: task.id,
    wording: "base",
    side,
    trial,
    round,
    passed,
    outcomes,
    digest: task.copies && String(passed),
    varied,
    variation: varied && " ",
    ms: plan.gate.latency ? 1000 * size * Math.exp(drawNormal(random)) : undefined,
    usage: plan.gate.cost ? { input: Math.round(1000 * size), output: 0 } : undefined,
  };
}

/** The log of one run, made as the engine makes it: ask `next`, run the batch, ask again. */
export function runPlan(plan, random) {
  if (plan.tasks.length > 100) return runLargePlan(plan, random);
  const byId = new Map(plan.tasks.map((task) => [task.id, task]));
  const log = [];
  for (let pairs = next(plan, log); pairs.length > 0; pairs = next(plan, log)) {
    for (const id of pairs.flat()) log.push(drawOutcome(plan, byId.get(id.task), id, random));
  }
  return log;
}

/** `next` reads the whole log again for each batch. This takes the same steps once, and has `next` check the end. */
function runLargePlan(plan, random) {
  const gateState = startGateState(plan);
  const log = [];
  for (const batch of batches(gateState)) {
    enterBatch(gateState, batch, (task, trial) => {
      const pair = plan.sides.map((side) => drawOutcome(plan, task, { ...batch, side, trial }, random));
      log.push(...pair);
      return pair;
    });
  }
  if (next(plan, log).length > 0) throw new Error("`next` asks for trials that the steps did not run.");
  return log;
}

export function percent(share, digits = 1) {
  return `${(100 * share).toFixed(digits)}%`;
}
