import { francAll } from "franc-min";

/** Frequent English words that are not also frequent in other languages. */
const ENGLISH = new Set(
  `the you your and that this with have has been which what not are it for from please sorry can't cannot i'm i've it's`.split(
    " ",
  ),
);
const MOST_ENGLISH_WORDS = 0.08;
const FEWEST_WORDS = 3;
/** franc scores the likeliest language as 1. */
const MOST_ENGLISH_SCORE = 0.9;

/** True only where there is little doubt. A name, a number or two words could be any language. */
export function isClearlyNotEnglish(text: string): boolean {
  const words =
    text
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[\p{L}'][\p{L}\p{M}']*/gu) ?? [];
  if (words.filter((word) => ENGLISH.has(word)).length > MOST_ENGLISH_WORDS * words.length) return false;
  if (words.length < FEWEST_WORDS && !/[^\P{L}\p{Script=Latin}]{2}/u.test(text)) return false;
  const scores = new Map(francAll(text, { minLength: 2 }));
  return (scores.get("eng") ?? 0) < MOST_ENGLISH_SCORE;
}
