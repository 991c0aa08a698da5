// Finds the secrets, phone numbers and card numbers in one text, by their form and by the words before them.

export interface Findings {
  secrets: Set<string>;
  /** These hold only digits. */
  phones: Set<string>;
  cards: Set<string>;
  /** Numbers that something names as an order's, an invoice's or the like. */
  references: Set<string>;
  /** Numbers that have the form of a phone's or a card's, and that nothing names as one. */
  likelyPhones: Set<string>;
  likelyCards: Set<string>;
}

export function noFindings(): Findings {
  const set = () => new Set<string>();
  return {
    secrets: set(),
    phones: set(),
    cards: set(),
    references: set(),
    likelyPhones: set(),
    likelyCards: set(),
  };
}

export const EMAIL =
  /(?:(?<=\\[nrt])|(?<![\p{L}\p{N}_%+-])(?!(?<=\\)[nrt]))[\p{L}\p{N}_][\p{L}\p{N}_.%+'-]{0,63}(@|%40)(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?!(?:png|jpe?g|gif|svg|webp)\b)(?:[a-z]{2,24}|рф)(?![a-z])/giu;

/** The part of a key that says whose it is, and that a stand-in keeps. */
export const KEY_PREFIX =
  /sk-(?:proj-|ant-)?|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|gsk_|AIza|ya29\.|SG\./;

const SECRETS = [
  new RegExp(`(?<![\\w-])((?:${KEY_PREFIX.source})(?=[\\w.-]*[\\dA-Z])[\\w.-]{11,}\\w)`, "g"),
  /\b((?:AKIA|ASIA)[A-Z\d]{16})\b/g,
  /(?<![\w-])(eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*)/g,
  /\bBearer +((?=[\w.~+/-]*\d)[\w.~+/-]{7,}\w=*)/g,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----\s*([\w\s+/=:,\\]+[\w+/=])/g,
];

const SECRET_NAME =
  "pass(?:word|code|phrase|wd)|pwd|secret|(?:api|access|secret|private) ?key|(?:api|access|auth|refresh) ?token|pin(?: code)?|cv[vc]2?|otp|(?:security|verification|one-time) code";
const NAMES_SECRET = new RegExp(`(?:^| )(?:${SECRET_NAME})$`);
/** "My password is hunter2". The value must not be a plain word, as in "my password is wrong". */
const TOLD_SECRET = new RegExp(
  `\\b(?:${SECRET_NAME}|token)(?: (?:is|was|to)|\\s?[:=])? {1,3}(?:["“'\`]([^"”'\`\\s]{3,})["”'\`]|((?=\\S*[\\d_!@#$%^&*]\\S*[^\\s.,;:?!)]|\\S*\\d)\\S{2,}[^\\s.,;:?!)"']))`,
  "dgi",
);

const GAP = "[ .\\u00a0\\u2010-\\u2013-]";
const STARTS = "(?<![A-Za-z\\d_]|[A-Za-z\\d][-./]|\\d,|\\p{Sc})";
const ENDS = "(?![A-Za-z\\d_]|[-.,/:]\\d)";
const number = (...forms: string[]) => new RegExp(`${STARTS}(?:${forms.join("|")})${ENDS}`, "gu");

const CARD = number(`\\d{4}(?:${GAP}\\d{4}){3}`, `\\d{4}${GAP}\\d{6}${GAP}\\d{4,5}`, "\\d{13,19}");
const ISSUED = /^(4(\d{12}|\d{15})|(5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[068]\d{12})$/;

const INTERNATIONAL = number(`\\+\\d(?:(?:${GAP}|[()/]){0,2}\\d){7,14}`);
const NATIONAL = number(
  `(?:1${GAP}?)?\\(\\d{2,5}\\)${GAP}?\\d{3,5}${GAP}?\\d{3,4}`,
  `(?:1${GAP})?\\d{3}${GAP}\\d{3}${GAP}\\d{4}`,
  `0\\d(?:${GAP}\\d\\d){4}`,
  `0[1-9]\\d{0,3}(?:${GAP}|/)(?:\\d{3,4}${GAP}\\d{3,4}|\\d{6,8})`,
);
const ANY_PHONE = number(`\\(?\\d(?:(?:${GAP}|[()/]){0,2}\\d){6,14}`);
const DATE_OR_AMOUNT =
  /^(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})(?!\d)|^\+?\d+\.\d+$|^\d{1,3}(\.\d{1,3}){3}$/;

/** A label counts if only linking words come between it and the number. */
const label = (words: string, links: string, gap: string) =>
  new RegExp(`(?:^|[^a-z])(?:${words})s?(?:${gap}+(?:numbers?|num|no|nr|is|was${links}))*${gap}*$`);
const LINKS = "|me|us|him|her|them|back|at|on|to|it|my|new|now|e164";
const NAMES_PHONE = label(
  "(?:tele|cell|mobile)?phone|tel|tel[eé]fono?|mobile|cell|fax|msisdn|whats ?app|sms|call|ring|dial|contact|(?:text|reach) (?:me|us)|my number",
  LINKS,
  "[^a-z\\d]",
);
const NAMES_CARD = label("card|cc|pan|visa|mastercard|amex", LINKS, "[^a-z\\d]");
/** This one keeps a number from being replaced, so it is stricter: "charge the total to …" is no label. */
const NAMES_REFERENCE = label(
  "order|invoice|tracking|ticket|booking|reservation|confirmation|reference|ref|serial|sku|isbn|ean|imei|id|amount|total|balance|price|cents|timestamp",
  "",
  "[ :#=\"']",
);

/** `orderId` and `order_id` both become "order id". */
export function keyWords(key: string): string {
  return key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[_.-]/g, " ")
    .toLowerCase();
}

export function namesSecret(key: string): boolean {
  return NAMES_SECRET.test(keyWords(key));
}

/** The secrets that a text announces, with their places. */
export function toldSecrets(text: string): { secret: string; at: number }[] {
  return [...text.matchAll(TOLD_SECRET)].map((match) => {
    const group = match[1] === undefined ? 2 : 1;
    return { secret: match[group] ?? "", at: match.indices?.[group]?.[0] ?? 0 };
  });
}

/** `key` is the path of the field that holds the text, which labels a number at its start. */
export function findIn(text: string, key: string, found: Findings): void {
  if (namesSecret(key)) found.secrets.add(text.trim());
  for (const pattern of SECRETS)
    for (const [, secret = ""] of text.matchAll(pattern)) found.secrets.add(secret);
  for (const { secret } of toldSecrets(text)) found.secrets.add(secret);
  if (!/\d\d/.test(text)) return;

  const numbers = (pattern: RegExp) =>
    [...text.matchAll(pattern)]
      .filter(([written]) => !DATE_OR_AMOUNT.test(written) || /^\+\d{1,3}\.\d{7}/.test(written))
      .map(({ 0: written, index }) => ({
        digits: written.replace(/\D/g, ""),
        before:
          index === 0
            ? keyWords(key)
            : keyWords(text.slice(Math.max(0, index - 60), index).replace(/(?<!\bn[or])\. /gi, "; ")),
      }));
  const sort = (
    pattern: RegExp,
    names: RegExp,
    named: Set<string>,
    likely: (digits: string) => Set<string> | false,
  ) => {
    for (const { digits, before } of numbers(pattern)) {
      const set = names.test(before)
        ? named
        : NAMES_REFERENCE.test(before)
          ? found.references
          : likely(digits);
      if (set) set.add(digits);
    }
  };
  sort(
    CARD,
    NAMES_CARD,
    found.cards,
    (digits) => ISSUED.test(digits) && passesLuhn(digits) && found.likelyCards,
  );
  sort(NATIONAL, NAMES_PHONE, found.phones, (digits) => digits.length >= 9 && found.likelyPhones);
  sort(ANY_PHONE, NAMES_PHONE, found.phones, () => false);
  for (const { digits } of numbers(INTERNATIONAL)) found.phones.add(digits);
}

export function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((total, value) => total + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
