import { groupBy } from "../../domain/collections.ts";
import type { Entry, Found } from "../conversation.ts";
import { isChat, readChats } from "./openai.ts";
import { holdsSpans } from "./spans.ts";
import { readTraces } from "./traces.ts";

interface Format {
  fits(value: unknown): boolean;
  /** Gets the entries of all files together, since one conversation may be spread over several. */
  read(entries: readonly Entry[]): Found;
}

const FORMATS: Format[] = [
  { fits: isChat, read: readChats },
  { fits: holdsSpans, read: readTraces },
];

const UNKNOWN = "It is neither an object with a list of `messages` nor a trace in OTLP JSON.";

export function readConversations(entries: readonly Entry[]): Found {
  const found = [...groupBy(entries, ({ value }) => FORMATS.find(({ fits }) => fits(value)))].map(
    ([format, own]) =>
      format?.read(own) ?? {
        conversations: [],
        skipped: own.map(({ origin }) => ({ origin, reason: UNKNOWN })),
      },
  );
  return {
    conversations: found.flatMap(({ conversations }) => conversations),
    skipped: found.flatMap(({ skipped }) => skipped),
  };
}
