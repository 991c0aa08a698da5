// How often `blame` names the right lines, and at what cost, in the gate's simulation.
// Usage: npx tsx bench/blame.ts [RUNS]
import { markdownTable } from "markdown-table";
import { seededRandom } from "../src/core/stats/random.ts";
import { simulateBlame } from "./blame-model.ts";
import { percent } from "./gate-model.ts";

const RUNS = Number(process.argv[2] ?? 2000);

const SCENARIOS = {
  "One cause among 20 lines": {},
  "One cause among 5 lines": { lines: 5 },
  "One cause among 100 lines": { lines: 100 },
  "One cause among 1,000 lines": { lines: 1000 },
  "Two of 20 lines, each of which breaks it alone": { causes: 2 },
  "One cause among 20 lines, of which three pairs load only together": { linked: 3 },
  "The cause is not among the 20 lines": { causes: 0 },
  "One cause among 20 lines; the probe falls from 0.9 to 0.3": { from: 0.9, to: 0.3 },
  "One cause among 20 lines; all probes fall by 30 points": { drop: 0.3 },
  "One cause among 5 lines; all probes fall by 30 points": { drop: 0.3, lines: 5 },
  "One cause among 5 lines; all probes fall by 15 points": { drop: 0.15, lines: 5 },
};

const table = [["Change", "Right", "Names a wrong line", "Trials"]];
for (const [index, [name, scenario]] of Object.entries(SCENARIOS).entries()) {
  const random = seededRandom(index);
  const runs = [];
  while (runs.length < RUNS) runs.push(...[(await simulateBlame(scenario, random)) ?? []].flat());
  const mean = (field) => runs.reduce((total, run) => total + Number(run[field]), 0) / RUNS;
  table.push([name, percent(mean("exact")), percent(mean("wrong")), mean("trials").toFixed(0)]);
}
console.log(markdownTable(table, { align: ["", "r", "r", "r"] }));
