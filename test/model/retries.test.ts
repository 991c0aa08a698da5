import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { limitsSchema } from "../../src/core/domain/config.ts";
import { RunStopped, TrialUnscored } from "../../src/core/domain/errors.ts";
import { Health } from "../../src/engine/model/health.ts";
import { Pacer } from "../../src/engine/model/pacer.ts";
import { FAILURES, failing, seeded } from "../support/bad-days.ts";
import { inParallel, LIMITERS } from "../support/load.ts";
import { API_KEY, startModel } from "../support/model.ts";
import { send } from "../support/provider.ts";
import { connect } from "../support/upstreams.ts";

test.each(Object.keys(FAILURES))("%s is retried and counted", async (way) => {
  const model = await startModel(({ response }) =>
    model.requests.length === 1 ? void FAILURES[way](response) : "Hi",
  );
  const conversation = connect(model.url, {
    limits: { requestSeconds: way === "a stall" ? 1 : 60 },
  }).converse();
  expect((await conversation.next()).text).toBe("Hi");
  expect(conversation.clock.retries).toBeGreaterThanOrEqual(1);
});

test("with a fifth of all requests failing at random, every one is answered, with its own reply", async () => {
  const model = await startModel(failing(0.2, ({ prompt }) => prompt));
  const { ask } = connect(model.url, { limits: { requestSeconds: 1 }, concurrency: 16 });
  const texts = await inParallel(300, 16, async (index) => (await ask(`${index}`)).text);
  expect(texts).toEqual(Array.from({ length: 300 }, (_, index) => `${index}`));
});

test("the wait in Retry-After is kept, and does not count against the trial's time", async () => {
  const times = [];
  const model = await startModel(({ response }) =>
    times.push(performance.now()) === 1 ? void send(response, 429, {}, { "retry-after": "3" }) : "Hi",
  );
  const conversation = connect(model.url, { limits: { trialSeconds: 2.5 } }).converse();
  await conversation.next();
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2990);
  expect(conversation.clock.signal.aborted).toBe(false);
});

test("a rejected key stops the run after one request, and is not quoted", async () => {
  const model = await startModel(
    ({ response }) => void send(response, 401, { error: { message: `Wrong key ${API_KEY}` } }),
  );
  const { ask, signal } = connect(model.url);
  await expect(ask()).rejects.toBeInstanceOf(RunStopped);
  await expect(ask()).rejects.toBe(signal.reason);
  expect(signal.reason.message).toMatch(/rejected the key in OPENAI_API_KEY.*Wrong key \[redacted\]/);
  expect(model.requests).toHaveLength(1);
});

test("a base URL that is no URL stops the run, and a server that needs no key gets a placeholder", async () => {
  await expect(connect("localhost-without-scheme").ask()).rejects.toThrow(/not an http or https URL/);
  const model = await startModel(({ headers }) => headers.authorization);
  expect((await connect(model.url, { key: "" }).ask()).text).toBe("Bearer no-key");
});

test("a request that fails while the endpoint answers others gets 8 tries, even with no other traffic", async () => {
  const model = await startModel(({ prompt, response }) =>
    prompt === "poison" ? void send(response, 500, {}) : "Hi",
  );
  const { ask, signal } = connect(model.url);
  await ask();
  await expect(ask("poison")).rejects.toBeInstanceOf(TrialUnscored);
  expect(model.requests.filter((request) => request.prompt === "poison")).toHaveLength(8);
  expect(signal.aborted).toBe(false);
});

test("an outage that ends costs no request, however many tries it took", async () => {
  let down = 0;
  const model = await startModel(({ prompt, response }) => {
    if (prompt === "later") down++;
    return down > 0 && down <= 8 ? void send(response, 503, {}) : "Hi";
  });
  const { ask } = connect(model.url);
  await ask();
  expect((await ask("later")).text).toBe("Hi");
});

test("an outage that lasts stops the run, and leaves no request unscored", async () => {
  const model = await startModel(({ response }) =>
    model.requests.length > 1 ? void send(response, 503, {}) : "Hi",
  );
  const { ask } = connect(model.url, { limits: { outageSeconds: 1 } });
  await ask();
  const outcomes = await Promise.allSettled([ask(), ask(), ask()]);
  for (const { reason } of outcomes) expect(reason).toBeInstanceOf(RunStopped);
  expect(outcomes[0].reason.message).toMatch(/down for 1 s.*limits.outageSeconds.*HTTP 503/);
});

test("the end of the run ends a request that is waiting for its reply or for its next try", async () => {
  const model = await startModel(
    ({ prompt, response }) => void (prompt === "wait" && send(response, 429, {}, { "retry-after": "600" })),
  );
  const { ask, stop } = connect(model.url);
  const outcomes = Promise.allSettled([ask("wait"), ask("stall")]);
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(2);
  const reason = new RunStopped("Cancelled.");
  stop(reason);
  expect((await outcomes).map((outcome) => outcome.reason)).toEqual([reason, reason]);
});

test("a reply past the size limit fails the trial", async () => {
  const model = await startModel(() => "x".repeat(17 * 2 ** 20));
  await expect(connect(model.url).ask()).rejects.toMatchObject({ source: "model", category: "truncated" });
});

test("an endpoint that has never worked gets under 30 s, unless a request reached it in that time", () => {
  const isUp = (seconds, ...inFlight) => {
    const health = new Health(limitsSchema.parse({}));
    health.asking(0);
    return health.downShare(seconds * 1000, inFlight) < 1;
  };
  expect([isUp(25), isUp(29)]).toEqual([true, false]);
  expect(isUp(100, { startedAt: 2000, sent: true })).toBe(true);
  expect(isUp(29, { startedAt: 2000, sent: false })).toBe(false);
  expect(isUp(100, { startedAt: 29_000, sent: true })).toBe(false);
});

test("a first reply may take longer than an unreachable endpoint is given", async () => {
  const model = await startModel(() => sleep(1500, "Hi"));
  expect((await connect(model.url, { firstContactMs: 700 }).ask()).text).toBe("Hi");
  expect(model.requests).toHaveLength(1);
});

test("a first 429 shows that the endpoint is up, so its wait is kept", async () => {
  const model = await startModel(({ response }) =>
    model.requests.length === 1 ? void send(response, 429, {}, { "retry-after": "1.5" }) : "Hi",
  );
  expect((await connect(model.url, { firstContactMs: 700 }).ask()).text).toBe("Hi");
});

test("an endpoint that takes no connection, only fails, or stays silent for a trial's time has never answered", async () => {
  const closed = createServer().listen(0, "127.0.0.1");
  await once(closed, "listening");
  const closedUrl = `http://127.0.0.1:${closed.address().port}`;
  closed.close();
  const failing = await startModel(({ response }) => void send(response, 503, {}));
  const silent = await startModel(() => {});
  const options = { firstContactMs: 300, limits: { trialSeconds: 1 } };
  await expect(connect(closedUrl, options).ask()).rejects.toThrow(/never answered.*ECONNREFUSED/);
  await expect(connect(failing.url, options).ask()).rejects.toThrow(/never answered.*HTTP 503/);
  await expect(connect(silent.url, options).ask()).rejects.toThrow(/never answered.*no reply for/);
});

test("a TLS handshake that never ends is no connection", async () => {
  const mute = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(mute, "listening");
  onTestFinished(() => void mute.close());
  const { ask } = connect(`https://127.0.0.1:${mute.address().port}`, { firstContactMs: 300 });
  await expect(ask()).rejects.toThrow(/never answered/);
});

test("the silence that counts as a stall follows the slowest reply, doubles, and stays within the trial's time", () => {
  const health = new Health(limitsSchema.parse({}));
  health.rejected(0);
  expect(health.stallMs(0)).toBe(120_000);
  health.answered(0, 100);
  expect([0, 1, 4].map((stalls) => health.stallMs(stalls))).toEqual([15_000, 30_000, 120_000]);
  health.answered(0, 9000);
  expect(health.stallMs(0)).toBe(90_000);
});

/** A minute of 16 workers that wait a second after each 429, on a simulated clock. */
function simulate(admits) {
  const pacer = new Pacer(16);
  const workers = Array.from({ length: 16 }, () => ({ freeAt: 0 }));
  const count = { answered: 0, refused: 0 };
  for (let now = 0; now < 60_000; now++) {
    for (const worker of workers) {
      if (worker.freeAt > now || pacer.take(now) > 0) continue;
      const isIn = admits(now);
      if (isIn) pacer.succeeded(now);
      else pacer.refused(now, now);
      count[isIn ? "answered" : "refused"]++;
      worker.freeAt = now + (isIn ? 20 : 1000);
    }
  }
  return count;
}

test.each(Object.keys(LIMITERS))(
  "a %s of 20 requests a second is used at 85% or more, with few refusals",
  (kind) => {
    const { answered, refused } = simulate(LIMITERS[kind](20));
    expect(answered / 1200).toBeGreaterThanOrEqual(0.85);
    expect(refused / answered).toBeLessThan(0.2);
  },
);

test.each([0.03, 0.2])("429s for a random share of %f cost little more than their own waits", (share) => {
  const random = seeded(7);
  const unpaced = (16 * 60_000 * (1 - share)) / (share * 1000 + (1 - share) * 20);
  expect(simulate(() => random() >= share).answered / unpaced).toBeGreaterThan(0.8);
});

test("a pace that bad luck brought on is dropped once slowing down has not helped", () => {
  const pacer = new Pacer(4);
  const random = seeded(3);
  for (let now = 0; now < 1000; now += 5) pacer.succeeded(now);
  for (let refusal = 0; refusal < 4; refusal++) pacer.refused(1000, 1000);
  expect(pacer.take(1000)).toBeGreaterThan(0);
  let sent = 0;
  for (let now = 1000; now < 21_000; now += 5) {
    if (pacer.take(now) > 0) continue;
    sent++;
    if (random() < 0.2) pacer.refused(now, now);
    else pacer.succeeded(now);
  }
  expect(sent / 4000).toBeGreaterThan(0.6);
});
