import { jsonText, parseJson } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../fields.ts";
import type { Assembly, StreamEvent } from "../format.ts";

const ENDINGS = ["response.completed", "response.incomplete", "response.failed"];
const SPOKEN = /^response\.(output_text|refusal|reasoning\w*)\.delta$/;

export function isCallItem(item: Fields): boolean {
  return stringOf(item.type).endsWith("_call");
}

export function assembleResponses(): Assembly {
  const items: Fields[] = [];
  let body: Fields | undefined;
  return {
    add({ event, data }) {
      const fields = fieldsOf(parseJson(data));
      const type = stringOf(fields.type ?? event);
      const item = fieldsOf(fields.item);
      if (type === "response.output_item.done") items.push(item);
      if (type === "error" || fields.error) {
        body = { error: fields.error ?? fields };
        return "end";
      }
      if (ENDINGS.includes(type)) {
        const response: Fields = { status: type.replace("response.", ""), ...fieldsOf(fields.response) };
        if (body?.error && !response.error) return "end";
        // Some servers leave the items out of the last event.
        body = listOf(response.output).length > 0 ? response : { ...response, output: items };
        return "end";
      }
      if (item.type === "function_call" || (isCallItem(item) && item.call_id)) return "call";
      if (type.startsWith("response.function_call_arguments")) return "call";
      return SPOKEN.test(type) ? "text" : "other";
    },
    body: () => body,
  };
}

export function responsesStream(reply: Fields): StreamEvent[] {
  const opening = { ...reply, status: "in_progress", output: [], usage: null };
  const events: Fields[] = [
    { type: "response.created", response: opening },
    { type: "response.in_progress", response: opening },
    ...listOf(reply.output).flatMap(itemEvents),
    { type: reply.status === "incomplete" ? "response.incomplete" : "response.completed", response: reply },
  ];
  return events.map((fields, sequence_number) => ({
    event: stringOf(fields.type),
    data: jsonText({ ...fields, sequence_number }),
  }));
}

function itemEvents(item: Fields, output_index: number): Fields[] {
  const place = { item_id: item.id, output_index };
  const around = (empty: Fields, events: Fields[]) => [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
    ...events.map((fields) => ({ ...fields, ...place })),
    { type: "response.output_item.done", output_index, item },
  ];
  if (item.type === "message") {
    return around({ status: "in_progress", content: [] }, listOf(item.content).flatMap(partEvents));
  }
  if (item.type !== "function_call") return around({}, []);
  return around({ status: "in_progress", arguments: "" }, [
    { type: "response.function_call_arguments.delta", delta: item.arguments },
    { type: "response.function_call_arguments.done", name: item.name, arguments: item.arguments },
  ]);
}

function partEvents(part: Fields, content_index: number): Fields[] {
  const [kind, field] = part.type === "refusal" ? ["refusal", "refusal"] : ["output_text", "text"];
  return [
    { type: "response.content_part.added", content_index, part: { ...part, [field]: "" } },
    { type: `response.${kind}.delta`, content_index, delta: part[field], logprobs: [] },
    { type: `response.${kind}.done`, content_index, [field]: part[field], logprobs: [] },
    { type: "response.content_part.done", content_index, part },
  ];
}
