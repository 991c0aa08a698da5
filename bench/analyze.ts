// `passgate analyze` on tau-bench's recorded outcomes, and its time on 10,000 tasks × 8 trials a side.
// Usage: npx tsx bench/analyze.ts [DATA_FOLDER]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { seededRandom } from "../src/core/stats/random.ts";
import { entry } from "../test/support/product.ts";
import { SUITES } from "./gate-model.ts";

const PUBLISHED = "0.420, 0.273, 0.220, 0.200";
const TARGET_SECONDS = 3;
const dir = mkdtempSync(join(tmpdir(), "passgate-bench-"));

function analyze(...args) {
  const started = performance.now();
  const run = spawnSync(process.execPath, [...entry("cli"), "analyze", ...args, "--out", join(dir, "out")], {
    encoding: "utf8",
  });
  const seconds = (performance.now() - started) / 1000;
  if (run.status !== 0 && run.status !== 1) throw new Error(run.stderr);
  return { seconds, result: JSON.parse(readFileSync(join(dir, "out", "result.json"), "utf8")) };
}

function checkTauBench(data) {
  for (const name of ["gpt-4o-airline.csv", "gpt-4o-airline.json"]) {
    const { byK } = analyze(resolve(data, "tau-bench", name)).result.metrics.capability;
    const found = byK.map(({ passK }) => passK.head.toFixed(3)).join(", ");
    console.log(`${name}: pass^1 to pass^4 are ${found}; published: ${PUBLISHED}`);
    if (found !== PUBLISHED) process.exitCode = 1;
  }
}

const FORMATS = {
  csv: (rows) => `task,trial,passed\n${rows.map((row) => Object.values(row).join()).join("\n")}\n`,
  jsonl: (rows) => `${rows.map((row) => JSON.stringify(row)).join("\n")}\n`,
};

function timeLargeFiles() {
  const random = seededRandom(1);
  const rates = Array.from({ length: 10_000 }, () => SUITES.flaky(random));
  for (const [extension, write] of Object.entries(FORMATS)) {
    const [base, head] = ["base", "head"].map((side) => {
      const rows = rates.flatMap((rate, task) =>
        Array.from({ length: 8 }, (_, trial) => ({ task: `task-${task}`, trial, passed: random() < rate })),
      );
      const file = join(dir, `${side}.${extension}`);
      writeFileSync(file, write(rows));
      return file;
    });
    const times = Array.from({ length: 5 }, () => analyze(head, "--base", base).seconds).sort(
      (a, b) => a - b,
    );
    const shown = times.map((seconds) => seconds.toFixed(2));
    console.log(
      `10,000 tasks × 8 trials a side, ${extension}: ${shown[2]} s (median of 5; ${shown[0]} to ${shown[4]})`,
    );
    if (times[2] > TARGET_SECONDS) process.exitCode = 1;
  }
}

try {
  if (process.argv[2]) checkTauBench(process.argv[2]);
  timeLargeFiles();
} finally {
  rmSync(dir, { recursive: true, force: true });
}
