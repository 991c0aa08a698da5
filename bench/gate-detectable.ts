// Is the drop that a within-noise row states caught 80% of the time? Each unchanged run's stated drop is applied to
// that suite's true rates, and the gate is run again.
// Usage: npx tsx bench/gate-detectable.ts [--prs 1000] [--seed 1] [--only TEXT]
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { decide } from "../src/core/gate/verdict.ts";
import { assess } from "../src/core/result/assess.ts";
import { seededRandom } from "../src/core/stats/random.ts";
import { lowerAll, makePlan, makeTasks, percent, runPlan, SUITES } from "./gate-model.ts";

const { values: options } = parseArgs({
  options: {
    prs: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});

const blocking = (count) => ({ name: `refusal, ${count} tasks`, metric: "refusal", count, alpha: 0.005 });
const ROWS = [
  ...[5, 10, 17, 30, 100, 1000].map(blocking),
  { name: "falseRefusal (10 points tolerated), 30 tasks", metric: "falseRefusal", count: 30, alpha: 0.005 },
  ...[10, 30].map((count) => ({
    name: `capability (one look), ${count} tasks`,
    metric: "capability",
    count,
    alpha: 0.01,
  })),
];

function measure({ metric, count, alpha }, drawRate, seed) {
  const random = seededRandom(seed);
  let [stated, drops, caught] = [0, 0, 0];
  for (let pr = 0; pr < Number(options.prs); pr++) {
    const tasks = makeTasks("task", count, () => ({ [metric]: drawRate(random) }));
    const plan = makePlan(tasks, { alpha });
    const { detectable } = assess(plan, runPlan(plan, random)).metrics[metric];
    if (!detectable) continue;
    lowerAll(tasks, metric, detectable);
    stated++;
    drops += detectable;
    if (decide(plan, runPlan(plan, random))[0].metrics[metric].finding === "regressed") caught++;
  }
  return { drop: drops / stated, caught: caught / stated };
}

const table = [["Steady / flaky", "Mean stated drop, points", "Caught"]];
const missed = [];
for (const [index, row] of ROWS.entries()) {
  if (!row.name.includes(options.only)) continue;
  console.error(row.name);
  const cells = Object.values(SUITES).map((rate, suite) =>
    measure(row, rate, 1000 * Number(options.seed) + 2 * index + suite),
  );
  const both = (format) => cells.map(format).join(" / ");
  table.push([row.name, both(({ drop }) => (100 * drop).toFixed(1)), both(({ caught }) => percent(caught))]);
  if (!cells.every(({ caught }) => caught >= 0.75 && caught <= 0.9)) missed.push(row.name);
}
console.log(`${options.prs} simulated pull requests a cell.\n\n${markdownTable(table)}\n`);
console.log(missed.length > 0 ? `Outside 75–90%: ${missed.join("; ")}.` : "Every cell is within 75–90%.");
process.exitCode = Number(missed.length > 0);
