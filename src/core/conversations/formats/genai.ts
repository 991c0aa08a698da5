// OpenTelemetry's conventions for generative AI, and the two older forms that instrumentations still write.
import { type Fields, fieldsOf, listOf, stringOf } from "../../wire/fields.ts";
import type { Part } from "../conversation.ts";
import type { Convention } from "./convention.ts";
import { messageParts } from "./openai.ts";
import { attached, called, contentText, decoded, idOf, returned, said, toolSpecs } from "./parts.ts";
import { type Span, type SpanEvent, unflattened } from "./spans.ts";

export const genAi: Convention = {
  kindOf(span) {
    const attributes = withDetails(span);
    const operation = stringOf(attributes["gen_ai.operation.name"] ?? attributes["llm.request.type"]);
    if (operation === "execute_tool" || (!operation && attributes["gen_ai.tool.name"])) return "tool";
    if (/^invoke_/.test(operation)) return "agent";
    if (operation) return /chat|completion|generate|responses?$/.test(operation) ? "model" : undefined;
    const isRequest =
      Object.keys(attributes).some((key) => /^gen_ai\.(input\.|prompt|request\.model)/.test(key)) ||
      span.events.some(({ name }) => name.startsWith("gen_ai."));
    return isRequest ? "model" : undefined;
  },

  exchange(span) {
    const attributes = withDetails(span);
    const instructions = contentText(attributes["gen_ai.system_instructions"]);
    const messages = (current: string, older: string) =>
      listOf(decoded(attributes[current] ?? unflattened(attributes, older)));
    const events = span.events.flatMap(eventMessage);
    const input = [
      messages("gen_ai.input.messages", "gen_ai.prompt"),
      events.filter(({ isChoice }) => !isChoice),
    ].find(({ length }) => length > 0);
    const output = [
      messages("gen_ai.output.messages", "gen_ai.completion"),
      events.filter(({ isChoice }) => isChoice),
    ].find(({ length }) => length > 0);
    // Each output message of a model is one of its choices, but some instrumentations split a reply among them.
    const choices = (output ?? []).map((message) => partsOf({ role: "assistant", ...message }));
    const areAlternatives = Number(attributes["gen_ai.request.choice.count"]) > 1;
    return {
      input: [...said("system", instructions), ...(input ?? []).flatMap(partsOf)],
      output: choices.slice(0, areAlternatives ? 1 : undefined).flat(),
      tools: toolSpecs(
        attributes["gen_ai.tool.definitions"] ?? unflattened(attributes, "llm.request.functions"),
      ),
    };
  },

  call({ attributes, name }) {
    const result = attributes["gen_ai.tool.call.result"];
    return {
      id: idOf(attributes["gen_ai.tool.call.id"]),
      tool: stringOf(attributes["gen_ai.tool.name"]) || name.replace(/^execute_tool /, ""),
      args: decoded(attributes["gen_ai.tool.call.arguments"]),
      result: result === undefined ? undefined : contentText(result),
      error: attributes["error.type"] !== undefined,
    };
  },

  contentFix:
    "Record again with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=span_only and " +
    "OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental. If the content goes to log events, give their file too.",
};

/** The content may be on an event in place of the span. */
function withDetails({ attributes, events }: Span): Fields {
  const details = events.filter(({ name }) =>
    /^gen_ai\.(client\.inference\.operation\.details|content\.)/.test(name),
  );
  return details.length === 0
    ? attributes
    : Object.assign({}, ...details.map((event) => event.attributes), attributes);
}

/** Up to version 1.36 of the conventions, each message was an event. */
function eventMessage({ name, attributes, body }: SpanEvent): Fields[] {
  const fields = fieldsOf(decoded(body ?? attributes["gen_ai.event.content"] ?? attributes));
  if (name === "gen_ai.choice") return [{ ...fields, ...fieldsOf(decoded(fields.message)), isChoice: true }];
  const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1];
  return role ? [{ role, tool_call_id: fields.id, ...fields }] : [];
}

function partsOf(message: Fields): Part[] {
  const { role, parts } = message;
  if (!Array.isArray(parts)) return messageParts({ ...message, content: blocksIn(message.content) });
  return listOf(parts).flatMap((part): Part[] => {
    const text = stringOf(part.content ?? part.text);
    switch (part.type) {
      case "text":
        return role === "tool" ? returned(message.tool_call_id, message.name, text) : said(role, text);
      case "refusal":
        return [{ type: "refusal", text }];
      case "tool_call":
        return called(part.id, part.name, part.arguments);
      case "tool_call_response":
        return returned(part.id, part.name, part.response ?? part.result, part.is_error);
      default:
        return /blob|uri|url|file|binary|image|audio/.test(stringOf(part.type)) ? attached(role) : [];
    }
  });
}

/** A flattened message holds its list of blocks as JSON. */
function blocksIn(content: unknown): unknown {
  const blocks = decoded(content);
  return /^((in|out)put_)?(text|image|tool_use|tool_result|thinking)/.test(stringOf(listOf(blocks)[0]?.type))
    ? blocks
    : content;
}
