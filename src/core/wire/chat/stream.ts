import { isRecord, jsonText, parseJson } from "../../domain/json.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf, without } from "../fields.ts";
import { finishIn, isClean } from "../finish-reason.ts";
import type { Assembly, EventKind, StreamEvent } from "../format.ts";

const DONE = "[DONE]";

interface PartialCall {
  index: unknown;
  id: string;
  name: string;
  arguments: string;
  /** Such as Gemini's thought signature. */
  extra: Fields;
}

interface PartialChoice {
  message: Fields;
  calls: PartialCall[];
  /** The fields that say how it ended. */
  ending?: Fields;
}

export function assembleChat(): Assembly {
  const choices = new Map<number, PartialChoice>();
  let envelope: Fields = {};
  let failure: Fields | undefined;
  let done = false;

  function addChoice({ index, delta, ...others }: Fields): void {
    const key = countOf(index) ?? 0;
    const choice: PartialChoice = choices.get(key) ?? { message: { content: null }, calls: [] };
    choices.set(key, choice);
    const { tool_calls, role: _role, ...parts } = fieldsOf(delta);
    for (const [field, part] of Object.entries(parts)) {
      const piece = field === "content" && Array.isArray(part) ? textOf(part) : part;
      choice.message[field] = joined(choice.message[field], piece);
    }
    for (const part of listOf(tool_calls)) addCallPart(choice.calls, part);
    // A closing `stop` does not undo a reason that came before it.
    if (others.finish_reason && isClean(finishIn({ choices: [choice.ending] })))
      choice.ending = without(others, ["logprobs", "message"]);
  }

  return {
    add({ event, data }) {
      if (data.trim() === DONE) {
        done = true;
        return "end";
      }
      const chunk = fieldsOf(parseJson(data));
      const parts = listOf(chunk.choices);
      const isBareError = event === "error" || chunk.object === "error";
      const error = chunk.error || parts[0]?.error || (isBareError && (parseJson(data) ?? data));
      if (error) {
        failure = { error, choices: parts };
        return "end";
      }
      envelope = { ...envelope, ...chunk, usage: chunk.usage ?? envelope.usage };
      envelope.model ||= undefined;
      parts.forEach(addChoice);
      return parts.length === 0 && chunk.usage ? "usage" : kindOf(parts);
    },
    body() {
      if (failure) return failure;
      if (!done && !choices.get(0)?.ending) return undefined;
      const whole = [...choices]
        .sort(([a], [b]) => a - b)
        .map(([index, choice]) => wholeChoice(index, choice));
      return { ...envelope, object: "chat.completion", choices: whole };
    },
  };
}

function kindOf(parts: Fields[]): EventKind {
  const deltas = parts.map((part) => fieldsOf(part.delta));
  if (deltas.some((delta) => listOf(delta.tool_calls).length > 0)) return "call";
  if (parts.some((part) => part.finish_reason)) return "end";
  const speaks = (delta: Fields) =>
    textOf(delta.content) || delta.refusal || delta.reasoning_content || delta.reasoning;
  return deltas.some(speaks) ? "text" : "other";
}

function joined(sofar: unknown, piece: unknown): unknown {
  if (typeof sofar === "string" && typeof piece === "string") return sofar + piece;
  if (Array.isArray(sofar) && Array.isArray(piece)) return [...sofar, ...piece];
  return piece ?? sofar;
}

/** Some servers give every call the same index, or none, so a new id or a new name also opens a call. */
function addCallPart(calls: PartialCall[], part: Fields): void {
  const { index, id: givenId, function: given, ...extra } = part;
  const id = stringOf(givenId);
  const name = stringOf(fieldsOf(given).name);
  const args = fieldsOf(given).arguments;
  const piece = isRecord(args) ? jsonText(args) : stringOf(args);
  const atIndex = calls.filter((call) => index === undefined || call.index === index);
  let call = atIndex.findLast((known) => id && known.id === id) ?? atIndex.at(-1);
  if (!call || opensAnother(call, id, name, piece)) {
    call = { index, id, name: "", arguments: "", extra: {} };
    calls.push(call);
  }
  call.id ||= id;
  if (name !== call.name) call.name += name;
  call.arguments += piece;
  call.extra = { ...extra, ...call.extra };
}

function opensAnother(open: PartialCall, id: string, name: string, piece: string): boolean {
  if (!name || !open.name) return false;
  if (id && open.id && id !== open.id) return true;
  const bareRepeat = name === open.name && !piece.trim() && id !== "";
  return !bareRepeat && isRecord(parseJson(open.arguments));
}

function wholeChoice(index: number, { message, calls, ending }: PartialChoice): Fields {
  const tool_calls = calls.map(({ id, name, arguments: args, extra }) => ({
    ...extra,
    id,
    type: "function",
    function: { name, arguments: args },
  }));
  return {
    index,
    message: { role: "assistant", ...message, ...(calls.length > 0 && { tool_calls }) },
    finish_reason: null,
    ...ending,
  };
}

export function chatStream(reply: Fields, request: Fields): StreamEvent[] {
  const envelope = { ...without(reply, ["choices", "usage"]), object: "chat.completion.chunk" };
  const chunks: Fields[] = listOf(reply.choices).flatMap(({ index = 0, message, finish_reason }) => {
    const { tool_calls, ...spoken } = fieldsOf(message);
    const calls = listOf(tool_calls).map((call, place) => ({ tool_calls: [{ ...call, index: place }] }));
    return [
      ...[spoken, ...calls].map((delta) => ({ choices: [{ index, delta, finish_reason: null }] })),
      { choices: [{ index, delta: {}, finish_reason: finish_reason ?? "stop" }] },
    ];
  });
  if (reply.usage && fieldsOf(request.stream_options).include_usage) {
    chunks.push({ choices: [], usage: reply.usage });
  }
  return [...chunks.map((chunk) => ({ data: jsonText({ ...envelope, ...chunk }) })), { data: DONE }];
}
