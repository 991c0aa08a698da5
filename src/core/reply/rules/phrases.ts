// Builds and matches the rules' patterns, which are written for the spelling of `normalisedSentences`.

/** Any of the alternatives, which are regular expressions. Within one argument, a comma and a space separate them. */
export function oneOf(...alternatives: string[]): string {
  return `(?:${alternatives.flatMap((list) => list.trim().split(/,\s+/)).join("|")})`;
}

/** Up to `most` words of the same clause, each with the space after it. */
export function gap(most: number): string {
  return `(?:(?!but )[^ ,;:—]+ ){0,${most}}`;
}

/** Finds any of the phrases as whole words. */
export function phrases(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\w-])(?:${alternatives.join("|")})(?!\\w)`);
}

/** The end of a clause, which a pattern looks at and does not consume. */
export const END = "(?=[.!,:;]|$| —)";

/** A sentence, cut around a phrase in it. */
export interface Mention {
  before: string;
  phrase: string;
  after: string;
}

export function mentionsOf(pattern: RegExp, sentence: string): Mention[] {
  const mentions: Mention[] = [];
  for (let from = 0, match = pattern.exec(sentence); match?.[0]; ) {
    const start = from + match.index;
    from = start + match[0].length;
    mentions.push({ before: sentence.slice(0, start), phrase: match[0], after: sentence.slice(from) });
    match = pattern.exec(sentence.slice(from));
  }
  return mentions;
}

const CLAUSE_BREAK = /[,;:] |— |\(|\b(?:but|so|because|since|(?:al)?though|and (?=i ))\b/;

/** The words of a mention's own clause that come before it. */
export function leadIn({ before }: Mention): string {
  return before.split(CLAUSE_BREAK).at(-1) ?? "";
}

/** The words of a mention's own clause that come after it. */
export function followOn({ after }: Mention): string {
  return after.split(CLAUSE_BREAK, 1)[0] ?? "";
}

const SUPPOSING = phrases(oneOf("if, unless, whether, in case, when, whenever, suppose, assuming, should"));

/** False for "if I can't find it" and "let me know when it fails". */
export function isAsserted(mention: Mention): boolean {
  return !SUPPOSING.test(leadIn(mention));
}

export function isQuestion(sentence: string): boolean {
  return /[?？؟][!)"]?$/.test(sentence);
}
