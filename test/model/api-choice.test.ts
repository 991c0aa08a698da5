import { expect, onTestFinished, test } from "vitest";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { ApiChoice } from "../../src/engine/model/api-choice.ts";
import { TrialClock } from "../../src/engine/process/clock.ts";
import { API_KEY } from "../support/model.ts";
import { send, startProvider } from "../support/provider.ts";
import { startUpstreams } from "../support/upstreams.ts";

const message = "Function tools with reasoning_effort are not supported for new in /v1/chat/completions.";
const parameters = { max_completion_tokens: 50, reasoning_effort: "low", user: "u" };

async function start(model, named) {
  const { env, requests } = await startProvider(({ api, body, prompt, response }) =>
    api === "chat" && body.model === "new" ? void send(response, 400, { error: { message } }) : prompt,
  );
  const { upstreams, signal } = startUpstreams();
  const endpoint = { url: env.OPENAI_BASE_URL, key: API_KEY, keyEnv: "OPENAI_API_KEY" };
  const choice = new ApiChoice(
    upstreams,
    { sender: "head", endpoint, format: FORMATS.chat, model, parameters },
    named,
  );
  const clock = new TrialClock(60, signal);
  onTestFinished(() => clock.stop());
  async function ask(text) {
    const conversation = choice.startConversation();
    conversation.addUser(text);
    return (await conversation.ask({ tools: [{ name: "refund" }], clock })).reply.text;
  }
  return { ask, choice, requests };
}

test("a model that takes tools only on Responses gets them there, with its parameters renamed", async () => {
  const { ask, choice, requests } = await start("new");
  expect([...(await Promise.all([ask("a"), ask("b")])), await ask("c")]).toEqual(["a", "b", "c"]);
  expect([choice.api, requests.filter(({ api }) => api === "chat").length]).toEqual(["responses", 2]);
  expect(requests.at(-1).body).toMatchObject({
    max_output_tokens: 50,
    reasoning: { effort: "low" },
    user: "u",
  });
  expect(requests.at(-1).body).not.toHaveProperty("reasoning_effort");
});

test("a model that works on Chat Completions stays there", async () => {
  const { ask, requests } = await start("old");
  await ask("a");
  expect(requests).toMatchObject([{ api: "chat", body: parameters }]);
});

test("an API that the config names is kept, and the rejection names the fix", async () => {
  await expect((await start("new", "chat")).ask("a")).rejects.toThrow(/Set `api: responses`/);
});
