import { unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { excerpt, listed } from "../../core/domain/text.ts";
import { optionName, type ReadOptions } from "./options.ts";

const SHOWN = 12;

/**
 * Keeps the items of one model or one prompt, since each is a different agent. `namesOf` gives the names that an item's
 * model or prompt goes by, the one to show first. The user may give one of those names, or a part that only one has.
 */
export function chooseOne<T>(
  items: readonly T[],
  namesOf: (item: T) => string[],
  { option, file, options }: { option: "model" | "prompt"; file: string; options: ReadOptions },
): T[] {
  const wanted = options[option];
  const nameOf = (item: T) => namesOf(item)[0] ?? "";
  const tests = [
    (item: T) => wanted === undefined || nameOf(item) === wanted,
    (item: T) => namesOf(item).some((name) => name === wanted),
    (item: T) => option === "model" && namesOf(item).some((name) => name.split(/[:/]/).at(-1) === wanted),
    // A number that is no prompt's must not match a digit in some prompt's text.
    (item: T) => !/^\d+$/.test(wanted ?? "") && namesOf(item).some((name) => name.includes(wanted ?? "")),
    // promptfoo records `openai:chat:NAME` as `openai:NAME`.
    (item: T) => option === "model" && namesOf(item).includes(wanted?.replace(":chat:", ":") ?? ""),
  ];
  const chosen = tests.map((test) => items.filter(test)).find(({ length }) => length > 0) ?? [];
  const found = unique(chosen.map(nameOf));
  if (found.length === 1 || items.length === 0) return chosen;

  const choices = (found.length > 0 ? found : unique(items.map(nameOf))).map(
    (name) => `"${oneLine(name, 100)}"`,
  );
  const problem =
    found.length > 0
      ? `There are ${found.length} ${option}s here, and their trials are never pooled`
      : `There is no ${option} "${wanted}" here`;
  const message = `${problem}. Choose one with ${optionName(options, option)}: ${listed(choices, SHOWN)}.`;
  throw new UsageError([{ file, message }]);
}

export function oneLine(text: string, length: number): string {
  return excerpt(text.replace(/\s+/g, " ").trim(), length);
}
