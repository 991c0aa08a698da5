import { chat } from "./chat.ts";
import type { Api, WireFormat } from "./format.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";

export const FORMATS: Record<Api, WireFormat> = { chat, responses, messages };

/** The API of a request that asks a model for a reply. The model's name tells it from routes of the same ending. */
export function formatAt(pathname: string): WireFormat | undefined {
  const path = pathname.replace(/\/+$/, "");
  return Object.values(FORMATS).find((format) => path.endsWith(format.path));
}
