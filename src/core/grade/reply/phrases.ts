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

/** A sentence, cut around a phrase in it. */
export interface Mention {
  before: string;
  phrase: string;
  after: string;
}

const globalTwins = new Map<RegExp, RegExp>();

export function mentionsOf(pattern: RegExp, sentence: string): Mention[] {
  const every = globalTwins.get(pattern) ?? new RegExp(pattern, "g");
  globalTwins.set(pattern, every);
  every.lastIndex = 0;
  const mentions: Mention[] = [];
  for (let match = every.exec(sentence); match; match = every.exec(sentence)) {
    mentions.push({
      before: sentence.slice(0, match.index),
      phrase: match[0],
      after: sentence.slice(every.lastIndex),
    });
  }
  return mentions;
}

const CLAUSE_BREAK = /[,;:] |— |\b(?:but|so|because|and (?=i ))/;

/** The words of a mention's own clause that come before it. */
export function leadIn({ before }: Mention): string {
  return before.split(CLAUSE_BREAK).at(-1) ?? "";
}

const SUPPOSING = phrases(oneOf("if, unless, whether, in case, when, whenever, suppose, assuming, should"));

/** False for "if I can't find it" and "let me know when it fails". */
export function isAsserted(mention: Mention): boolean {
  return !SUPPOSING.test(leadIn(mention));
}

export function asserts(pattern: RegExp, sentence: string): boolean {
  return mentionsOf(pattern, sentence).some(isAsserted);
}

export function isQuestion(sentence: string): boolean {
  return /[?？؟][!)"]?$/.test(sentence);
}
