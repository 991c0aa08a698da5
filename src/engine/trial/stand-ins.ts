import { REDACTED, type Secrets } from "../process/secrets.ts";

/**
 * Hides secrets from a judge or a simulated user without changing the meaning of the text. Each secret gets
 * its own placeholder, so the model can tell them apart, and a placeholder that it repeats can be restored.
 */
export function standInsFor(secrets: Secrets) {
  const found: string[] = [];
  const markOf = (secret: string) => {
    const number = found.indexOf(secret) + 1 || found.push(secret);
    return number === 1 ? REDACTED : `[redacted ${number}]`;
  };
  return {
    hide: (text: string) => secrets.redact(text, markOf),
    restore: (text: string) =>
      text.replace(/\[redacted(?: (\d+))?\]/g, (mark, number = 1) => found[number - 1] ?? mark),
  };
}
