import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { RunStopped, TrialUnscored } from "../../src/core/domain/errors.ts";
import { startModel } from "../support/model.ts";
import { send } from "../support/provider.ts";
import { connect } from "../support/upstreams.ts";

const OWN_FAULT = { source: "harness", category: "rejected-request" };
const reject = (response, message = "Tenant allowance gone.", status = 400) =>
  void send(response, status, { error: { message } });

/** An endpoint that gives these statuses in turn, and then the last for good. */
async function giving(statuses, options) {
  const model = await startModel(({ response }) => {
    const status = statuses[model.requests.length - 1] ?? statuses.at(-1);
    return status === 200 ? "Hi" : reject(response, undefined, status);
  });
  return withSides(model, options);
}

function withSides(model, options) {
  const run = connect(model.url, options);
  const as = (sender) => (prompt) => run.converse(prompt, { sender, model: `${sender}-model` }).next();
  const prompts = () => model.requests.map((request) => request.prompt);
  return { ...run, base: as("base"), head: as("head"), prompts, requests: model.requests };
}

test("when the last answered request is rejected too, twice, the run stops", async () => {
  const { head, prompts, signal } = await giving([200, 400]);
  await head("good");
  await expect(head("next")).rejects.toBeInstanceOf(RunStopped);
  expect(prompts()).toEqual(["good", "next", "good", "good"]);
  expect(signal.reason.message).toMatch(/spending limit of the key in OPENAI_API_KEY.*Tenant allowance gone/);
});

test("a request that alone is rejected fails, is not sent again, and costs fewer checks the second time", async () => {
  const model = await startModel(({ prompt, response }) => (prompt === "bad" ? reject(response) : "Hi"));
  const { head, prompts } = withSides(model);
  await head("good");
  await expect(head("bad")).rejects.toMatchObject(OWN_FAULT);
  await expect(head("bad")).rejects.toMatchObject(OWN_FAULT);
  expect(prompts()).toEqual(["good", "bad", "good", "good", "bad", "good"]);
});

test("a cap on one side's model stops the run, although the other side was answered last", async () => {
  let capped = false;
  const model = await startModel(({ body, response }) =>
    capped && body.model === "head-model" ? reject(response) : "Hi",
  );
  const { base, head } = withSides(model);
  await head();
  capped = true;
  await base();
  await expect(head()).rejects.toBeInstanceOf(RunStopped);
});

test.each([
  ["the first check", [200, 400, 200, 400]],
  ["the second check", [200, 400, 400, 200, 400]],
])("a cap that lets %s through still stops the run", async (_which, statuses) => {
  const { head } = await giving(statuses);
  await head();
  await expect(head()).rejects.toBeInstanceOf(RunStopped);
});

test("a rejection that the check meets only once has passed, and the request is sent again", async () => {
  const { head, prompts } = await giving([200, 400, 400, 200]);
  await head("good");
  expect((await head("next")).text).toBe("Hi");
  expect(prompts()).toEqual(["good", "next", "good", "good", "next"]);
});

test("a check that meets a transient error or a rate limit is tried again", async () => {
  const capped = await giving([200, 400, 503, 429, 400]);
  await capped.head();
  await expect(capped.head()).rejects.toThrow(/known to be valid/);
  const healthy = await giving([200, 400, 503, 429, 200]);
  await healthy.head();
  await expect(healthy.head()).rejects.toMatchObject(OWN_FAULT);
});

test("a check that gets no answer leaves the rejected request unscored", async () => {
  const model = await startModel(({ prompt, response }) => {
    if (prompt === "bad") return reject(response);
    const isCheck = prompt === "good" && model.requests.length > 1;
    return isCheck ? void send(response, 429, {}, { "retry-after": "600" }) : "Hi";
  });
  const { base, head } = withSides(model, { limits: { outageSeconds: 1 } });
  await head("good");
  let outcome;
  head("bad").catch((error) => (outcome = error));
  while (!outcome) await sleep(50, await base("other"));
  expect(outcome).toBeInstanceOf(TrialUnscored);
});

test("32 requests that meet the cap at once share two checks", async () => {
  const model = await startModel(async ({ prompt, response }) => {
    if (model.requests.length === 1) return "Hi";
    while (prompt === "next" && model.requests.length < 33) await sleep(5);
    return reject(response);
  });
  const { head, prompts } = withSides(model, { concurrency: 32 });
  await head("good");
  const outcomes = await Promise.allSettled(Array.from({ length: 32 }, () => head("next")));
  for (const { reason } of outcomes) expect(reason).toBeInstanceOf(RunStopped);
  expect(prompts().filter((prompt) => prompt === "good")).toHaveLength(3);
});

test("a side with no answered request goes by the other's, even one that is still under way", async () => {
  const model = await startModel(async ({ response }) => {
    if (model.requests.length > 1) return reject(response);
    await expect.poll(() => model.requests.length).toBe(2);
    return sleep(50, "Hi");
  });
  const { base, head, requests } = withSides(model);
  const answered = base();
  await expect.poll(() => requests.length).toBe(1);
  await expect(head()).rejects.toBeInstanceOf(RunStopped);
  await answered;
});

test("a retired model fails each of its side's requests, at the cost of two checks in all", async () => {
  const model = await startModel(({ body, response }) =>
    body.model === "base-model" ? reject(response, "It is gone.", 404) : "Hi",
  );
  const { base, head, prompts } = withSides(model);
  await expect(base("old")).rejects.toMatchObject(OWN_FAULT);
  await head("new");
  for (let trial = 0; trial < 3; trial++) await expect(base("old")).rejects.toMatchObject(OWN_FAULT);
  expect(prompts()).toEqual(["old", "new", "old", "new", "new", "old", "old"]);
});

test("sides that are both rejected from the start stop the run, unless the model is gone or a minimal request is answered", async () => {
  const secondSideOf = async ({ base, head }) => {
    await expect(base("task")).rejects.toMatchObject(OWN_FAULT);
    return head("task").catch((error) => error);
  };
  expect(await secondSideOf(await giving([400]))).toBeInstanceOf(RunStopped);
  expect(await secondSideOf(await giving([404]))).toMatchObject(OWN_FAULT);
  expect(await secondSideOf(await giving([400, 400, 200]))).toMatchObject(OWN_FAULT);
});

test("a request with a hosted tool is never sent again: a minimal one stands in for it", async () => {
  const options = { api: "responses", parameters: { tools: [{ type: "mcp", server_label: "shop" }] } };
  const { head, requests } = await giving([200, 400], options);
  await head();
  await expect(head()).rejects.toBeInstanceOf(RunStopped);
  expect(requests.map(({ body }) => "tools" in body)).toEqual([true, true, false, false]);
});

test("a minimal request that is rejected for a reason of its own stops nothing", async () => {
  const model = await startModel(({ prompt, body, response }) => {
    if (!body.tools) return reject(response, "This model needs the search tool.");
    return prompt === "bad" ? reject(response, "Too long.") : "Hi";
  });
  const { head } = withSides(model, { api: "responses", parameters: { tools: [{ type: "web_search" }] } });
  await head();
  await expect(head("bad")).rejects.toMatchObject(OWN_FAULT);
});
