// The facts that the stubs of a draft's lookups return.
import { isRecord, parseJson } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import type { Fields } from "../wire/fields.ts";
import { wordsOf } from "./parameters.ts";

const MOST_FACTS = 8;

export const FACTS_MEANING =
  'two or three facts that a lookup would show about the thing in the request and that let the request go ahead, written as "name: value; name: value"';

/** A name in snake case, which is also safe in a JSON Pointer. */
export function fieldName(text: string): string {
  return wordsOf(text).slice(0, 5).join("_");
}

/** Reads "status: paid; total: 49", or the same as a JSON object. */
export function factsIn(text = ""): Fields {
  const parsed = parseJson(text);
  const pairs = isRecord(parsed)
    ? Object.entries(parsed)
    : text.split(/[;\n]|,(?= *[\p{L}_ ]+:)/u).flatMap((part): [string, unknown][] => {
        const [, name, value] = /^([^:=]+)[:=]\s*(\S.*)$/.exec(part.trim()) ?? [];
        return name && value ? [[name, factValue(value)]] : [];
      });
  const named = pairs.map(([name, value]) => [fieldName(name), value] as const).filter(([name]) => name);
  return Object.fromEntries(named.slice(0, MOST_FACTS));
}

export function factValue(text: string): unknown {
  const parsed = parseJson(text);
  return typeof parsed === "number" || typeof parsed === "boolean" ? parsed : excerpt(text, 300);
}
