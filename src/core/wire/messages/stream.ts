import { isRecord, jsonText, parseJson } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../fields.ts";
import type { Assembly, EventKind, StreamEvent } from "../format.ts";

/** `tool_use` is for the agent to run; `server_tool_use` and `mcp_tool_use` are hosted. */
export function isCallBlock(block: Fields): boolean {
  return stringOf(block.type).endsWith("tool_use");
}

export function assembleMessages(): Assembly {
  const blocks = new Map<unknown, { block: Fields; input: string }>();
  let message: Fields = {};
  let failure: Fields | undefined;

  function addDelta(index: unknown, { type: _type, partial_json, citation, ...pieces }: Fields): EventKind {
    const open = blocks.get(index);
    if (!open) return "other";
    open.input += stringOf(partial_json);
    if (citation) open.block.citations = [...listOf(open.block.citations), citation];
    for (const [field, piece] of Object.entries(pieces)) {
      open.block[field] = typeof piece === "string" ? stringOf(open.block[field]) + piece : piece;
    }
    return pieces.text || pieces.thinking ? "text" : "other";
  }

  return {
    add({ event, data }) {
      const fields = fieldsOf(parseJson(data));
      switch (fields.type ?? event) {
        case "message_start":
          message = fieldsOf(fields.message);
          return "other";
        case "content_block_start": {
          const block = fieldsOf(fields.content_block);
          blocks.set(fields.index, { block, input: "" });
          return block.type === "tool_use" ? "call" : "other";
        }
        case "content_block_delta":
          return addDelta(fields.index, fieldsOf(fields.delta));
        case "message_delta": {
          const counted = Object.entries(fieldsOf(fields.usage)).filter(([, count]) => count !== null);
          const usage = { ...fieldsOf(message.usage), ...Object.fromEntries(counted) };
          message = { ...message, ...fieldsOf(fields.delta), usage };
          return "end";
        }
        case "message_stop":
          message = { ...message, stop_reason: message.stop_reason ?? "end_turn" };
          return "end";
        case "error":
          failure = { error: fields.error ?? fields };
          return "end";
        default:
          return "other";
      }
    },
    body() {
      if (failure || !message.stop_reason) return failure;
      const content = [...blocks.values()].map(({ block, input }) => {
        const parsed = parseJson(input);
        return input.trim() ? { ...block, input: isRecord(parsed) ? parsed : input } : block;
      });
      return { ...message, content };
    },
  };
}

export function messagesStream(reply: Fields): StreamEvent[] {
  const { stop_reason, stop_sequence = null, usage } = reply;
  const events: Fields[] = [
    { type: "message_start", message: { ...reply, content: [], stop_reason: null, stop_sequence: null } },
    ...listOf(reply.content).flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason, stop_sequence }, usage: usage ?? { output_tokens: 0 } },
    { type: "message_stop" },
  ];
  return events.map((fields) => ({ event: stringOf(fields.type), data: jsonText(fields) }));
}

function blockEvents(block: Fields, index: number): Fields[] {
  const around = (empty: Fields, deltas: Fields[]) => [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  if (block.type === "text") return around({ text: "" }, [{ type: "text_delta", text: block.text }]);
  if (block.type === "thinking") {
    return around({ thinking: "", signature: "" }, [
      { type: "thinking_delta", thinking: block.thinking },
      { type: "signature_delta", signature: block.signature ?? "" },
    ]);
  }
  if (!isCallBlock(block)) return around({}, []);
  return around({ input: {} }, [{ type: "input_json_delta", partial_json: jsonText(block.input ?? {}) }]);
}
