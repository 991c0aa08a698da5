// What passgate costs beyond the model calls, as ratios within one run against a loopback endpoint.
// Usage: npx tsx bench/speed.ts [--only NAME,…] [--repeats N] [--promptfoo PATH_TO_ITS_BIN] [--dist DIR]
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { startEndpoint } from "./speed/endpoint.ts";
import { median, timed } from "./speed/measure.ts";
import { createSuite } from "./speed/suite.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    repeats: { type: "string", default: "5" },
    promptfoo: { type: "string" },
    dist: { type: "string", default: join(root, "dist") },
  },
});
const dist = resolve(options.dist);
const endpoint = await startEndpoint();
const env = { OPENAI_BASE_URL: endpoint.url, OPENAI_API_KEY: "sk-benchmark-key" };
const suites = new Map();
const suiteOf = (trials) =>
  suites.get(trials) ?? suites.set(trials, createSuite(trials, endpoint.url)).get(trials);

async function run(command, trials, { behaviour = {}, ...more } = {}) {
  const seen = endpoint.begin(behaviour);
  const startedAt = performance.now();
  const measured = await timed(command, { cwd: suiteOf(trials).dir, ...more, env: { ...env, ...more.env } });
  if (seen.answered !== trials)
    throw new Error(`${command.join(" ")} made ${seen.answered} requests, not ${trials}.`);
  return { ...measured, ...seen, toFirstRequest: (seen.firstAt - startedAt) / 1000 };
}

const node = process.execPath;
const compare = (trials, more) =>
  run([node, join(dist, "cli.js"), "compare", "--base", "HEAD^", "--head", "HEAD"], trials, more);
const floor = (trials, more) => run([node, join(root, "bench/speed/floor.mjs")], trials, more);

/** Runs the two in turn, so that a busy moment falls on both, and gives the median of their ratios. */
async function ratio(first, second, repeats = Number(options.repeats)) {
  const pairs = [];
  for (let repeat = 0; repeat < repeats; repeat++)
    pairs.push([(await first()).seconds, (await second()).seconds]);
  const ratios = pairs.map(([a, b]) => a / b);
  const seconds = [0, 1].map((index) => `${median(pairs.map((pair) => pair[index])).toFixed(2)} s`);
  return `${median(ratios).toFixed(2)}× (${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}; ${seconds.join(" against ")})`;
}

const quiet = Object.fromEntries(
  ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"]),
);
const slow = { behaviour: { delayMs: 200 } };

const ROWS = {
  instant: [
    "2,000 trials, instant endpoint, over the bare SDK",
    () =>
      ratio(
        () => compare(2000),
        () => floor(2000),
      ),
  ],
  promptfoo: [
    "promptfoo on the same requests, over passgate",
    () => {
      const more = { env: { ...quiet, PROMPTFOO_CONFIG_DIR: join(suiteOf(2000).dir, ".promptfoo") } };
      const command = [
        node,
        options.promptfoo,
        "eval",
        "--no-cache",
        "--no-table",
        "--no-progress-bar",
        "-j",
        "16",
        "--repeat",
        "4",
      ];
      return options.promptfoo
        ? ratio(
            () => run(command, 2000, more),
            () => compare(2000),
            3,
          )
        : "not run: pass --promptfoo";
    },
  ],
  slow: [
    "2,000 trials at 200 ms a request, over the bare SDK",
    () =>
      ratio(
        () => compare(2000, slow),
        () => floor(2000, slow),
        1,
      ),
  ],
  large: [
    "20,000 trials over 2,000",
    () =>
      ratio(
        () => compare(20_000),
        () => compare(2000),
        3,
      ),
  ],
  memory: [
    "Peak memory of all processes at 20,000 trials",
    async () => `${Math.round((await compare(20_000, { memory: true })).megabytes)} MB`,
  ],
  action: [
    "From the Action's start to its first model request",
    async () => {
      const waits = [];
      const more = { env: suiteOf(2000).pullRequest };
      for (let repeat = 0; repeat < 3; repeat++)
        waits.push((await run([node, join(dist, "action.js")], 2000, more)).toFirstRequest);
      return `${median(waits).toFixed(2)} s`;
    },
  ],
  limited: [
    "An endpoint that allows 20 requests a second",
    async () => {
      const { answered, refused, seconds } = await compare(800, { behaviour: { perSecond: 20 } });
      const { base, head } = suiteOf(800).result().operations;
      return `${Math.round((100 * answered) / seconds / 20)}% of that rate; ${base.unscored + head.unscored} of ${answered} trials unscored; ${refused} answers of 429`;
    },
  ],
};

try {
  const table = [["Work", `Measured on Node ${process.versions.node}`]];
  for (const name of options.only?.split(",") ?? Object.keys(ROWS)) {
    table.push([ROWS[name][0], await ROWS[name][1]()]);
    console.error(table.at(-1).join(": "));
  }
  console.log(markdownTable(table));
} finally {
  endpoint.close();
  for (const { dir } of suites.values()) rmSync(dir, { recursive: true, force: true });
}
