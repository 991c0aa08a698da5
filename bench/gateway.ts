// What the gateway adds to a model request: npx tsx bench/gateway.ts
// The agent, the gateway and a simulated provider are three processes. Direct and proxied requests alternate.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { configSchema } from "../src/core/domain/config.ts";
import { FORMATS } from "../src/core/wire/formats.ts";
import { Interceptor } from "../src/engine/agent/interceptor.ts";
import { createOwnAgent } from "../src/engine/agent/own/own-agent.ts";
import { Upstreams } from "../src/engine/model/upstreams.ts";
import { TrialClock } from "../src/engine/process/clock.ts";
import { Secrets } from "../src/engine/process/secrets.ts";
import { eventText, WRITERS } from "../test/support/provider-replies.ts";

const REQUESTS = 300;
const SLOW_REQUESTS = 30;
const PAUSE_MS = 100;
const self = fileURLToPath(import.meta.url);
const words = (count) => "Some words here. ".repeat(count / 3);
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

/** Replies with some text and a call. As the model `slow`, it pauses after the first words. */
function provider() {
  let id = 0;
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const calls = [{ id: `call_${++id}`, tool: "tool_1", args: '{"field_1":"a"}' }];
    const { whole, events } = WRITERS[incoming.url.split("/")[2]](
      { id, model: "m", text: `FIRST ${words(60)}`, calls },
      body,
    );
    if (!body.stream) return response.end(JSON.stringify(whole));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const text of events.map(eventText)) {
      response.write(text);
      if (body.model === "slow" && /"(content|delta|text)":"FIRST S"/.test(text)) await sleep(PAUSE_MS);
    }
    response.end();
  });
  server.listen(0, "127.0.0.1", () => process.send(server.address().port));
}

/** Milliseconds to the first words and to the end. */
function timed(url, body) {
  const headers = { authorization: `Bearer ${process.env.OPENAI_API_KEY}` };
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const read = (response) => {
      if (response.statusCode !== 200) reject(new Error(`HTTP ${response.statusCode}`));
      let first;
      response.on("data", (chunk) => {
        if (chunk.includes("FIRST")) first ??= performance.now() - start;
      });
      response.on("end", () => resolve({ first, end: performance.now() - start }));
    };
    request(url, { method: "POST", headers }, read).on("error", reject).end(body);
  });
}

/** Sends 20 tools, of which a probe hides one, and a conversation of 20 messages. */
async function agent(direct) {
  const properties = Object.fromEntries(
    [1, 2, 3, 4].map((n) => [`field_${n}`, { type: "string", description: words(9) }]),
  );
  const specs = Array.from({ length: 20 }, (_, n) => ({
    name: `tool_${n}`,
    description: words(30),
    parameters: { type: "object", properties },
  }));
  const history = Array.from({ length: 19 }, (_, n) => ({
    role: n % 2 ? "assistant" : "user",
    content: words(120),
  }));
  console.log(
    "| API | Reply | Direct, median | Added, median | Added, 95th percentile |\n|---|---|--:|--:|--:|",
  );
  for (const format of [FORMATS.chat, FORMATS.responses, FORMATS.messages]) {
    const cases = [
      ["whole", { model: "m" }, "end", REQUESTS],
      ["streamed, to the end", { model: "m", stream: true }, "end", REQUESTS],
      ["streamed, to the first words", { model: "slow", stream: true }, "first", SLOW_REQUESTS],
    ];
    for (const [name, fields, moment, count] of cases) {
      const [plain, added] = [[], []];
      for (let n = 0; n < count; n++) {
        const items = [...history, { role: "user", content: `${name} ${n}` }];
        const body = JSON.stringify(format.withItems(format.withTools(fields, specs), items));
        plain.push((await timed(format.urlFor(direct, "m"), body))[moment]);
        added.push((await timed(format.urlFor(process.env.OPENAI_BASE_URL, "m"), body))[moment] - plain[n]);
      }
      const figures = [quantile(plain, 0.5), quantile(added, 0.5), quantile(added, 0.95)];
      console.log(`| ${format.api} | ${name} | ${figures.map((ms) => `${ms.toFixed(1)} ms`).join(" | ")} |`);
    }
  }
}

async function gateway() {
  const child = fork(self, ["provider"]);
  const url = `http://127.0.0.1:${(await once(child, "message"))[0]}/v1`;
  const dir = mkdtempSync(join(tmpdir(), "passgate-bench-"));
  const command = [process.execPath, ...process.execArgv, self, "agent", url];
  const config = configSchema.parse({ agent: { command }, tasks: "none" });
  const { signal } = new AbortController();
  const upstreams = new Upstreams({ limits: config.limits, concurrency: 1, signal, stop() {} });
  const hostEnv = { OPENAI_BASE_URL: url, OPENAI_API_KEY: "sk-bench-0123456789" };
  const own = await createOwnAgent({
    side: "head",
    cwd: dir,
    env: {},
    config,
    hostEnv,
    upstreams,
    secrets: new Secrets(),
    signal,
  });
  const clock = new TrialClock(600, signal);
  const task = { turns: [], state: {}, tools: [], stubs: {}, faults: [], refusal: { hidden: ["tool_0"] } };
  const interceptor = new Interceptor(task, { isReadOnly: () => false }, clock, Number.POSITIVE_INFINITY);
  try {
    const session = await own.start({
      clock,
      interceptor,
      signal,
      variables: {},
      scratch: () => dir,
      keepStderr() {},
    });
    const before = process.cpuUsage();
    console.log(await session.say("Go"));
    const { user, system } = process.cpuUsage(before);
    const each = (user + system) / 1000 / interceptor.steps.filter((step) => step.type === "model").length;
    console.log(
      `\nProcessor time in the gateway: ${each.toFixed(1)} ms a request. Load average: ${loadavg()[0].toFixed(1)}.`,
    );
    await session.close();
  } finally {
    clock.stop();
    upstreams.close();
    await own.close();
    child.kill();
    rmSync(dir, { recursive: true });
  }
}

const [role = "gateway", argument] = process.argv.slice(2);
await { provider, agent, gateway }[role](argument);
