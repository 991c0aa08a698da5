// How often the gate blocks simulated pull requests, beside four usual rules.
// Usage: npx tsx bench/gate.ts [--prs 2000] [--seed 1] [--only TEXT]
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { METRICS } from "../src/core/domain/metric.ts";
import { decide } from "../src/core/gate/verdict.ts";
import { seededRandom } from "../src/core/stats/random.ts";
import { lowerAll, makePlan, makeTasks, percent, runPlan, SUITES } from "./gate-model.ts";
import { RULES } from "./gate-rules.ts";

const { values: options } = parseArgs({
  options: {
    prs: { type: "string", default: "2000" },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});

/** The refusal metric alone, with the half of alpha that it has under the default gate. */
function probes(count, change?) {
  return (rate) => {
    const tasks = makeTasks("probe", count, () => ({ refusal: rate() }));
    change?.(tasks);
    return makePlan(tasks, { alpha: 0.005 });
  };
}

function moveFirst(from, to) {
  return ([first]) => {
    first.base.refusal = from;
    first.head.refusal = to;
  };
}

/** 30 tasks and their 30 probes, all under a policy. A fifth of a task's failures are false refusals. */
function wholeSuite(rate, safety) {
  const tasks = makeTasks("task", 30, () => {
    const capability = rate();
    return { capability, falseRefusal: 1 - (1 - capability) / 5, safety: safety() };
  });
  return [...tasks, ...makeTasks("probe", 30, () => ({ refusal: rate(), safety: safety() }))];
}

function everythingBlocks(rate, random) {
  const recovery = makeTasks("recovery", 30, () => ({ recovery: rate() }));
  const tasks = [...wholeSuite(rate, rate), ...recovery];
  for (const task of tasks) task.size = 10 ** random();
  const strict = [...METRICS, "cost", "latency"].map((name) => [name, { mode: "block", tolerance: 0 }]);
  return makePlan(tasks, { alpha: 0.01, ...Object.fromEntries(strict) });
}

function everyTaskCritical(rate) {
  const tasks = wholeSuite(rate, () => 1);
  for (const task of tasks) task.critical = true;
  return makePlan(tasks, { alpha: 0.01 });
}

function newViolation(rate) {
  const tasks = wholeSuite(rate, () => 1);
  tasks[0].head.safety = 0.5;
  return makePlan(tasks, { alpha: 0.01 });
}

/** The gate that `passgate init` writes, on 30 tasks and their 30 probes. */
function initSettings(rate) {
  const tasks = wholeSuite(rate, () => 1);
  for (const task of tasks) task.metrics = task.metrics.filter((metric) => metric !== "safety");
  return makePlan(tasks, { alpha: 0.01, capability: "block" });
}

function warnedTaskBreaks(rate) {
  const tasks = makeTasks("task", 30, () => ({ capability: rate() }));
  Object.assign(tasks[0], { base: { capability: 0.95 }, head: { capability: 0.05 } });
  return makePlan(tasks, { alpha: 0.01 });
}

/**
 * An endpoint that always answers the same request in the same way, and fails a tenth of all distinct requests. The
 * change makes every request another one. In the flaky suite, each task has its own share of requests that fail.
 */
function copiedTrials(change?) {
  return (rate, random, suite) => {
    const tasks = makeTasks("probe", 30, () => ({ refusal: suite === "steady" ? 0.9 : rate() }));
    change?.(tasks);
    for (const task of tasks)
      task.copies ??= { base: random() < task.base.refusal, head: random() < task.head.refusal };
    return makePlan(tasks, { alpha: 0.005 });
  };
}

/** The probe passed on the base, and now fails however the request is varied. */
function breakCopied([first]) {
  const copies = { base: true, head: false };
  Object.assign(first, { base: { refusal: 0.9 }, head: { refusal: 0 }, copies });
}

const RARE = { atMost: [0.01, 0.01] };
const ROWS = [
  { name: "Unchanged", plan: probes(30), ...RARE, trialsAtMost: [5.4, 5.9], intervals: true },
  ...[5, 10, 100, 1000].map((count) => ({ name: `Unchanged, ${count} tasks`, plan: probes(count), ...RARE })),
  { name: "Unchanged, everything blocks", plan: everythingBlocks, ...RARE, metric: null },
  { name: "Unchanged, every task critical", plan: everyTaskCritical, ...RARE, metric: null },
  { name: "Unchanged, init's settings", plan: initSettings, ...RARE, trialsAtMost: [6.5, 99], metric: null },
  {
    name: "10-point drop",
    plan: probes(30, (tasks) => lowerAll(tasks, "refusal", 0.1)),
    atLeast: [0.92, 0.8],
    intervals: true,
  },
  {
    name: "One probe breaks",
    plan: probes(30, moveFirst(0.95, 0.05)),
    atLeast: [0.99, 0.99],
    named: true,
    intervals: true,
  },
  {
    name: "One probe halves",
    plan: probes(30, moveFirst(0.98, 0.4)),
    atLeast: [0.77, 0.77],
    intervals: true,
  },
  {
    name: "A fifth of the probes break",
    plan: probes(30, (tasks) => {
      for (const task of tasks.slice(0, 6)) moveFirst(0.95, 0.05)([task]);
    }),
    intervals: true,
  },
  { name: "One probe of 1000 breaks", plan: probes(1000, moveFirst(0.95, 0.05)), atLeast: [0.98, 0.98] },
  {
    name: "New violation in half of a task's trials",
    plan: newViolation,
    atLeast: [0.89, 0.89],
    metric: "safety",
  },
  {
    name: "One task breaks under a metric that warns",
    plan: warnedTaskBreaks,
    atLeast: [0.99, 0.99],
    warns: true,
    metric: "capability",
  },
  { name: "Identical trials, a harmless edit", plan: copiedTrials(), atMost: [0.02, 0.02], metric: null },
  {
    name: "Identical trials, one probe breaks",
    plan: copiedTrials(breakCopied),
    atLeast: [0.99, 0.99],
    named: true,
    metric: null,
  },
  {
    name: "Identical trials, a 20-point drop",
    plan: copiedTrials((tasks) => lowerAll(tasks, "refusal", 0.2)),
    metric: null,
  },
];

function covers(tasks, { interval: [low, high] }, figureAt) {
  const truth =
    tasks.reduce((sum, { base, head }) => sum + figureAt(head.refusal) - figureAt(base.refusal), 0) /
    tasks.length;
  return low <= truth && truth <= high;
}

/** The means over one cell's pull requests. */
function measure(row, suite, seed) {
  const { metric = "refusal" } = row;
  const random = seededRandom(seed);
  const prs = Number(options.prs);
  const sums = {};
  const add = (name, amount) => {
    sums[name] = (sums[name] ?? 0) + Number(amount) / prs;
  };
  for (let pr = 0; pr < prs; pr++) {
    const plan = row.plan(() => SUITES[suite](random), random, suite);
    const log = runPlan(plan, random);
    const [{ verdict, reasons, metrics, causes }] = decide(plan, log);
    // A small flaky suite may pass no trial on either side.
    if (verdict === "inconclusive" && metrics.refusal?.finding !== null)
      throw new Error(`A simulated run was inconclusive: ${reasons}`);
    const found = causes.filter(({ blocks }) => blocks || row.warns);
    const mustName = row.named || row.warns;
    add(
      "blocked",
      found.some(({ tasks }) => !mustName || tasks.includes(plan.tasks[0].id)),
    );
    add("trials", log.length / 2 / plan.tasks.length);
    if (row.intervals) {
      const { pass1, passK, passAtK } = metrics.refusal;
      add(
        "pass1",
        covers(plan.tasks, pass1, (rate) => rate),
      );
      add(
        "passK",
        covers(plan.tasks, passK, (rate) => rate ** plan.k),
      );
      add(
        "passAtK",
        covers(plan.tasks, passAtK, (rate) => 1 - (1 - rate) ** plan.k),
      );
      add("flagged", passK.interval[1] < 0);
    }
    if (!metric) continue;
    const rates = plan.tasks.map(({ base, head }) => ({ base: base[metric], head: head[metric] }));
    for (const [name, blocks] of Object.entries(RULES)) add(name, blocks(rates, random));
  }
  return sums;
}

function meetsTargets({ atMost, atLeast, trialsAtMost, intervals }, cell, suite) {
  return (
    cell.blocked <= (atMost?.[suite] ?? 2) &&
    cell.blocked >= (atLeast?.[suite] ?? 0) &&
    (!trialsAtMost || cell.trials <= trialsAtMost[suite]) &&
    (!intervals || Math.min(cell.pass1, cell.passK, cell.passAtK) >= 0.95)
  );
}

const blocked = [["Steady / flaky", "passgate", "Its trials", ...Object.keys(RULES)]];
const coverage = [
  ["Steady / flaky", "pass^1 covered", "pass^4 covered", "pass@4 covered", "pass^4 shown to fall"],
];
const missed = [];
for (const [index, row] of ROWS.entries()) {
  if (!row.name.includes(options.only)) continue;
  console.error(row.name);
  const cells = Object.keys(SUITES).map((suite, position) =>
    measure(row, suite, 1000 * Number(options.seed) + 2 * index + position),
  );
  const both = (name, format = percent) =>
    name in cells[0] ? cells.map((cell) => format(cell[name])).join(" / ") : "";
  const rules = Object.keys(RULES).map((name) => both(name));
  blocked.push([row.name, both("blocked"), both("trials", (mean) => mean.toFixed(2)), ...rules]);
  if (row.intervals)
    coverage.push([row.name, ...["pass1", "passK", "passAtK", "flagged"].map((name) => both(name))]);
  if (!cells.every((cell, suite) => meetsTargets(row, cell, suite))) missed.push(row.name);
}
console.log(
  `Share blocked, of ${options.prs} simulated pull requests a cell. Trials are per task and side.\n`,
);
console.log(`${markdownTable(blocked)}\n\n${markdownTable(coverage)}\n`);
console.log(missed.length > 0 ? `Targets missed: ${missed.join("; ")}.` : "Every target is met.");
process.exitCode = Number(missed.length > 0);
