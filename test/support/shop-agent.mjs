// An agent with its own loop, for the gateway's tests. AGENT_OPTIONS says which API it speaks and how.
// It logs each tool that really runs to `ran` in state.json. With PORT as its argument it is a web service.
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

const {
  api = "chat",
  stream = false,
  stateful = false,
  extra = {},
  only,
  results = {},
} = JSON.parse(process.env.AGENT_OPTIONS ?? "{}");
const statePath = `${process.env.PASSGATE_DIR}/state.json`;
const schema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
const tools = (only ?? ["get_order", "refund", "search"]).map((name) => ({
  name,
  description: `The ${name} tool.`,
}));
const system = "You help customers of a shop.";

function run(name, args) {
  if (!tools.some((tool) => tool.name === name)) return `Error: no tool ${name}`;
  if (typeof args.id !== "string") return "Error: id must be text";
  const state = JSON.parse(readFileSync(statePath, "utf8"));
  writeFileSync(statePath, JSON.stringify({ ...state, ran: [...(state.ran ?? []), `${name} ${args.id}`] }));
  return results[name] ?? `${name} ${args.id} done`;
}

async function openai() {
  const { OpenAI } = await import("openai/client");
  return new OpenAI({ maxRetries: 0 });
}

const STEPS = {
  async chat(history) {
    const { completions } = (await openai()).chat;
    const body = {
      model: "shop-model",
      messages: [{ role: "system", content: system }, ...history],
      tools: tools.map((tool) => ({ type: "function", function: { ...tool, parameters: schema } })),
      ...extra,
    };
    const { choices } = await (stream
      ? completions.stream(body).finalChatCompletion()
      : completions.create(body));
    const { message } = choices[0];
    const results = (message.tool_calls ?? []).map(({ id, function: call }) => ({
      role: "tool",
      tool_call_id: id,
      content: run(call.name, JSON.parse(call.arguments)),
    }));
    history.push(message, ...results);
    return results.length > 0 ? undefined : message.content;
  },

  async responses(history) {
    const { responses } = await openai();
    const body = {
      model: "shop-model",
      instructions: system,
      input: [...history],
      previous_response_id: history.previous,
      tools: tools.map((tool) => ({ type: "function", ...tool, parameters: schema, strict: false })),
      ...extra,
    };
    const reply = await (stream ? responses.stream(body).finalResponse() : responses.create(body));
    const results = reply.output
      .filter((item) => item.type === "function_call")
      .map((call) => ({
        type: "function_call_output",
        call_id: call.call_id,
        output: run(call.name, JSON.parse(call.arguments)),
      }));
    if (stateful) Object.assign(history, { length: 0, previous: reply.id });
    else history.push(...reply.output);
    history.push(...results);
    return results.length > 0 ? undefined : reply.output_text;
  },

  async messages(history) {
    const response = await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": process.env.ANTHROPIC_API_KEY, "content-type": "application/json" },
      body: JSON.stringify({
        model: "shop-model",
        max_tokens: 500,
        system,
        stream,
        messages: history,
        tools: tools.map((tool) => ({ ...tool, input_schema: schema })),
        ...extra,
      }),
    });
    if (!response.ok) throw new Error(await response.text());
    const content = stream ? blocksIn(await response.text()) : (await response.json()).content;
    const results = content
      .filter((block) => block.type === "tool_use")
      .map(({ id, name, input }) => ({ type: "tool_result", tool_use_id: id, content: run(name, input) }));
    history.push({ role: "assistant", content });
    if (results.length === 0) return content.map((block) => block.text).join("");
    history.push({ role: "user", content: results });
  },
};

function blocksIn(text) {
  const blocks = [];
  for (const [, data] of text.matchAll(/^data: (.*)$/gm)) {
    const { index, content_block, delta } = JSON.parse(data);
    if (content_block) blocks[index] = { ...content_block, json: "" };
    if (delta?.text) blocks[index].text += delta.text;
    if (delta?.partial_json) blocks[index].json += delta.partial_json;
  }
  return blocks.map(({ json, ...block }) => (json ? { ...block, input: JSON.parse(json) } : block));
}

async function answer() {
  const history = JSON.parse(readFileSync(`${process.env.PASSGATE_DIR}/messages.json`, "utf8"));
  for (;;) {
    const text = await STEPS[api](history);
    if (text !== undefined) return text;
  }
}

const [port] = process.argv.slice(2);
if (port) {
  createServer(async (request, response) => {
    if (request.url === "/health") return response.end();
    const prompt = await readText(request);
    console.error(`${process.pid} got: ${prompt}`);
    if (prompt === "die") process.exit(7);
    if (prompt === "write")
      writeFileSync(`${process.env.PASSGATE_DIR}/note.txt`, `database ${process.env.DATABASE}`);
    response.end(await answer().catch((error) => `Sorry: ${error.message}`));
  }).listen(port, "127.0.0.1");
} else console.log(await answer());
