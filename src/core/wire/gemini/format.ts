import type { ModelReply, ProposedCall } from "../../domain/exchange.ts";
import { isRecord, jsonText, parseJson } from "../../domain/json.ts";
import type { Usage } from "../../domain/trajectory.ts";
import { argumentsText } from "../calls.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf } from "../fields.ts";
import { finishIn, withFinish } from "../finish-reason.ts";
import type { CallResult, WireFormat } from "../format.ts";
import { withResultsTogether } from "../turns.ts";
import { fieldIn, keyIn } from "./spelling.ts";
import { assembleGemini, geminiStream, partsOf, withParts } from "./stream.ts";
import { geminiTools } from "./tools.ts";

const ROUTE = /\/(?:models|tunedModels)\/([^/:]+):(?:generateContent|streamGenerateContent)(?=$|\?)/;

/** Google's Gemini API. */
export const gemini: WireFormat = {
  api: "gemini",
  provider: "gemini",
  serves: (path) => ROUTE.test(path),
  urlFor: (baseUrl, model) =>
    `${baseUrl}${/\/v1\w*(\/|$)/.test(baseUrl) ? "" : "/v1beta"}/models/${model.replace(/^models\//, "")}:generateContent`,
  baseOf: (url) => url.slice(0, ROUTE.exec(url)?.index),
  modelOf: (_, path) => ROUTE.exec(path)?.[1] ?? "",
  keyHeaders: (key) => ({ "x-goog-api-key": key }),
  ...geminiTools,
  contentFields: [
    "contents",
    "systemInstruction",
    "system_instruction",
    "tools",
    "toolConfig",
    "tool_config",
  ],
  partsField: "parts",
  pairsBy: "tool",
  framing: "server-sent-events",

  request: ({ parameters, instructions, items, output }) => ({
    ...gemini.withItems({ ...parameters }, items),
    ...(instructions && { systemInstruction: { parts: [{ text: instructions }] } }),
    ...(output && {
      generationConfig: {
        ...fieldsOf(parameters?.generationConfig),
        responseMimeType: "application/json",
        responseJsonSchema: output.schema,
      },
    }),
  }),
  instructionsOf: (request) => textOf([fieldsOf(fieldIn(request, "systemInstruction")).parts].flat(), "\n\n"),

  userItem: (text) => ({ role: "user", parts: [{ text }] }),
  itemsOf: (request) => listOf(request.contents),
  withItems: (request, items) => ({
    ...request,
    contents: withResultsTogether(items, gemini).map(inOrderOfCalls),
  }),
  isModelItem: (item) => item.role === "model",
  callsIn,
  resultsIn: (item) => listOf(item.parts).flatMap(resultIn),
  rewriteResults(item, rewrite) {
    const parts = listOf(item.parts).map((part) => {
      const [text] = resultIn(part).map(rewrite);
      const key = keyIn(part, "functionResponse");
      return text === undefined
        ? part
        : { ...part, [key]: { ...fieldsOf(part[key]), response: { output: text } } };
    });
    return gemini.resultsIn(item).length > 0 ? { ...item, parts } : item;
  },
  resultItems(results) {
    const parts = results.map(({ id, tool, text, isError }) => ({
      functionResponse: {
        ...(id && { id }),
        name: tool,
        response: isError ? { error: text } : { output: text },
      },
    }));
    return parts.length > 0 ? [{ role: "user", parts }] : [];
  },

  readReply,
  scriptedReply({ text, call }) {
    const parts = [call ? { functionCall: { name: call.tool, args: call.args } } : { text }];
    return { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] };
  },

  withCalls(reply, calls) {
    let next = 0;
    const given = partsOf(reply);
    const parts = given.flatMap((part) => {
      if (!part.functionCall) return [part];
      const call = calls[next++];
      const args = call && fieldsOf(parseJson(call.arguments));
      return args ? [{ ...part, functionCall: { ...fieldsOf(part.functionCall), args } }] : [];
    });
    // Of parallel calls only the first is signed, and the API rejects a later request whose first call is not.
    const { thoughtSignature } = given.find((part) => part.functionCall) ?? {};
    const first = parts.find((part) => part.functionCall);
    return withParts(
      reply,
      parts.map((part) => (part === first && thoughtSignature ? { thoughtSignature, ...part } : part)),
    );
  },
  replay: (reply) => (partsOf(reply).length > 0 ? [{ role: "model", parts: partsOf(reply) }] : []),

  assemble: assembleGemini,
  streamOf: geminiStream,
};

function callsIn(item: Fields): ProposedCall[] {
  return listOf(item.parts).flatMap((part) => {
    const call = fieldIn(part, "functionCall");
    return isRecord(call)
      ? { id: stringOf(call.id), tool: stringOf(call.name), arguments: argumentsText(call.args) }
      : [];
  });
}

/** A result must be an object, so clients wrap any other value in one, under one of these keys. */
const WRAPPERS = ["output", "result", "content", "error"];

function resultIn(part: Fields): CallResult[] {
  const given = fieldIn(part, "functionResponse");
  if (!isRecord(given)) return [];
  const response = fieldsOf(given.response);
  const [key = "", ...others] = Object.keys(response);
  const value = others.length === 0 && WRAPPERS.includes(key) ? response[key] : response;
  const text = typeof value === "string" ? value : jsonText(value);
  return [{ id: stringOf(given.id), tool: stringOf(given.name), text, isError: Boolean(response.error) }];
}

/** Results without ids are matched to calls by their order, which differs once passgate has answered some of them. */
function inOrderOfCalls(item: Fields, index: number, items: Fields[]): Fields {
  const parts = listOf(item.parts);
  const calls = callsIn(items[index - 1] ?? {});
  if (calls.length < 2 || calls.length !== gemini.resultsIn(item).length) return item;
  const ordered = calls.flatMap(({ tool }) => {
    const position = parts.findIndex((part) => resultIn(part)[0]?.tool === tool);
    return position < 0 ? [] : parts.splice(position, 1);
  });
  return { ...item, parts: [...ordered, ...parts] };
}

function readReply(body: Fields): ModelReply | undefined {
  const finish = finishIn(body);
  if (body.error || finish.kind === "failed") return undefined;
  if (listOf(body.candidates).length === 0 && finish.kind !== "filtered") return undefined;
  const parts = partsOf(body);
  const reply = {
    text: textOf(parts),
    calls: callsIn({ parts }),
    model: stringOf(body.modelVersion) || undefined,
    usage: readUsage(fieldsOf(body.usageMetadata)),
  };
  return withFinish(reply, finish);
}

/** Here the count of the reply's tokens leaves out the thoughts, which are billed as output. */
function readUsage(usage: Fields): Usage | undefined {
  const prompt = countOf(usage.promptTokenCount);
  if (prompt === undefined) return undefined;
  const reasoning = countOf(usage.thoughtsTokenCount);
  return {
    input: prompt + (countOf(usage.toolUsePromptTokenCount) ?? 0),
    output: (countOf(usage.candidatesTokenCount) ?? 0) + (reasoning ?? 0),
    cachedInput: countOf(usage.cachedContentTokenCount),
    reasoning,
  };
}
