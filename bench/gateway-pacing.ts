// How much of a rate limit the model client uses: npx tsx bench/gateway-pacing.ts
import { once, setMaxListeners } from "node:events";
import { createServer } from "node:http";
import { limitsSchema } from "../src/core/domain/config.ts";
import { FORMATS } from "../src/core/wire/formats.ts";
import { startConversation } from "../src/engine/model/conversation.ts";
import { Upstreams } from "../src/engine/model/upstreams.ts";
import { TrialClock } from "../src/engine/process/clock.ts";
import { inParallel, LIMITERS } from "../test/support/load.ts";

const PER_SECOND = 20;
const REQUESTS = 400;
const CONCURRENCY = 16;

async function measure(admits, headers) {
  let refused = 0;
  let start;
  const server = createServer((request, response) => {
    request.resume();
    start ??= performance.now();
    if (admits(performance.now())) return response.end('{"choices":[{"message":{"content":"Hi"}}]}');
    refused++;
    response.writeHead(429, headers).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const endpoint = { url: `http://127.0.0.1:${server.address().port}`, key: "", keyEnv: "KEY" };
  const { signal } = new AbortController();
  setMaxListeners(0, signal);
  const upstreams = new Upstreams({
    limits: limitsSchema.parse({}),
    concurrency: CONCURRENCY,
    signal,
    stop() {},
  });
  await inParallel(REQUESTS, CONCURRENCY, async () => {
    const conversation = startConversation(upstreams, {
      sender: "head",
      endpoint,
      format: FORMATS.chat,
      model: "m",
    });
    const clock = new TrialClock(120, signal);
    conversation.addUser("Hello");
    await conversation.ask({ tools: [], clock });
    clock.stop();
  });
  const seconds = (performance.now() - start) / 1000;
  upstreams.close();
  server.close();
  return `${Math.round((100 * REQUESTS) / seconds / PER_SECOND)}% | ${refused}`;
}

const row = async ([name, limiter]) => {
  const cells = await Promise.all(
    [{}, { "retry-after": "1" }].map((headers) => measure(limiter(PER_SECOND), headers)),
  );
  return `| ${name} | ${cells.join(" | ")} |`;
};
console.log(
  "| Limiter | Rate used | 429s | Rate used, with `Retry-After: 1` | 429s |\n|---|--:|--:|--:|--:|",
);
console.log((await Promise.all(Object.entries(LIMITERS).map(row))).join("\n"));
