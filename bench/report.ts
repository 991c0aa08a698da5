// How long report.html takes to render and to open, and how large it is: npx tsx bench/report.ts
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderComment } from "../src/core/report/comment.ts";
import { launchChromium } from "../test/report/browser.ts";
import { largeRun, reportOf } from "../test/report/runs.ts";

const CASES = [
  { tasks: 250, resultCharacters: 50 },
  { tasks: 1250, resultCharacters: 50 },
  { tasks: 1250, resultCharacters: 100_000 },
];
const REPEATS = 5;

const wallClock = () => performance.now();

function cpuClock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function timed(clock, work) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const start = clock();
    await work();
    times.push(Math.round(clock() - start));
  }
  return { first: times[0], median: times.toSorted((a, b) => a - b)[REPEATS >> 1] };
}

const dir = mkdtempSync(join(tmpdir(), "passgate-bench-"));
const browser = await launchChromium();
const rows = [];
for (const { tasks, resultCharacters } of CASES) {
  const run = largeRun(tasks, "x".repeat(resultCharacters));
  const rendering = await timed(cpuClock, () => reportOf(run));
  const comment = await timed(cpuClock, () => renderComment(run.result));
  const html = reportOf(run);
  writeFileSync(join(dir, "report.html"), html);
  const page = await browser.newPage();
  const opening = await timed(wallClock, async () => {
    await page.goto(pathToFileURL(join(dir, "report.html")).href);
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
  });
  await page.close();
  rows.push({
    trials: run.trials.length,
    "tool result": resultCharacters,
    MB: Number((Buffer.byteLength(html) / 1e6).toFixed(2)),
    "first render, CPU ms": rendering.first,
    "render, CPU ms": rendering.median,
    "open, ms": opening.median,
    "comment, CPU ms": comment.median,
  });
}
console.table(rows);
await browser.close();
rmSync(dir, { recursive: true });
