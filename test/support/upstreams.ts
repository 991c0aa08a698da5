import { setMaxListeners } from "node:events";
import { onTestFinished } from "vitest";
import { limitsSchema } from "../../src/core/domain/config.ts";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { startConversation } from "../../src/engine/model/conversation.ts";
import { Upstreams } from "../../src/engine/model/upstreams.ts";
import { TrialClock } from "../../src/engine/process/clock.ts";
import { API_KEY } from "./model.ts";

/** A run's model clients, closed when the test ends. */
export function startUpstreams(limits = {}, concurrency = 8, firstContactMs = undefined) {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const stop = (reason) => controller.abort(reason);
  const upstreams = new Upstreams({
    limits: limitsSchema.parse(limits),
    concurrency,
    firstContactMs,
    signal,
    stop,
  });
  onTestFinished(() => upstreams.close());
  return { upstreams, signal, stop };
}

/** Conversations with the endpoint at `url`. `ask` holds one of a single message. */
export function connect(url, { limits = {}, concurrency, firstContactMs, key = API_KEY, ...options } = {}) {
  const run = startUpstreams(limits, concurrency, firstContactMs);
  const endpoint = { url, key, keyEnv: "OPENAI_API_KEY" };
  function converse(prompt = "Hello", own = {}) {
    const conversation = startConversation(run.upstreams, {
      sender: "head",
      endpoint,
      format: FORMATS[own.api ?? options.api ?? "chat"],
      model: "m",
      ...options,
      ...own,
    });
    const clock = new TrialClock(limits.trialSeconds ?? 120, run.signal);
    onTestFinished(() => clock.stop());
    conversation.addUser(prompt);
    const next = async (tools = [], output) => (await conversation.ask({ tools, clock, output })).reply;
    return { ...conversation, clock, next };
  }
  return { ...run, converse, ask: (prompt, tools) => converse(prompt).next(tools) };
}
