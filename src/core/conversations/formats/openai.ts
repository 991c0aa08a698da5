// OpenAI's `{ messages, tools }`. Logs in this form also hold the Responses API's items and Anthropic's blocks.
import { isRecord } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../../wire/fields.ts";
import type { Entry, Found, Part } from "../conversation.ts";
import { turnsOf } from "../turns.ts";
import { attached, called, decoded, returned, said, toolSpecs } from "./parts.ts";

/** A log may keep the request beside its response, and a batch file keeps it under `body`. */
function requestIn(value: unknown): Fields | undefined {
  const { request, body } = fieldsOf(value);
  return [value, request, body]
    .map((each) => fieldsOf(decoded(each)))
    .find((each) => Array.isArray(messagesIn(each)));
}

function messagesIn({ messages, input }: Fields): unknown {
  return decoded(messages ?? input);
}

export function isChat(value: unknown): boolean {
  return requestIn(value) !== undefined;
}

export function readChats(entries: readonly Entry[]): Found {
  const conversations = entries.map(({ origin, value }) => {
    const request = requestIn(value) ?? {};
    const parts = [...requestParts(request), ...responseParts(fieldsOf(value).response ?? value)];
    return { origin, turns: turnsOf(parts), tools: toolSpecs(request.tools ?? request.functions) };
  });
  return { conversations, skipped: [] };
}

export function requestParts(request: Fields): Part[] {
  const messages = messagesIn(request);
  return typeof request.input === "string" && !Array.isArray(messages)
    ? said("user", request.input)
    : listOf(messages).flatMap(messageParts);
}

export function responseParts(response: unknown): Part[] {
  const body = fieldsOf(decoded(response));
  const [choice] = listOf(body.choices);
  const messages = choice ? [choice.message] : body.role ? [body] : body.output;
  return listOf(messages).flatMap((message) => messageParts({ role: "assistant", ...message }));
}

export function messageParts(message: Fields): Part[] {
  const { role, content, type } = message;
  if (type === "function_call") return called(message.call_id, message.name, message.arguments);
  if (type === "function_call_output") return returned(message.call_id, undefined, message.output);
  if (role === "tool" || role === "function") {
    const failed = message.is_error === true || message.status === "error";
    return returned(message.tool_call_id, message.name, content, failed);
  }
  const blocks = Array.isArray(content) ? content : [content];
  const calls = [...listOf(decoded(message.tool_calls)), ...listOf([message.function_call])];
  return [
    ...blocks.flatMap((block) => (isRecord(block) ? blockParts(role, block) : said(role, stringOf(block)))),
    ...refusal(message.refusal),
    ...calls.flatMap((call) => {
      const { name, arguments: written, args } = { ...call, ...fieldsOf(call.function) };
      return called(call.id, name, written ?? args);
    }),
  ];
}

function blockParts(role: unknown, block: Fields): Part[] {
  const type = stringOf(block.type);
  if (type === "tool_use") return called(block.id, block.name, block.input);
  if (type === "tool_result") return returned(block.tool_use_id, undefined, block.content, block.is_error);
  if (type === "refusal") return refusal(block.refusal);
  if (/image|audio|video|file|document/.test(type)) return attached(role);
  return /thinking|reasoning/.test(type) ? [] : said(role, stringOf(block.text));
}

function refusal(text: unknown): Part[] {
  return stringOf(text) ? [{ type: "refusal", text: stringOf(text) }] : [];
}
