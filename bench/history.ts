// How often tracking raises an alarm, on simulated months. Usage: npx tsx bench/history.ts [REPEATS]

import { seededRandom } from "../src/core/stats/random.ts";
import { percent, SUITES } from "./gate-model.ts";
import { shifted, simulatedAgent } from "./history-model.ts";

const REPEATS = Number(process.argv[2] ?? 1000);

/** Runs up to `most` nights, and returns the first red one. */
function firstRed(agent, most, before = () => {}) {
  for (let night = 0; night < most; night++) {
    before();
    const run = agent.night();
    if (run.red) return run;
  }
}

const withFirst = (rates, rate) => [rate, ...rates.slice(1)];
const drift = (agent, change) => Object.assign(agent, { rates: shifted(agent.rates, change) });

/** Each scenario starts after seven runs, and returns the red run that counts for it, if there is one. */
const SCENARIOS = {
  "Nothing changes for 30 nights": { play: (agent) => firstRed(agent, 30) },
  "A 10-point drop, within two runs": { kind: "drift", play: (agent) => firstRed(drift(agent, -0.1), 2) },
  "One task breaks, within two runs": {
    kind: "erosion",
    start: (rates) => withFirst(rates, 0.95),
    play(agent) {
      agent.merge(withFirst(agent.rates, 0.05));
      const run = firstRed(agent, 2);
      return run?.record.falls.some(({ tasks }) => tasks.includes("task-0")) && run;
    },
  },
  "12 merges that lose a point each, by the last": {
    kind: "erosion",
    play: (agent) => firstRed(agent, 12, () => agent.merge(shifted(agent.rates, -0.01))),
  },
  "15 points better for seven runs, then back, within two runs": {
    start: (rates) => shifted(rates, -0.15),
    play(agent) {
      const before = agent.rates;
      agent.merge(shifted(before, 0.15));
      agent.nights(7);
      agent.merge(before);
      return firstRed(agent, 2);
    },
  },
  "A caught 10-point drop stays red for five more runs": {
    play(agent) {
      firstRed(drift(agent, -0.1), 30);
      return agent.nights(5).every(({ red }) => red);
    },
  },
  "It is green in the first run after a repair": {
    play(agent) {
      const before = agent.rates;
      firstRed(drift(agent, -0.1), 30);
      agent.merge(before);
      return !agent.night().red;
    },
  },
};

function measure({ start = (rates) => rates, play, kind }, drawRate, tasks = 30, repeats = REPEATS) {
  const random = seededRandom(17);
  const counts = { caught: 0, named: 0, trials: 0, runs: 0 };
  for (let repeat = 0; repeat < repeats; repeat++) {
    const agent = simulatedAgent(start(Array.from({ length: tasks }, () => drawRate(random))), random);
    agent.nights(7);
    const { night } = agent;
    agent.night = () => {
      const run = night();
      counts.trials += run.trials.length;
      counts.runs++;
      return run;
    };
    const run = play(agent);
    if (run) counts.caught++;
    if (run && kind && run.record.falls.every((fall) => fall.kind === kind)) counts.named++;
  }
  return {
    share: percent(counts.caught / repeats),
    named: kind ? percent(counts.named / counts.caught) : "",
    trials: (counts.trials / counts.runs / tasks).toFixed(1),
  };
}

function printRow(name, ...options) {
  const [scenario, ...size] = options;
  const cells = Object.values(SUITES).map((drawRate) => measure(scenario, drawRate, ...size));
  const column = (field) => (cells[0][field] ? cells.map((cell) => cell[field]).join(" / ") : "");
  console.log(`| ${name} | ${column("share")} | ${column("named")} | ${column("trials")} |`);
}

console.log(
  "| Steady / flaky | Share of simulations | Right kind | Trials per task and run |\n|---|--:|--:|--:|",
);
for (const [name, scenario] of Object.entries(SCENARIOS)) printRow(name, scenario);
const [[unchanged, quiet]] = Object.entries(SCENARIOS);
printRow(`${unchanged}, 5 tasks`, quiet, 5);
printRow(`${unchanged}, 300 tasks`, quiet, 300, Math.ceil(REPEATS / 5));
