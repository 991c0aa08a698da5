import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { send } from "../support/provider.ts";
import { connect } from "../support/upstreams.ts";

const BOUND =
  "messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.";

/** Signs each thinking block with all that came before it, and checks that, as Claude does. `turns` are its calls. */
async function startClaude(turns) {
  const statuses = [];
  const url = await listen(async (request, response) => {
    const { tools, messages } = await json(request);
    const plain = messages.map(({ content }) =>
      typeof content === "string" ? [{ type: "text", text: content }] : content,
    );
    const signatureAt = (index) =>
      createHash("sha256")
        .update(
          JSON.stringify([tools, plain.slice(0, index)], (key, value) =>
            key === "cache_control" ? undefined : value,
          ),
        )
        .digest("hex");
    const isStale = plain.some((blocks, index) =>
      blocks.some(({ signature }) => signature && signature !== signatureAt(index)),
    );
    statuses.push(isStale ? 400 : 200);
    if (isStale) return send(response, 400, { error: { type: "invalid_request_error", message: BOUND } });
    const turn = statuses.filter((status) => status === 200).length - 1;
    const calls = (turns[turn] ?? []).map((input, index) => ({
      type: "tool_use",
      id: `t${turn}${index}`,
      name: "refund",
      input,
    }));
    const thinking = { type: "thinking", thinking: "", signature: signatureAt(plain.length) };
    const content = [thinking, ...(calls.length > 0 ? calls : [{ type: "text", text: "Done." }])];
    send(response, 200, { content, stop_reason: calls.length > 0 ? "tool_use" : "end_turn" });
  });
  return { url, statuses };
}

async function runAgent(claude, task, eachRound = "") {
  const command = script(`
    const tools = [{ name: "refund", input_schema: { type: "object", properties: { id: {} } } }];
    const messages = [user];
    for (;;) {
      const init = { method: "POST", headers: { "x-api-key": env.ANTHROPIC_API_KEY }, body: JSON.stringify({ model: "m", tools, messages }) };
      const { content } = await (await fetch(env.ANTHROPIC_BASE_URL + "/v1/messages", init)).json();
      const results = content.filter((block) => block.id).map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "ok" }));
      if (results.length === 0) { console.log(content[1].text); break; }
      messages.push({ role: "assistant", content }, { role: "user", content: results });
      ${eachRound}
    }`);
  return (await startOwnAgent({ ANTHROPIC_BASE_URL: claude.url }, { agent: { command } })).trial(task);
}

test("thinking that a renamed field has made stale is dropped, at the cost of one rejected request", async () => {
  const claude = await startClaude([[{ id: 1 }], [{ order: 1 }], [{ order: 2 }]]);
  const trial = await runAgent(claude, {
    faults: [{ tool: "refund", fault: "renamed-field", field: "id", to: "order" }],
  });
  expect([trial.error, trial.answer]).toEqual([undefined, "Done."]);
  expect(claude.statuses).toEqual([200, 400, 200, 200, 200]);
});

test("an agent that makes its own thinking stale gets the rejection", async () => {
  const trial = await runAgent(await startClaude([[{ id: 1 }]]), {}, `tools[0].description = "New";`);
  expect(trial.error).toMatchObject({ source: "harness", category: "rejected-request" });
});

test("the built-in loop drops stale thinking too", async () => {
  const claude = await startClaude([[{ id: 1 }]]);
  const conversation = connect(claude.url, { api: "messages" }).converse();
  const { calls } = await conversation.next([{ name: "refund" }]);
  conversation.addResult({ ...calls[0], text: "Renamed." });
  expect((await conversation.next([{ name: "refund", description: "New" }])).text).toBe("Done.");
  expect(claude.statuses).toEqual([200, 400, 200]);
});
