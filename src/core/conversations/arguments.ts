// Turns recorded arguments into a matcher that a correct agent can meet.
import { isRecord, sameJson } from "../domain/json.ts";
import { isLike } from "../match/text.ts";
import { fieldsOf, listOf } from "../wire/fields.ts";
import { keyWords } from "./redaction/find.ts";

/** Arguments that a model words for itself. */
const FREE_NAME =
  /(^| )(reason(ing)?|body|message|msg|subject|title|notes?|comments?|summary|description|details|text|contents?|query|queries|q|search|keywords?|terms?|question|prompt|thoughts?|explanation|justification|rationale|feedback|instructions?|memo|expression|sql|html|markdown|issue|topic)$/;

/** From this many words on, text is the model's own unless the conversation dictated it. */
const PROSE_WORDS = 6;

/**
 * Ids, numbers and choices must be the same, short phrases must be alike, and free text may be anything. `shown` is
 * all that the user and the tools said. `undefined` if nothing is left to match.
 */
export function argumentMatcher(args: unknown, schema: unknown, shown: string): unknown {
  const resolved = (node: unknown): Record<string, unknown> => {
    const fields = fieldsOf(node);
    const name = /^#\/(\$defs|definitions)\/(.+)$/.exec(String(fields.$ref));
    const target = name && fieldsOf(fieldsOf(schema)[name[1] ?? ""])[name[2] ?? ""];
    return { ...fields, ...fieldsOf(target) };
  };
  const matcherOf = (value: unknown, key: string, node: unknown): unknown => {
    const outer = resolved(node);
    const own = { ...resolved(listOf(outer.anyOf ?? outer.oneOf ?? outer.allOf)[0]), ...outer };
    if (Array.isArray(value)) {
      const items = value.map((item) => matcherOf(item, key, own.items));
      if (items.length > 0 && items.every((item) => item === undefined)) return undefined;
      return items.map((item) => item ?? { $exists: true });
    }
    if (isRecord(value)) {
      const fields = Object.entries(value).flatMap(([name, item]) => {
        const property = fieldsOf(own.properties)[name];
        const matcher = matcherOf(item, name, property);
        const isDefault = item !== null && sameJson(item, fieldsOf(property).default);
        // A key that starts with `$` would be read as an operator.
        return matcher === undefined
          ? []
          : [[name.replace(/^\$/, "$$$$"), isDefault ? { $optional: matcher } : matcher]];
      });
      return fields.length > 0 ? Object.fromEntries(fields) : undefined;
    }
    if (value === null) return { $optional: null };
    const isChoice = own.enum ?? own.const ?? own.pattern ?? own.format;
    return typeof value !== "string" || isChoice !== undefined ? value : textMatcher(value, key, shown);
  };
  return isRecord(args) ? matcherOf(args, "", schema) : undefined;
}

function textMatcher(text: string, key: string, shown: string): unknown {
  if (text.trim() === "") return { $optional: text };
  const words =
    text.trim().split(/\s+/).length +
    (text.match(/\p{Ideographic}|\p{sc=Hira}|\p{sc=Thai}/gu)?.length ?? 0) / 3;
  if (FREE_NAME.test(keyWords(key)))
    return /^(?=.*[\d@])[\w@.-]{4,}$/.test(text) ? { $contains: text } : undefined;
  if (words < 2 || isLike(text, "")) return text;
  const plain = (source: string) => source.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return words < PROSE_WORDS || plain(shown).includes(plain(text)) ? { $like: text } : undefined;
}
