import { isRecord, jsonText, parseJson } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../fields.ts";
import type { Assembly, EventKind, StreamEvent } from "../format.ts";

export function blocksOf(reply: Fields): Fields[] {
  return listOf(fieldsOf(fieldsOf(reply.output).message).content);
}

export function withBlocks(reply: Fields, content: Fields[]): Fields {
  return { ...reply, output: { message: { role: "assistant", content } } };
}

/** The statuses that the API gives these errors when they do not come inside a stream. */
const STATUSES: Record<string, number> = { throttlingException: 429, validationException: 400 };

interface OpenBlock {
  start: Fields;
  text: string;
  input: string;
  reasoning?: Fields;
}

export function assembleConverse(): Assembly {
  const blocks = new Map<unknown, OpenBlock>();
  let reply: Fields = {};
  let failure: Fields | undefined;

  function blockAt(index: unknown): OpenBlock {
    const block = blocks.get(index) ?? { start: {}, text: "", input: "" };
    blocks.set(index, block);
    return block;
  }

  function addDelta(block: OpenBlock, { text, toolUse, reasoningContent }: Fields): EventKind {
    block.text += stringOf(text);
    block.input += stringOf(fieldsOf(toolUse).input);
    for (const [field, piece] of Object.entries(fieldsOf(reasoningContent)))
      block.reasoning = { ...block.reasoning, [field]: stringOf(block.reasoning?.[field]) + stringOf(piece) };
    return text || reasoningContent ? "text" : "other";
  }

  return {
    add({ event = "", data }) {
      // Each event is padded, in the field `p`.
      const { p: _, ...fields } = fieldsOf(parseJson(data));
      if (event === "contentBlockDelta")
        return addDelta(blockAt(fields.contentBlockIndex), fieldsOf(fields.delta));
      if (event === "contentBlockStart") {
        blockAt(fields.contentBlockIndex).start = fieldsOf(fields.start);
        return fieldsOf(fields.start).toolUse ? "call" : "other";
      }
      if (event.endsWith("Exception"))
        failure = { error: { type: event, code: STATUSES[event], message: fields.message } };
      else if (event === "messageStop" || event === "metadata") reply = { ...reply, ...fields };
      else return "other";
      return "end";
    },
    body: () =>
      failure ?? (reply.stopReason ? withBlocks(reply, [...blocks.values()].flatMap(closed)) : undefined),
  };
}

function closed({ start, text, input, reasoning }: OpenBlock): Fields[] {
  if (start.toolUse) {
    const parsed = input.trim() ? parseJson(input) : {};
    return [{ toolUse: { ...fieldsOf(start.toolUse), input: isRecord(parsed) ? parsed : input } }];
  }
  if (reasoning)
    return [
      {
        reasoningContent: reasoning.redactedContent
          ? reasoning
          : { reasoningText: { text: "", ...reasoning } },
      },
    ];
  return text ? [{ text }] : [];
}

export function converseStream(reply: Fields): StreamEvent[] {
  const { output: _, stopReason, additionalModelResponseFields, ...metadata } = reply;
  const events: [string, Fields][] = [
    ["messageStart", { role: "assistant" }],
    ...blocksOf(reply).flatMap(blockEvents),
    ["messageStop", { stopReason, additionalModelResponseFields }],
    ["metadata", metadata],
  ];
  return events.map(([event, fields]) => ({ event, data: jsonText(fields) }));
}

function blockEvents(
  { text, toolUse, reasoningContent }: Fields,
  contentBlockIndex: number,
): [string, Fields][] {
  const { input, ...call } = fieldsOf(toolUse);
  const { reasoningText, ...redacted } = fieldsOf(reasoningContent);
  const deltas = [
    ...(text === undefined ? [] : [{ text }]),
    ...(toolUse ? [{ toolUse: { input: jsonText(input ?? {}) } }] : []),
    ...Object.entries({ ...fieldsOf(reasoningText), ...redacted }).map(([field, piece]) => ({
      reasoningContent: { [field]: piece },
    })),
  ];
  const event = (name: string, fields: Fields = {}): [string, Fields] => [
    name,
    { contentBlockIndex, ...fields },
  ];
  return [
    ...(toolUse ? [event("contentBlockStart", { start: { toolUse: call } })] : []),
    ...deltas.map((delta) => event("contentBlockDelta", { delta })),
    event("contentBlockStop"),
  ];
}
