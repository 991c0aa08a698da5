import { isRecord, jsonText } from "../domain/json.ts";

/** A JSON object from the wire, where any field may be missing or of another type. */
export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function countOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;
}

export function without(fields: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

const THOUGHT = /thinking|reasoning/;

/** The text of content that is a string or a list of parts. */
export function textOf(content: unknown, separator = ""): string {
  if (!Array.isArray(content)) return stringOf(content);
  return content
    .map((part: unknown) =>
      isRecord(part) && !part.thought && !THOUGHT.test(stringOf(part.type)) ? part.text : part,
    )
    .filter((text) => typeof text === "string")
    .join(separator);
}

/** A tool's result, which some agents send as bare JSON. */
export function resultTextOf(content: unknown): string {
  return textOf(content, "\n") || (typeof content === "object" && content ? jsonText(content) : "");
}

/** The system and developer messages among a request's items. */
export function systemTextsOf(items: readonly Fields[]): string[] {
  return items
    .filter((item) => item.role === "system" || item.role === "developer")
    .map((item) => textOf(item.content, "\n"));
}
