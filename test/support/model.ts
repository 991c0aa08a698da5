import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const API_KEY = "sk-test-0123456789abcdefghij";

/** An HTTP server on loopback that closes when the test ends. Returns its URL. */
export async function listen(handler) {
  // On a busy machine, the usual 5 s can run out just as a client reuses its connection.
  const server = createServer({ keepAliveTimeout: 120_000 }, handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export function call(tool, args = {}) {
  return { calls: [{ tool, args }] };
}

/**
 * A scripted model behind Chat Completions and Responses. `script` gets `{ instructions, prompt, messages,
 * tools, results, body, headers, response }`, where `prompt` is the last user message and `results` are the
 * tool results since then. It returns text, `{ calls }`, or nothing after writing to `response` itself.
 */
export async function startModel(script) {
  const requests = [];
  let nextId = 0;
  const url = await listen(async (request, response) => {
    const body = await json(request);
    const chat = request.url.endsWith("/chat/completions");
    const seen = { ...readRequest(body), api: chat ? "chat" : "responses", body, headers: request.headers };
    requests.push(seen);
    const reply = await script({ ...seen, response });
    if (reply === undefined) return;
    const text = typeof reply === "string" ? reply : reply.text;
    const calls = (reply.calls ?? []).map(({ tool, args }) => ({
      id: `call_${nextId++}`,
      name: tool,
      arguments: typeof args === "string" ? args : JSON.stringify(args ?? {}),
    }));
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify((chat ? chatReply : responsesReply)(body.model, text, calls)));
  });
  return { url: `${url}/v1`, requests, env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: API_KEY } };
}

function readRequest(body) {
  const items =
    typeof body.input === "string" ? [{ role: "user", content: body.input }] : (body.messages ?? body.input);
  const textOf = (content) => (Array.isArray(content) ? content.map((part) => part.text).join("") : content);
  const lastUser = items.findLastIndex((item) => item.role === "user");
  return {
    instructions:
      body.instructions ?? textOf(items.find((item) => /system|developer/.test(item.role))?.content) ?? "",
    prompt: textOf(items[lastUser].content),
    messages: items.filter((item) => item.role === "user").map((item) => textOf(item.content)),
    tools: (body.tools ?? []).map((tool) => (tool.function ?? tool).name),
    results: items
      .slice(lastUser)
      .filter((item) => item.role === "tool" || item.type === "function_call_output")
      .map((item) => textOf(item.content ?? item.output)),
  };
}

function chatReply(model, text, calls) {
  const toolCalls = calls.map(({ id, ...rest }) => ({ id, type: "function", function: rest }));
  const message = {
    role: "assistant",
    content: text ?? null,
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  };
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 0,
    model,
    choices: [{ index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  };
}

function responsesReply(model, text, calls) {
  const content = [{ type: "output_text", text, annotations: [] }];
  return {
    id: "resp_1",
    object: "response",
    model,
    status: "completed",
    output: [
      ...(text === undefined
        ? []
        : [{ type: "message", id: "msg_1", role: "assistant", status: "completed", content }]),
      ...calls.map(({ id, ...rest }) => ({ type: "function_call", id: `fc_${id}`, call_id: id, ...rest })),
    ],
    usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120 },
  };
}
