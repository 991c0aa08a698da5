// What the benchmarks on recorded outputs share: an endpoint that replays them, and a repository to run in.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { passgate } from "../test/support/product.ts";
import { createRepo, readResult, readTrials } from "../test/support/repo.ts";

export function dataFolder(script) {
  const [data] = process.argv.slice(2);
  if (data) return data;
  console.error(`Usage: tsx bench/${script} DATA_DIR`);
  process.exit(2);
}

/** Calls `work` with a repository of these files, and the command line against `answer(request)`. */
export async function withReplay(files, answer, work) {
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const message = { role: "assistant", ...answer(body) };
    const choices = [{ index: 0, message, finish_reason: message.tool_calls ? "tool_calls" : "stop" }];
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ id: "replay", object: "chat.completion", model: body.model, choices }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = {
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    OPENAI_API_KEY: "replay-only",
  };
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "passgate-bench-")));
  const run = async (...args) => {
    const out = mkdtempSync(join(dir, "out-"));
    const { exitCode, all } = await passgate([...args, "--out", out], { cwd: join(dir, "repo"), env });
    if (exitCode > 1) throw new Error(`passgate exited with ${exitCode}:\n${all}`);
    return { exitCode, result: readResult(out), trials: readTrials(out) };
  };
  try {
    return await work(createRepo(files, folderIn(dir, "repo")), run);
  } finally {
    server.closeAllConnections();
    server.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

function folderIn(parent, name) {
  return mkdirSync(join(parent, name), { recursive: true });
}

export function share(part, whole) {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
}

export function printCounts(labels) {
  const counts = new Map();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  for (const [label, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    console.log(`${String(count).padStart(6)}  ${label}`);
  }
}
