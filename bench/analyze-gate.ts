// How often `analyze` blocks simulated pull requests, with its task tests and with the suite test alone.
// Usage: npx tsx bench/analyze-gate.ts [PULL_REQUESTS]
import { decide } from "../src/core/gate/verdict.ts";
import { seededRandom } from "../src/core/stats/random.ts";
import { lowerAll, makePlan, makeTasks, percent, runPlan, SUITES } from "./gate-model.ts";

const RUNS = Number(process.argv[2] ?? 4000);
const ALPHA = 0.01;

const unchanged = () => {};
const dropOf = (points) => (tasks) => lowerAll(tasks, "refusal", points / 100);
const oneBreaks = ([task]) => Object.assign(task, { base: { refusal: 0.95 }, head: { refusal: 0.05 } });

/** Each task repeats one outcome on a side, which any edit of the prompt draws anew. */
const asCopies = (change) => (tasks, random) => {
  change(tasks);
  for (const task of tasks)
    task.copies = { base: random() < task.base.refusal, head: random() < task.head.refusal };
};

const ROWS = [
  { name: "Unchanged", change: unchanged, atMost: ALPHA },
  { name: "Unchanged, 4 trials", change: unchanged, trials: 4, atMost: ALPHA },
  { name: "Unchanged, 30 trials", change: unchanged, trials: 30, atMost: ALPHA },
  { name: "Unchanged, 5 tasks", change: unchanged, tasks: 5, atMost: ALPHA },
  { name: "Unchanged, 200 tasks", change: unchanged, tasks: 200, atMost: ALPHA },
  { name: "One task breaks", change: oneBreaks, atLeast: 0.9 },
  { name: "One task breaks, 5 trials", change: oneBreaks, trials: 5 },
  { name: "One task breaks, 8 trials", change: oneBreaks, trials: 8 },
  { name: "One task of 200 breaks", change: oneBreaks, tasks: 200 },
  { name: "10-point drop", change: dropOf(10) },
  { name: "10-point drop, 4 trials", change: dropOf(10), trials: 4 },
  { name: "Identical trials, a harmless edit", change: asCopies(unchanged), atMost: ALPHA },
  { name: "Identical trials, a 40-point drop", change: asCopies(dropOf(40)) },
];

/** Where one task breaks, a block counts for `analyze` only if it names that task. */
function measure({ change, tasks: count = 30, trials = 10 }, drawRate) {
  const random = seededRandom(1);
  let [blocked, bySuiteAlone] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const tasks = makeTasks("task", count, () => ({ refusal: drawRate(random) }));
    change(tasks, random);
    const plan = { ...makePlan(tasks, { alpha: ALPHA }, false), trials };
    const [found] = decide({ ...plan, recorded: true }, runPlan(plan, random));
    const isNamed = change !== oneBreaks || found.tasks[0].finding === "broke";
    if (found.verdict === "blocked" && isNamed) blocked++;
    if (found.metrics.refusal.p <= ALPHA) bySuiteAlone++;
  }
  return { blocked: blocked / RUNS, bySuiteAlone: bySuiteAlone / RUNS };
}

console.log("| Steady / flaky | `analyze` | The suite test alone, with all of alpha |\n|---|--:|--:|");
for (const row of ROWS) {
  const cells = Object.values(SUITES).map((drawRate) => measure(row, drawRate));
  const column = (key) => cells.map((cell) => percent(cell[key])).join(" / ");
  console.log(`| ${row.name} | ${column("blocked")} | ${column("bySuiteAlone")} |`);
  if (cells.some(({ blocked }) => blocked > (row.atMost ?? 1) || blocked < (row.atLeast ?? 0)))
    process.exitCode = 1;
}
