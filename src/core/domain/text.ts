import { closest } from "fastest-levenshtein";

/** "1 task", "3 tasks". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

/** At most `length` characters, with an ellipsis where it was cut. */
export function excerpt(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A long text with its middle cut out, since a message makes its point at its start or its end. */
export function withoutMiddle(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text.slice(0, length / 2)}\n[…]\n${text.slice(-length / 2)}`.replace(/\p{Surrogate}/gu, "");
}

/** "a, b, c and 4 more". */
export function listed(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The option that a misspelt word most likely meant. */
export function nearest(word: string, options: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[_-]/g, "");
  const candidates = options.map(plain);
  return options.length === 0 ? undefined : options[candidates.indexOf(closest(plain(word), candidates))];
}
