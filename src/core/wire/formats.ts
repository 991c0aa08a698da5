import type { Api } from "../domain/config.ts";
import { chat } from "./chat/format.ts";
import { converse } from "./converse/format.ts";
import type { WireFormat } from "./format.ts";
import { gemini } from "./gemini/format.ts";
import { messages } from "./messages/format.ts";
import { responses } from "./responses/format.ts";

export const FORMATS: Record<Api, WireFormat> = { chat, responses, messages, gemini, converse };

/** The API that a path belongs to, if it is one that asks a model for a reply. */
export function formatAt(pathname: string): WireFormat | undefined {
  const path = pathname.replace(/\/+$/, "");
  return Object.values(FORMATS).find((format) => format.serves(path));
}
