import { unique } from "../../core/domain/collections.ts";
import { childPointer } from "../../core/domain/json.ts";

/** An encoded form of a secret is indexed by this many leading characters. A shorter prefix reveals nothing. */
export const LEAD = 4;

/** What follows text that passgate has cut: in a quotation, in a `malformed` fault, and at a size limit. */
const CUT = /…|\ufffd|\n\[cut by passgate/y;
const LINE_BREAK = /\r?\n|(\\r)?\\n/y;

/** The encoded forms in which programs may print a secret. */
export function formsOf(secret: string): string[] {
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  const plain = [
    secret,
    inJson(secret),
    inJson(inJson(secret)),
    inJson(secret).replaceAll("/", "\\/"),
    childPointer("", secret).slice(1),
  ];
  const inQuery = new URLSearchParams({ "": secret }).toString().slice(1);
  const inPath = encodeURIComponent(Buffer.from(secret).toString());
  const base64 = base64Forms(secret).flatMap((form) => [
    form,
    encodeURIComponent(form),
    form.replaceAll("+", "-").replaceAll("/", "_"),
  ]);
  return unique([...plain, inQuery, inPath, inPath.replaceAll("%2F", "/"), ...base64]);
}

/** Base64 encodes three bytes at a time, so inside a longer text a secret has one of three spellings. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].flatMap((offset) => {
    const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
    const encoded = bytes.toString("base64");
    // The characters at both ends also hold bits of the neighbouring text.
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    // Wrapped output may have a line break within the first `LEAD` characters.
    const afterLead = end - start >= 5 * LEAD ? [encoded.slice(start + LEAD, end)] : [];
    return [encoded.slice(start), encoded.slice(start, end), ...afterLead];
  });
}

/**
 * The end index of the form that starts at `start`, even if it is truncated or spans line breaks. Returns
 * `undefined` if the text does not match.
 */
export function endOfForm(form: string, text: string, start: number): number | undefined {
  let at = start;
  for (let index = 0; index < form.length; index++, at++) {
    if (text[at] === form[index]) continue;
    if (lengthAt(CUT, text, at) > 0) return at;
    at += lengthAt(LINE_BREAK, text, at);
    if (text[at] !== form[index]) return undefined;
  }
  return at;
}

function lengthAt(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0].length ?? 0;
}
