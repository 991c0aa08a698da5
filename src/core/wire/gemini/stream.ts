import { jsonText, parseJson } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../fields.ts";
import type { Assembly, StreamEvent } from "../format.ts";

export function partsOf(reply: Fields): Fields[] {
  return listOf(fieldsOf(listOf(reply.candidates)[0]?.content).parts);
}

export function withParts(reply: Fields, parts: Fields[]): Fields {
  const [candidate, ...others] = listOf(reply.candidates);
  return candidate
    ? { ...reply, candidates: [{ ...candidate, content: { role: "model", parts } }, ...others] }
    : reply;
}

/** A part with a signature must go back exactly as it came, so it is never joined to another. */
const isPlainText = (part: Fields | undefined) => typeof part?.text === "string" && !part.thoughtSignature;

/** Each event is a whole response, with the parts that are new. */
export function assembleGemini(): Assembly {
  const parts: Fields[] = [];
  let reply: Fields = {};
  let candidate: Fields | undefined;
  return {
    add({ data }) {
      const chunk = fieldsOf(parseJson(data));
      const fresh = partsOf(chunk);
      const [given] = listOf(chunk.candidates);
      reply = { ...reply, ...chunk };
      if (given) candidate = { ...candidate, ...given };
      for (const part of fresh) {
        const last = parts.at(-1);
        if (last && isPlainText(last) && isPlainText(part) && last.thought === part.thought)
          last.text = stringOf(last.text) + stringOf(part.text);
        else parts.push({ ...part });
      }
      if (fresh.some((part) => part.functionCall)) return "call";
      if (chunk.error || given?.finishReason) return "end";
      return fresh.some((part) => part.text) ? "text" : "other";
    },
    body() {
      if (reply.error) return { error: reply.error };
      if (candidate?.finishReason) return withParts({ ...reply, candidates: [candidate] }, parts);
      return fieldsOf(reply.promptFeedback).blockReason ? reply : undefined;
    },
  };
}

export function geminiStream(reply: Fields): StreamEvent[] {
  return [{ data: jsonText(reply) }];
}
