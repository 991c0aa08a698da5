// Simulated changes for the benchmark of `blame`. Only the trials' outcomes are made up: the product's gate blocks the
// change, and the product's search splits it and chooses every trial.
import { linesOf } from "../src/core/blame/lines.ts";
import { SEARCH_LIMITS, searchCauses } from "../src/core/blame/search.ts";
import { targetsOf } from "../src/core/blame/targets.ts";
import { SearchStopped } from "../src/core/blame/tester.ts";
import { unitsOf } from "../src/core/blame/units.ts";
import { gateSchema } from "../src/core/domain/config.ts";
import { decide } from "../src/core/gate/verdict.ts";
import { lowerAll, makePlan, makeTasks, runPlan, SUITES } from "./gate-model.ts";

/** `count` changed lines, spread at random over three files, with unchanged lines between some of them. */
function changeOf(count, random) {
  const files = [0, 1, 2].map((index) => ({
    path: `file${index}`,
    base: "kept\n",
    head: "kept\n",
    hunks: [],
  }));
  for (let line = 0; line < count; line++) {
    const file = files[line < 3 ? line : Math.floor(3 * random())];
    if (random() < 0.5 || file.hunks.length === 0) {
      file.base += "kept\n";
      file.head += "kept\n";
      file.hunks.push({
        baseAt: linesOf(file.base).length,
        removed: 0,
        at: linesOf(file.head).length,
        added: 0,
      });
    }
    file.head += `added ${line}\n`;
    file.hunks.at(-1).added++;
  }
  return unitsOf(files, new Map());
}

function drawn(items, count, random) {
  const rest = [...items];
  return Array.from({ length: count }, () => rest.splice(Math.floor(rest.length * random()), 1)[0]);
}

/**
 * Blocks a change and searches it, or returns `undefined` if the gate lets it through. Each of `causes` lines makes
 * one probe fall from `from` to `to`, or all probes by `drop`. Each of `linked` pairs of other lines loads only
 * if both or neither are undone.
 */
export async function simulateBlame(scenario, random) {
  const { lines = 20, causes = 1, from = 0.95, to = 0.05, drop, linked = 0 } = scenario;
  const tasks = makeTasks("probe", 30, () => ({ refusal: SUITES.steady(random) }));
  if (drop) lowerAll(tasks, "refusal", drop);
  else Object.assign(tasks[0], { base: { refusal: from }, head: { refusal: to } });
  const plan = makePlan(tasks, gateSchema.parse({}));
  const targets = targetsOf(decide(plan, runPlan(plan, random))[0]);
  if (targets.length === 0) return undefined;

  const units = changeOf(lines, random);
  const chosen = drawn(units, causes + 2 * linked, random);
  const guilty = chosen.splice(0, causes);
  const loads = (undone) =>
    chosen.every((unit, at) => undone.includes(unit) === undone.includes(chosen[at ^ 1]));
  let trials = 0;
  const { fix } = await searchCauses(units, targets, {
    left: () => SEARCH_LIMITS.trials - trials,
    async run(requests) {
      if (trials + requests.length > SEARCH_LIMITS.trials) throw new SearchStopped("Out of trials.");
      trials += requests.length;
      if (!requests.every(({ undone }) => loads(undone))) return requests.map(() => null);
      return requests.map(({ undone, task }) => {
        const side = causes > 0 && guilty.every((unit) => undone.includes(unit)) ? "base" : "head";
        return random() < tasks.find(({ id }) => id === task.id)[side].refusal;
      });
    },
  });
  const wrong = fix.some((unit) => !guilty.includes(unit));
  return { trials, wrong, exact: !wrong && fix.length === causes };
}
