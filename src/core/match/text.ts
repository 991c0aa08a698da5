import { exactNumber, type Numeric } from "../domain/integers.ts";
import { patternRegExp } from "./schema.ts";

/** Spaces, punctuation and invisible marks. Symbols that carry meaning, such as + and $, are not among them. */
const IGNORED = "[\\s\\p{P}\\p{Cf}^`~|]";
const ALL_IGNORED = new RegExp(IGNORED, "gu");
const NUMBER = /(?:(?<![\p{L}\d])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+/gu;

const regExps = new Map<string, RegExp>();
const phrases = new Map<string, RegExp>();

/** Converts to lower case and then to upper case, so that ß matches SS, ς matches σ and İ matches i. */
function foldCase(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("i\u0307", "i").toUpperCase().normalize("NFKC");
}

function essence(text: string): string {
  return foldCase(text).replace(ALL_IGNORED, "");
}

export function isLike(text: string, model: string): boolean {
  return essence(text) === essence(model);
}

/**
 * Whether the text contains the phrase, ignoring case, spaces and punctuation. In scripts that separate words, the
 * match must begin at the start of a word.
 */
export function holdsPhrase(text: string, phrase: string): boolean {
  let pattern = phrases.get(phrase);
  if (!pattern) {
    const letters = essence(phrase);
    const start = /^\d/.test(letters) ? "(?<!\\d)" : /^\p{Lu}/u.test(letters) ? "(?<!\\p{Lu})" : "";
    const end = /\d$/.test(letters) ? "(?!\\d)" : "";
    const body = [...letters].map((letter) => letter.replace(/[$+]/, "\\$&")).join(`${IGNORED}*`);
    pattern = new RegExp(start + body + end, "u");
    phrases.set(phrase, pattern);
  }
  return pattern.test(foldCase(text));
}

/** The numbers written in a text: "$1,049.50" holds 1049.5, and "A-7" holds 7. */
export function numbersIn(text: string): Numeric[] {
  const written = text.normalize("NFKC").replaceAll("\u2212", "-").match(NUMBER) ?? [];
  return written.map((number) => exactNumber(number.replaceAll(",", "")));
}

/** Compiles a user's regular expression, which may open with flags as in `(?i)`. Throws if it is invalid. */
export function userRegExp(source: string): RegExp {
  let pattern = regExps.get(source);
  if (!pattern) {
    const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
    pattern = patternRegExp(source.slice(prefix.length), `${flags}u`);
    regExps.set(source, pattern);
  }
  return pattern;
}
