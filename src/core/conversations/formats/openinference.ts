// OpenInference's conventions, which flatten each message into many attributes.
import { isRecord } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../../wire/fields.ts";
import type { Part } from "../conversation.ts";
import type { Convention } from "./convention.ts";
import { messageParts, requestParts, responseParts } from "./openai.ts";
import { called, contentText, decoded, idOf, returned, said, toolSpecs } from "./parts.ts";
import { type Span, unflattened } from "./spans.ts";

const KINDS = new Map<string, "model" | "agent" | "tool">([
  ["LLM", "model"],
  ["AGENT", "agent"],
  ["CHAIN", "agent"],
  ["TOOL", "tool"],
]);

/** What an instrumentation writes in place of content that it was told to hide. */
const HIDDEN = "__REDACTED__";

export const openInference: Convention = {
  kindOf: (span) => KINDS.get(stringOf(attribute(span, "openinference.span.kind")).toUpperCase()),

  exchange(span) {
    const [given, answer] = [attribute(span, "input.value"), attribute(span, "output.value")];
    const request = fieldsOf(decoded(given));
    const flattened = (name: string) =>
      listOf(attribute(span, name)).flatMap(({ message }) => partsOf(fieldsOf(message)));
    const isModel = this.kindOf(span) === "model";
    const plain = (role: string, value: unknown) => (isModel ? [] : said(role, stringOf(value)));
    const definitions = listOf(attribute(span, "llm.tools")).map(({ tool }) => definitionOf(fieldsOf(tool)));
    const settings = fieldsOf(decoded(attribute(span, "llm.invocation_parameters")));
    return {
      input: fullest(
        flattened("llm.input_messages"),
        requestParts(request),
        isRecord(decoded(given)) ? [] : plain("user", given),
      ),
      output: fullest(flattened("llm.output_messages"), responseParts(answer), plain("assistant", answer)),
      tools: toolSpecs(definitions.length > 0 ? definitions : (settings.tools ?? request.tools)),
    };
  },

  call(span) {
    const result = attribute(span, "output.value");
    return {
      id: idOf(attribute(span, "tool.id") ?? attribute(span, "tool_call.id")),
      tool: stringOf(attribute(span, "tool.name")) || span.name,
      args: decoded(attribute(span, "input.value")),
      result: result === undefined ? undefined : contentText(result),
    };
  },

  contentFix:
    "Record again without the OPENINFERENCE_HIDE_* variables, and without `hide_*` in the TraceConfig.",
};

function attribute({ attributes }: Span, name: string): unknown {
  const value = attributes[name] ?? undefined;
  const whole = typeof value === "string" ? value : unflattened(attributes, name);
  return whole === HIDDEN ? undefined : whole;
}

/**
 * The SDK keeps only 128 attributes of a span by default, which cuts a long list of messages. The raw request and
 * response are then more complete.
 */
function fullest(flattened: Part[], raw: Part[], plain: Part[]): Part[] {
  const size = (parts: Part[]) => parts.filter(({ type }) => type !== "instructions").length;
  if (size(raw) === 0) return size(flattened) > 0 ? flattened : plain;
  if (size(raw) < size(flattened)) return flattened;
  return [
    ...flattened.filter(({ type }) => type === "instructions"),
    ...raw.filter(({ type }) => type !== "instructions"),
  ];
}

/** `json_schema` is the provider's whole definition, or only the schema of the parameters. */
function definitionOf({ json_schema, ...named }: Fields): unknown {
  const schema = fieldsOf(decoded(json_schema));
  return schema.type === "object" ? { ...named, parameters: schema } : { ...schema, ...named };
}

function partsOf(message: Fields): Part[] {
  const { role, tool_call_id, name } = message;
  const items = listOf(message.contents);
  const blocks = items.map(({ message_content }) => fieldsOf(message_content));
  // The text may be given both whole and among the contents.
  const whole = blocks.some(({ text }) => text !== undefined)
    ? []
    : [{ type: "text", text: message.content }];
  const content = [...whole, ...blocks].filter(
    ({ type, text }) => text !== HIDDEN && type !== "tool_use" && (type !== "text" || text !== undefined),
  );
  if (tool_call_id || role === "tool" || role === "function")
    return content.length > 0 ? returned(tool_call_id, name, content) : [];
  // A call may be listed both among the contents and under `tool_calls`.
  const calls = listOf(message.tool_calls ?? items).map(({ tool_call }) => fieldsOf(tool_call));
  return [
    ...messageParts({ role, content }),
    ...calls.flatMap((call) =>
      called(call.id, fieldsOf(call.function).name, fieldsOf(call.function).arguments),
    ),
    ...called(undefined, message.function_call_name, message.function_call_arguments_json),
  ];
}
