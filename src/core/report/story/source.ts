import { unique } from "../../domain/collections.ts";
import type { OutcomeSource, Result } from "../../domain/result.ts";
import { type Block, note } from "../document.ts";
import { present } from "./sides.ts";

const FORMAT_NAMES: Record<OutcomeSource["format"], string> = {
  promptfoo: "promptfoo results",
  inspect: "an Inspect log",
  csv: "CSV",
  json: "JSON",
  passgate: "passgate's own log",
};

/** `CSV: task from "id", trial from "epoch", passed from "score"`. */
export function sourcePhrase({ format, task, trial, passed, model, prompt }: OutcomeSource): string {
  const parts = [
    `task from "${task}"`,
    trial === undefined ? "a trial for each row" : `trial from "${trial}"`,
    `passed from "${passed}"`,
    model && `model "${model}"`,
    prompt && `prompt "${prompt}"`,
  ];
  return `${FORMAT_NAMES[format]}: ${parts.filter(Boolean).join(", ")}`;
}

/** How `analyze` read its files. */
export function sourceNotes(result: Result): Block[] {
  const phrases = unique(present(result).flatMap(({ read }) => (read ? sourcePhrase(read) : [])));
  const subjects = phrases.length > 1 ? ["The base was read", "The head was read"] : ["Read"];
  return phrases.map((phrase, index) => note(`${subjects[index]} as ${phrase}.`));
}
