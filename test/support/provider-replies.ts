// A reply in each API, whole and as the events of a stream.

export function eventText(event) {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function pieces(text) {
  return text?.match(/.{1,7}/gsu) ?? [];
}

export const WRITERS = {
  chat({ id, model, text, calls }, body) {
    const envelope = { id: `chatcmpl-${id}`, created: 1, model };
    const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
    const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
    const written = calls.map((call) => ({
      id: call.id,
      type: "function",
      function: { name: call.tool, arguments: call.args },
    }));
    const message = {
      role: "assistant",
      content: text ?? null,
      ...(calls.length > 0 && { tool_calls: written }),
    };
    const deltas = [
      { role: "assistant", content: "" },
      ...pieces(text).map((content) => ({ content })),
      ...written.flatMap((call, index) => [
        { tool_calls: [{ ...call, index, function: { name: call.function.name, arguments: "" } }] },
        ...pieces(call.function.arguments).map((part) => ({
          tool_calls: [{ index, function: { arguments: part } }],
        })),
      ]),
    ];
    const chunks = [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      ...(body.stream_options?.include_usage ? [{ choices: [], usage }] : []),
    ];
    return {
      whole: {
        ...envelope,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      },
      events: [
        ...chunks.map((chunk) => ({ ...envelope, object: "chat.completion.chunk", ...chunk })),
        "[DONE]",
      ],
    };
  },

  responses({ id, model, text, calls }) {
    const part = { type: "output_text", text, annotations: [] };
    const output = [
      ...(text === undefined
        ? []
        : [{ type: "message", id: `msg_${id}`, role: "assistant", status: "completed", content: [part] }]),
      ...calls.map((call, index) => ({
        type: "function_call",
        id: `fc_${id}_${index}`,
        call_id: call.id,
        name: call.tool,
        arguments: call.args,
        status: "completed",
      })),
    ];
    const usage = {
      input_tokens: 100,
      output_tokens: 20,
      total_tokens: 120,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens_details: { reasoning_tokens: 0 },
    };
    const whole = {
      id: `resp_${id}`,
      object: "response",
      created_at: 1,
      model,
      status: "completed",
      output,
      usage,
    };
    const itemEvents = (item, output_index) => {
      const at = { item_id: item.id, output_index, content_index: 0 };
      const inner =
        item.type === "message"
          ? [
              { type: "response.content_part.added", ...at, part: { ...part, text: "" } },
              ...pieces(text).map((delta) => ({ type: "response.output_text.delta", ...at, delta })),
              { type: "response.content_part.done", ...at, part },
            ]
          : pieces(item.arguments).map((delta) => ({
              type: "response.function_call_arguments.delta",
              ...at,
              delta,
            }));
      const empty = item.type === "message" ? { content: [] } : { arguments: "" };
      return [
        {
          type: "response.output_item.added",
          output_index,
          item: { ...item, ...empty, status: "in_progress" },
        },
        ...inner,
        { type: "response.output_item.done", output_index, item },
      ];
    };
    const events = [
      { type: "response.created", response: { ...whole, status: "in_progress", output: [], usage: null } },
      ...output.flatMap(itemEvents),
      { type: "response.completed", response: whole },
    ];
    return { whole, events: events.map((event, sequence_number) => ({ ...event, sequence_number })) };
  },

  messages({ id, model, text, calls }) {
    const content = [
      ...(text === undefined ? [] : [{ type: "text", text }]),
      ...calls.map((call) => ({
        type: "tool_use",
        id: call.id,
        name: call.tool,
        input: JSON.parse(call.args),
      })),
    ];
    const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
    const usage = { input_tokens: 100, output_tokens: 20 };
    const whole = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model,
      content,
      stop_reason,
      stop_sequence: null,
      usage,
    };
    const blockEvents = (block, index) => {
      const deltas =
        block.type === "text"
          ? pieces(block.text).map((part) => ({ type: "text_delta", text: part }))
          : pieces(JSON.stringify(block.input)).map((partial_json) => ({
              type: "input_json_delta",
              partial_json,
            }));
      const content_block = { ...block, ...(block.type === "text" ? { text: "" } : { input: {} }) };
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    };
    const events = [
      {
        type: "message_start",
        message: { ...whole, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      { type: "ping" },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 20 } },
      { type: "message_stop" },
    ];
    return { whole, events };
  },
};
