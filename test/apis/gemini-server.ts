import { json } from "node:stream/consumers";
import { listen } from "../support/model.ts";
import { send } from "../support/provider.ts";

export const GEMINI_KEY = "AIzaTest0123456789abcdefghijklmnopqrstu";

/**
 * A simulated Gemini API that enforces the documented rules on calls, results and thought signatures. It shares no code
 * with the product. `script` is as for `startProvider`.
 */
export async function startGemini(script) {
  const requests = [];
  const rejected = [];
  const signatures = new Set();
  const url = await listen(async (request, response) => {
    const [, model, method] = /^\/v1beta\/models\/([^:]+):(\w+)/.exec(request.url) ?? [];
    const body = await json(request);
    const reject = (code, message) =>
      send(response, code, { error: { code, message, status: "INVALID_ARGUMENT" } });
    if (request.headers["x-goog-api-key"] !== GEMINI_KEY) return reject(400, "API key not valid.");
    if (!/generateContent/i.test(method)) return send(response, 200, { totalTokens: 1 });
    const tools = (body.tools ?? [])
      .flatMap((entry) => entry.functionDeclarations ?? [])
      .map(({ name }) => name);
    const start = body.contents.findLastIndex(
      ({ role, parts }) => role === "user" && parts.some((part) => "text" in part),
    );
    const problem = toolsProblem(body, tools) ?? historyProblem(body.contents, start, signatures);
    if (problem) return reject(400, rejected[rejected.push(problem) - 1]);

    const parts = body.contents.slice(start).flatMap((content) => content.parts);
    const seen = {
      body,
      model,
      tools,
      instructions: body.systemInstruction?.parts[0].text ?? "",
      prompt: parts[0].text,
      calls: parts.flatMap((part) => part.functionCall?.name ?? []),
      results: parts.flatMap((part) => Object.values(part.functionResponse?.response ?? {})),
    };
    requests.push(seen);
    const given = await script({ ...seen, response });
    if (given === undefined) return;
    const thoughtSignature = Buffer.from(`signature ${signatures.size}`).toString("base64");
    signatures.add(thoughtSignature);
    const said = given.calls
      ? given.calls.map(({ tool, args }, index) => ({
          functionCall: { name: tool, args },
          ...(index === 0 && { thoughtSignature }),
        }))
      : [{ text: given.slice(0, 4) }, { text: given.slice(4) }];
    const all = [{ text: "I can't decide yet.", thought: true }, ...said];
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 20, thoughtsTokenCount: 5 };
    const reply = (some, finishReason) => ({
      candidates: [{ content: { role: "model", parts: some }, finishReason }],
      usageMetadata,
      modelVersion: model,
    });
    if (method === "generateContent") return send(response, 200, reply(all, "STOP"));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const part of all)
      response.write(
        `data: ${JSON.stringify(reply([part], part === all.at(-1) ? "STOP" : undefined))}\r\n\r\n`,
      );
    response.end();
  });
  return { requests, rejected, env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: GEMINI_KEY } };
}

function toolsProblem({ tools: entries = [], toolConfig }, tools) {
  if (entries.some((entry) => Object.keys(entry).length === 0 || entry.functionDeclarations?.length === 0))
    return "tools must have one initialized field.";
  const config = toolConfig?.functionCallingConfig;
  if (config && tools.length === 0) return "Function calling config is set without function_declarations.";
  return config?.allowedFunctionNames?.some((name) => !tools.includes(name))
    ? "allowed_function_names should be a subset of the provided function_declarations names."
    : undefined;
}

function historyProblem(contents, turnStart, signatures) {
  let calls = [];
  for (const [index, { role, parts }] of contents.entries()) {
    if (role === "model") {
      const own = parts.filter((part) => part.functionCall);
      if (index > turnStart && calls.length === 0 && own[0] && !signatures.has(own[0].thoughtSignature))
        return "Function call is missing a thought_signature in functionCall parts.";
      calls.push(...own.map((part) => part.functionCall.name));
      continue;
    }
    const answered = parts.flatMap((part) => part.functionResponse?.name ?? []);
    if (answered.join() !== calls.join())
      return `The responses (${answered}) do not match the function calls (${calls}).`;
    calls = [];
  }
  return undefined;
}
