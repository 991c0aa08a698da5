const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;

/** Writes out the characters that would move a cursor, reorder the text or break an XML file. */
export function visible(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * The runner obeys `::` at the start of a line and `##[` anywhere in one. A real space breaks them up, since
 * its culture-aware comparison can overlook a zero-width one.
 */
export function withoutCommands(text: string): string {
  return text.replaceAll("##[", "## [").replace(/^([^\S\n]*):(?=:)/gm, "$1: ");
}

/** Text that neither a terminal nor a workflow's log acts on. */
export function inert(text: string): string {
  return withoutCommands(visible(text));
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, (gap) => (/^ +$/.test(gap) ? gap : " "));
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
