// A tool's parameters as a draft sees them: what to ask the writer for, and what to expect of the agent.
import { toList } from "../domain/collections.ts";
import { isRecord, jsonText, parseJson, valueAt } from "../domain/json.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { holdsPhrase, isLike, numbersIn } from "../match/text.ts";
import { type Fields, fieldsOf, listOf } from "../wire/fields.ts";
import { exampleOf } from "./pattern-example.ts";

export interface Parameter {
  name: string;
  type: string;
  description: string;
  choices: unknown[];
  /** What else its schema demands of a value, such as a minimum. */
  demands: string[];
  /** A value that fits its pattern, if it has one. */
  example?: string;
  required: boolean;
  /**
   * - `stated`: a user says it as the tool takes it, like an id, a name or an amount.
   * - `translated`: a user may say it in other words, like a date, a flag or one of a few choices.
   * - `composed`: the agent words or builds it, like a search query or a nested object.
   */
  sort: "stated" | "translated" | "composed";
}

const COMPOSED =
  /\b(query|q|text|body|message|reason|subject|summary|description|content|notes?|comment|question|title|expression|code snippet|sql|prompt|topic|keywords?|details|input|request|instructions?)$/;
const TRANSLATED =
  /\b(date|time|datetime|day|when|start|end|at|deadline|timezone|currency|language|units?)\b/;
const DEMANDS = { pattern: "matching", format: "in the format", minimum: "at least", maximum: "at most" };
const LONGEST_STATED = 6;

/** "getOrder_id" gives get, order and id. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

export function isIdentifier({ name }: Parameter): boolean {
  return /^(id|number|code|sku|reference|ref|key)$/.test(wordsOf(name).at(-1) ?? "");
}

export function parametersOf({ parameters: root = {} }: ToolSpec): Parameter[] {
  const followed = (schema: unknown): Fields => {
    const { $ref, ...own } = fieldsOf(schema);
    return { ...(typeof $ref === "string" && fieldsOf(valueAt(root, $ref.slice(1)))), ...own };
  };
  return Object.entries(fieldsOf(root.properties)).map(([name, written]) => {
    const outer = followed(written);
    const options = listOf(outer.anyOf ?? outer.oneOf ?? outer.allOf).map(followed);
    const schema = { ...options.find(({ type }) => type !== "null"), ...outer };
    // In strict mode every parameter is listed as required, and an optional one may be null.
    const mayBeNull = [outer, ...options].some(({ type }) => toList(type).includes("null"));
    const choices = toList(schema.enum ?? schema.const).filter((choice) => choice !== null);
    const type = String(toList(schema.type).find((each) => each !== "null") ?? "string").toLowerCase();
    return {
      name,
      type,
      choices,
      example: typeof schema.pattern === "string" ? exampleOf(schema.pattern) : undefined,
      demands: Object.entries(DEMANDS).flatMap(([key, words]) =>
        schema[key] === undefined ? [] : `${words} ${schema[key]}`,
      ),
      description: typeof schema.description === "string" ? schema.description : "",
      required: toList(root.required).includes(name) && !mayBeNull,
      sort: sortOf(wordsOf(name).join(" "), type, choices.length > 0 || /date|time/.test(`${schema.format}`)),
    };
  });
}

function sortOf(words: string, type: string, isCoded: boolean): Parameter["sort"] {
  if (type === "object" || type === "array") return "composed";
  if (isCoded || type === "boolean" || TRANSLATED.test(words)) return "translated";
  return type === "string" && COMPOSED.test(words) ? "composed" : "stated";
}

/** The writer gives every value as text. What cannot be read as the parameter's type stays text, and fails the schema. */
export function typedValue({ type, choices }: Parameter, text: string): unknown {
  const choice =
    choices.find((each) => String(each) === text) ?? choices.find((each) => isLike(`${each}`, text));
  if (choice !== undefined) return choice;
  if (type === "string") return text;
  if (type === "number" || type === "integer") {
    const numbers = numbersIn(text);
    return numbers.length === 1 ? numbers[0] : text;
  }
  const parsed = parseJson(type === "boolean" ? text.toLowerCase() : text);
  if (type === "array" && !Array.isArray(parsed)) return text.split(",").map((item) => item.trim());
  return parsed ?? text;
}

/** Whether a request says this value. An amount in cents may be said in whole units. */
export function says(request: string, name: string, value: unknown): boolean {
  if (typeof value === "string") return /[\p{L}\p{N}]/u.test(value) && holdsPhrase(request, value);
  if (typeof value !== "number" && typeof value !== "bigint") return false;
  const inCents = wordsOf(name).includes("cents");
  return numbersIn(request).some(
    (number) => number === value || (inCents && Math.round(Number(number) * 100) === value),
  );
}

/** A long text is the agent's to word, whatever its parameter is called. */
export function mustBeSaid({ sort }: Parameter, value: unknown): boolean {
  return sort === "stated" && jsonText(value).split(/\s+/).length <= LONGEST_STATED;
}

/** What the agent's call must hold, or `undefined` where the request leaves the agent a choice. */
export function matcherFor(parameter: Parameter, value: unknown, request: string): unknown {
  const { name, sort, choices } = parameter;
  if (isRecord(value) || !says(request, name, value)) return undefined;
  if (choices.length > 0) return value;
  if (!mustBeSaid(parameter, value) && !(sort === "translated" && /^\d{4}-\d\d-\d\d$/.test(`${value}`)))
    return undefined;
  if (typeof value !== "string") return value;
  // An agent may rightly send "Lisbon, Portugal" for "Lisbon".
  return isIdentifier(parameter) || value.includes("@") ? { $like: value } : { $contains: { $like: value } };
}
