// Simulated nights for the history's benchmark and tests. Only the outcomes are made up: the product plans the
// follow-up trials, gives the verdict and writes the record.

import { next } from "../src/core/gate/next.ts";
import { nextFollowUps } from "../src/core/history/next.ts";
import { concludeTracked } from "../src/core/history/record.ts";
import { History } from "../src/core/history/series.ts";
import { drawNormal } from "../src/core/stats/random.ts";

/** Moves the mean of the rates by `change`. A fall scales every pass rate alike, and a rise every failure rate. */
export function shifted(rates, change) {
  const mean = rates.reduce((total, rate) => total + rate) / rates.length;
  if (change <= 0) return rates.map((rate) => rate * Math.max(0, 1 + change / mean));
  return rates.map((rate) => 1 - (1 - rate) * Math.max(0, 1 - change / (1 - mean)));
}

/** A suite of refusal probes with the given pass rates, and its history. */
export function simulatedAgent(
  rates,
  random,
  { nightly = 0.01, gate = { alpha: 0.005 }, metric = "refusal" } = {},
) {
  const tasks = rates.map((_, index) => ({
    id: `task-${index}`,
    wording: "base",
    role: "kept",
    critical: false,
    metrics: [metric],
  }));
  const plan = { sides: ["head"], tasks, trials: 4, k: 4, gate, budget: {}, followUps: true };
  const records = [];
  let commit = 0;
  let prompt = 0;

  /** One tracked run. `score` may replace the draw of a trial's outcome. */
  function night({ answeredBy = "model-1", score, accepted, mostTrials = Infinity } = {}) {
    const tonight = shifted(agent.rates, nightly * drawNormal(random));
    const tracking = { plan, history: new History(records), tolerance: 0.03, hashOf: () => "same" };
    const trials = [];
    for (let due = next(plan, []); due.length > 0; due = nextFollowUps(tracking, trials)) {
      if (trials.length >= mostTrials) break;
      for (const id of due.flat()) {
        const drawn = random() < tonight[Number(id.task.slice(5))];
        const trial = Object.assign(id, { passed: drawn }, score?.(id));
        trials.push(Object.assign(trial, { outcomes: { [metric]: trial.passed } }));
      }
    }
    const run = {
      date: new Date(Date.UTC(2026, 0, 1 + records.length)).toISOString(),
      commit: String(commit).padStart(7, "0"),
      answeredBy: [answeredBy],
      setup: { instructions: String(prompt) },
      files: String(commit),
      accepted,
    };
    const tracked = concludeTracked(tracking, trials, run, "pass");
    records.push(tracked.record);
    return { ...tracked, trials, red: tracked.record.verdict === "blocked" };
  }

  const agent = {
    rates,
    plan,
    records,
    night,
    nights: (count) => Array.from({ length: count }, () => agent.night()),
    merge(changed, { instructions = true } = {}) {
      agent.rates = changed;
      commit++;
      if (instructions) prompt++;
    },
  };
  return agent;
}
