import type { ModelReply, ProposedCall } from "../../domain/exchange.ts";
import { isRecord, jsonText, parseJson } from "../../domain/json.ts";
import type { Usage } from "../../domain/trajectory.ts";
import { argumentsText } from "../calls.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf } from "../fields.ts";
import { finishIn, isClean, withFinish } from "../finish-reason.ts";
import type { CallResult, WireFormat } from "../format.ts";
import { thinkingSignature } from "./conversation.ts";
import { assembleConverse, blocksOf, converseStream, withBlocks } from "./stream.ts";
import { converseTools } from "./tools.ts";

const ROUTE = /\/model\/(.+)\/converse(?:-stream)?(?=$|\?)/;

/** Amazon Bedrock's Converse. */
export const converse: WireFormat = {
  api: "converse",
  provider: "bedrock",
  serves: (path) => ROUTE.test(path),
  urlFor: (baseUrl, model) => `${baseUrl}/model/${encodeURIComponent(model)}/converse`,
  baseOf: (url) => url.slice(0, ROUTE.exec(url)?.index),
  // A model's id or ARN has colons and slashes, which are the only characters in it that need escaping.
  modelOf: (_, path) => (ROUTE.exec(path)?.[1] ?? "").replace(/%3A/gi, ":").replace(/%2F/gi, "/"),
  keyHeaders: (key) => ({ authorization: `Bearer ${key}` }),
  ...converseTools,
  contentFields: ["messages", "system", "toolConfig"],
  partsField: "content",
  pairsBy: "id",
  framing: "aws-event-stream",

  request({ parameters, instructions, items, output }) {
    const jsonSchema = output && { name: output.name, schema: jsonText(output.schema) };
    const textFormat = { type: "json_schema", structure: { jsonSchema } };
    return {
      ...converse.withItems({ ...parameters }, items),
      ...(instructions && { system: [{ text: instructions }] }),
      ...(output && { outputConfig: { ...fieldsOf(parameters?.outputConfig), textFormat } }),
    };
  },
  instructionsOf: (request) => textOf(request.system, "\n\n"),

  userItem: (text) => ({ role: "user", content: [{ text }] }),
  itemsOf: (request) => listOf(request.messages),
  withItems: (request, items) => ({ ...request, messages: alternating(items) }),
  isModelItem: (item) => item.role === "assistant",
  callsIn,
  resultsIn: (item) => listOf(item.content).flatMap(resultIn),
  rewriteResults(item, rewrite) {
    const content = listOf(item.content).map((block) => {
      const [text] = resultIn(block).map(rewrite);
      return text === undefined
        ? block
        : { toolResult: { ...fieldsOf(block.toolResult), content: contentOf(text) } };
    });
    return converse.resultsIn(item).length > 0 ? { ...item, content } : item;
  },
  thinkingSignature,
  resultItems(results) {
    const content = results.map(({ id, text }) => ({
      toolResult: { toolUseId: id, content: contentOf(text) },
    }));
    return content.length > 0 ? [{ role: "user", content }] : [];
  },

  readReply,
  scriptedReply({ id, text, call }) {
    const content = [call ? { toolUse: { toolUseId: id, name: call.tool, input: call.args } } : { text }];
    return {
      output: { message: { role: "assistant", content } },
      stopReason: call ? "tool_use" : "end_turn",
      usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 },
    };
  },

  withCalls(reply, calls) {
    let next = 0;
    const content = blocksOf(reply).flatMap((block) => {
      if (!block.toolUse) return [block];
      const call = calls[next++];
      const input = call && fieldsOf(parseJson(call.arguments));
      return call ? [{ toolUse: { ...fieldsOf(block.toolUse), toolUseId: call.id, input } }] : [];
    });
    return withBlocks(reply, content);
  },
  replay(reply) {
    // The API rejects blank text, even where the model wrote it.
    const content = blocksOf(reply).filter(({ text }) => text === undefined || stringOf(text).trim());
    return content.length > 0 ? [{ role: "assistant", content }] : [];
  },

  assemble: assembleConverse,
  streamOf: converseStream,
};

/** The roles must alternate, so messages of the same role in a row are joined. */
function alternating(items: Fields[]): Fields[] {
  const merged: Fields[] = [];
  for (const item of items) {
    const last = merged.at(-1);
    if (last && last.role === item.role) last.content = [...listOf(last.content), ...listOf(item.content)];
    else merged.push({ ...item });
  }
  return merged;
}

/** A result's `status` is left out, since only some models accept it. */
function contentOf(text: string): Fields[] {
  return [{ text: text.trim() ? text : JSON.stringify(text) }];
}

function callsIn(item: Fields): ProposedCall[] {
  return listOf(item.content).flatMap(({ toolUse }) => {
    if (!isRecord(toolUse)) return [];
    const call = {
      id: stringOf(toolUse.toolUseId),
      tool: stringOf(toolUse.name),
      arguments: argumentsText(toolUse.input),
    };
    return toolUse.type === "server_tool_use" ? { ...call, hosted: true } : call;
  });
}

function resultIn({ toolResult }: Fields): CallResult[] {
  if (!isRecord(toolResult)) return [];
  const texts = listOf(toolResult.content).map(({ text, json }) =>
    json === undefined ? stringOf(text) : jsonText(json),
  );
  return [
    { id: stringOf(toolResult.toolUseId), text: texts.join("\n"), isError: toolResult.status === "error" },
  ];
}

function readReply(body: Fields): ModelReply | undefined {
  const finish = finishIn(body);
  if (body.error || finish.kind === "failed" || (!body.output && isClean(finish))) return undefined;
  const content = blocksOf(body);
  const text = textOf(content);
  const refusal = finish.kind === "filtered" ? text : undefined;
  return withFinish(
    { text, calls: callsIn({ content }), refusal, usage: readUsage(fieldsOf(body.usage)) },
    finish,
  );
}

/** Here `inputTokens` leaves out what was read from the cache or written to it. */
function readUsage(usage: Fields): Usage | undefined {
  const fresh = countOf(usage.inputTokens);
  const output = countOf(usage.outputTokens);
  if (fresh === undefined || output === undefined) return undefined;
  const cachedInput = countOf(usage.cacheReadInputTokens);
  return {
    input: fresh + (countOf(usage.cacheWriteInputTokens) ?? 0) + (cachedInput ?? 0),
    output,
    cachedInput,
    cacheWrite: countOf(usage.cacheWriteInputTokens) || undefined,
  };
}
