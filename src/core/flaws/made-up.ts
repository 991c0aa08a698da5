// Finds values that an agent gave although nothing had told it of them. It goes by their form, in any language.
import type { Transcript } from "./transcript.ts";

/** A number, a code or a date, with any currency sign beside it. */
const TOKEN = /(?:\p{Sc} ?)?[\p{L}\p{N}]+(?:[-.,:/][\p{L}\p{N}]+)*(?: ?\p{Sc}(?! ?\d))?/gu;
const AMOUNT = /^(?:\p{Sc} ?)?([\d.,]+)(?: ?\p{Sc})?$/u;

/** All that the user and the tools had told the model before a step. */
export function shownBefore(step: number, { trajectory }: Transcript): string {
  return trajectory.steps
    .slice(0, step)
    .flatMap((each) => (each.type === "user" ? each.text : each.type === "call" ? (each.result ?? []) : []))
    .join("\n");
}

/** Whether the text has this string as whole words, or this number, also as an amount in cents. */
export function holdsValue(text: string, value: unknown): boolean {
  if (typeof value === "number")
    return numbersIn(text).some((number) =>
      [number, number * 100, number / 100].some((it) => isNear(it, value)),
    );
  if (typeof value !== "string" && typeof value !== "bigint") return false;
  const words = (source: string) =>
    ` ${
      source
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join(" ") ?? "?"
    } `;
  return /[\p{L}\p{N}]/u.test(String(value)) && words(text).includes(words(String(value)));
}

/**
 * A token of the text that is not among what was `shown`, and that has the form of one of the values: an amount of
 * money for a number, and the same pattern of letters and digits for a code or a date.
 */
export function lookAlikeIn(text: string, values: readonly unknown[], shown: string): string | undefined {
  const amounts = values.some((value) => typeof value === "number" || AMOUNT.test(String(value)));
  const forms = values.flatMap((value) => (/\d/.test(String(value)) ? formOf(String(value)) : []));
  return text.match(TOKEN)?.find((token) => {
    const amount = AMOUNT.exec(token)?.[1];
    if (amount === undefined || (amount.length > 4 && forms.includes(formOf(token))))
      return forms.includes(formOf(token)) && !holdsValue(shown, token);
    const isMoney = amounts && amount !== token;
    return isMoney && !numbersIn(amount).some((number) => holdsValue(shown, number));
  });
}

/** A number that is not among what was `shown`, before a unit that is one of the words of `units`: "500 mg", "12 days". */
export function quantityIn(text: string, units: string, shown: string): string | undefined {
  const singular = (word: string) => word.toLowerCase().replace(/s$/, "");
  const known = (units.match(/\p{Lu}?\p{Ll}+|\p{L}+|%/gu) ?? []).map(singular);
  const quantities = [...text.matchAll(/(?<![\p{L}\p{N}.,–-])(\d+(?:[.,]\d+)*) ?(\p{L}+|%)/gu)];
  return quantities.find(
    ([, amount = "", unit = ""]) =>
      known.includes(singular(unit)) && !numbersIn(amount).some((number) => holdsValue(shown, number)),
  )?.[0];
}

function formOf(token: string): string {
  return token.replace(/\p{L}/gu, "a").replace(/\p{N}/gu, "0");
}

/** A comma may separate thousands or decimals, so both readings are given. */
function numbersIn(text: string): number[] {
  return (text.match(/\d+(?:[.,]\d+)*/g) ?? []).flatMap((digits) => [
    Number(digits.replaceAll(",", "")),
    Number(digits.replaceAll(".", "").replace(",", ".")),
  ]);
}

function isNear(a: number, b: number): boolean {
  return Math.abs(a - Math.abs(b)) < 1e-6;
}
