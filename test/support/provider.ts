import { text as readText } from "node:stream/consumers";
import { API_KEY, listen } from "./model.ts";
import { eventText, WRITERS } from "./provider-replies.ts";

export const ANTHROPIC_KEY = "sk-ant-test-9876543210zyxwvuts";

/**
 * A simulated provider of Chat Completions, Responses and Messages, streamed and not. Like the real ones, it
 * rejects a conversation whose calls and results do not pair up, and an empty or contradictory list of tools.
 * It shares no code with the product's wire formats.
 *
 * `script` gets `{ api, instructions, prompt, tools, calls, results, body, headers, response }`, where `calls` and
 * `results` are those since the last user message. It returns text or `{ text, calls }`, or nothing after writing
 * to `response` itself. `other` serves the remaining routes.
 */
export async function startProvider(script, other = (_request, response) => send(response, 404, {})) {
  const requests = [];
  const rejected = [];
  const stored = new Map();
  let count = 0;
  const url = await listen(async (request, response) => {
    const api = /^\/v1\/(chat|responses|messages)(\/completions)?(\?|$)/.exec(request.url)?.[1];
    if (!api) return other(request, response);
    const body = JSON.parse(await readText(request));
    const key = request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
    if (key !== (api === "messages" ? ANTHROPIC_KEY : API_KEY)) {
      return send(response, 401, { error: { code: "invalid_api_key", message: "Incorrect API key." } });
    }
    const history = [...(stored.get(body.previous_response_id) ?? []), ...READERS[api](body, stored)];
    const tools = (body.tools ?? []).map((tool) => (tool.function ?? tool).name ?? tool.type);
    const problem = historyProblem(history) ?? toolsProblem(body, tools) ?? orderProblem(api, body);
    if (problem) {
      rejected.push(problem);
      return send(response, 400, { error: { type: "invalid_request_error", message: problem } });
    }
    const turn = history.slice(history.findLastIndex((entry) => "user" in entry));
    const seen = {
      api,
      body,
      headers: request.headers,
      history,
      tools,
      instructions:
        textOf(body.instructions ?? body.system) || history.find((entry) => entry.system)?.system || "",
      prompt: turn[0].user,
      calls: turn.filter((entry) => entry.tool),
      results: turn.filter((entry) => "result" in entry).map((entry) => entry.result),
    };
    requests.push(seen);
    const given = await script({ ...seen, response });
    if (given === undefined) return;
    const reply = { id: ++count, model: body.model, text: typeof given === "string" ? given : given.text };
    reply.calls = (given.calls ?? []).map(({ tool, args = {}, id }, index) => ({
      id: id ?? `call_${count}_${index}`,
      tool,
      args: typeof args === "string" ? args : JSON.stringify(args),
    }));
    const { whole, events } = WRITERS[api](reply, body);
    if (api === "responses") {
      stored.set(whole.id, [...history, ...READERS.responses({ input: whole.output })]);
      for (const item of whole.output) stored.set(item.id, item);
    }
    if (!body.stream) return send(response, 200, whole);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      await given.beforeEvent?.(event, response);
      if (!response.destroyed && !response.writableEnded) response.write(eventText(event));
    }
    response.end();
  });
  const env = {
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: API_KEY,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: ANTHROPIC_KEY,
  };
  return { url, env, requests, rejected };
}

export function send(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function textOf(content) {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
}

function spoken({ role, content }) {
  const text = textOf(content);
  return text ? [{ [role === "developer" ? "system" : role]: text }] : [];
}

const READERS = {
  chat: (body) =>
    body.messages.flatMap((message) => {
      if (message.role === "tool") return [{ id: message.tool_call_id, result: textOf(message.content) }];
      const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        tool: call.name,
        args: call.arguments,
      }));
      return [...spoken(message), ...calls];
    }),
  responses: ({ input }, stored) =>
    (typeof input === "string" ? [{ role: "user", content: input }] : input)
      .map((item) => (item.type === "item_reference" ? stored.get(item.id) : item))
      .flatMap((item) => {
        if (item.type === "function_call")
          return [{ id: item.call_id, tool: item.name, args: item.arguments }];
        if (item.type === "function_call_output") return [{ id: item.call_id, result: textOf(item.output) }];
        return item.role ? spoken(item) : [];
      }),
  messages: (body) =>
    body.messages.flatMap(({ role, content }) =>
      (typeof content === "string" ? [{ text: content }] : content).flatMap((block) => {
        if (block.type === "tool_use")
          return [{ id: block.id, tool: block.name, args: JSON.stringify(block.input) }];
        if (block.type === "tool_result") return [{ id: block.tool_use_id, result: textOf(block.content) }];
        return spoken({ role, content: block.text });
      }),
    ),
};

function historyProblem(history) {
  const open = [];
  let answering = false;
  for (const entry of history) {
    if ("result" in entry) {
      if (!open.includes(entry.id)) return `No call has the id ${entry.id}.`;
      open.splice(open.indexOf(entry.id), 1);
      answering = open.length > 0;
    } else if (answering || (open.length > 0 && !entry.tool)) break;
    else if (entry.tool) open.push(entry.id);
  }
  return open.length > 0 ? `The call ${open[0]} has no result.` : undefined;
}

function toolsProblem(body, tools) {
  if (body.messages && body.tools?.length === 0) return "tools must not be empty.";
  if (!body.tools && (body.tool_choice || "parallel_tool_calls" in body)) return "tool_choice needs tools.";
  const forced = (body.tool_choice?.function ?? body.tool_choice)?.name;
  if (forced && !tools.includes(forced)) return `tool_choice names ${forced}, which is not in tools.`;
  const invalid = tools.find((name) => !/^[\w-]{1,64}$/.test(name));
  return invalid && `${invalid} is no valid name.`;
}

function orderProblem(api, { messages }) {
  if (api !== "messages") return undefined;
  const holdsResults = (message) => message?.content[0]?.type === "tool_result";
  const split = messages.some((message, index) => holdsResults(message) && holdsResults(messages[index + 1]));
  return split ? "All results must be in the message after their calls." : undefined;
}
