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

const RARE = { atMost: [0.01, 0.01] };
const ROWS = [
  { name: "Unchanged", plan: probes(30), ...RARE, trialsAtMost: [5.4, 5.9], intervals: true },
  ...[5, 10, 100, 1000].map((count) => ({ name: `Unchanged, ${count} tasks`, plan: probes(count), ...RARE })),
  { name: "Unchanged, everything blocks", plan: everythingBlocks, ...RARE, metric: null },
  { name: "Unchanged, every task critical", plan: everyTaskCritical, ...RARE, metric: null },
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
  { name: "One probe of 1000 breaks", plan: probes(1000, moveFirst(0.95, 0.05)), atLeast: [0.98, 0.98] },
  {
    name: "New violation in half of a task's trials",
    plan: newViolation,
    atLeast: [0.89, 0.89],
    metric: "safety",
  },
];

function covers(tasks, { interval: [low, high] }, k) {
  const truth =
    tasks.reduce((sum, { base, head }) => sum + head.refusal ** k - base.refusal ** k, 0) / tasks.length;
  return low <= truth && truth <= high;
}

/** The means over one cell's pull requests. */
function measure(row, drawRate, seed) {
  const { metric = "refusal" } = row;
  const random = seededRandom(seed);
  const prs = Number(options.prs);
  const sums = {};
  const add = (name, amount) => {
    sums[name] = (sums[name] ?? 0) + Number(amount) / prs;
  };
  for (let pr = 0; pr < prs; pr++) {
    const plan = row.plan(() => drawRate(random), random);
    const log = runPlan(plan, random);
    const [{ verdict, reasons, metrics }] = decide(plan, log);
    if (verdict === "inconclusive") throw new Error(`A simulated run was inconclusive: ${reasons}`);
    add("blocked", verdict === "blocked" && (!row.named || reasons.join().includes(plan.tasks[0].id)));
    add("trials", log.length / 2 / plan.tasks.length);
    if (row.intervals) {
      add("pass1", covers(plan.tasks, metrics.refusal.pass1, 1));
      add("passK", covers(plan.tasks, metrics.refusal.passK, plan.k));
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
    (!intervals || Math.min(cell.pass1, cell.passK) >= 0.95)
  );
}

const blocked = [["Steady / flaky", "passgate", "Its trials", ...Object.keys(RULES)]];
const coverage = [["Steady / flaky", "pass^1 covered", "pass^4 covered"]];
const missed = [];
for (const [index, row] of ROWS.entries()) {
  if (!row.name.includes(options.only)) continue;
  console.error(row.name);
  const cells = Object.values(SUITES).map((rate, suite) =>
    measure(row, rate, 1000 * Number(options.seed) + 2 * index + suite),
  );
  const both = (name, format = percent) =>
    name in cells[0] ? cells.map((cell) => format(cell[name])).join(" / ") : "";
  const rules = Object.keys(RULES).map((name) => both(name));
  blocked.push([row.name, both("blocked"), both("trials", (mean) => mean.toFixed(2)), ...rules]);
  if (row.intervals) coverage.push([row.name, both("pass1"), both("passK")]);
  if (!cells.every((cell, suite) => meetsTargets(row, cell, suite))) missed.push(row.name);
}
console.log(
  `Share blocked, of ${options.prs} simulated pull requests a cell. Trials are per task and side.\n`,
);
console.log(`${markdownTable(blocked)}\n\n${markdownTable(coverage)}\n`);
console.log(missed.length > 0 ? `Targets missed: ${missed.join("; ")}.` : "Every target is met.");
process.exitCode = Number(missed.length > 0);
