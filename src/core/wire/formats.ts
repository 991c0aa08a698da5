import { chat } from "./chat.ts";
import type { Api, WireFormat } from "./format.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";

export const FORMATS: Record<Api, WireFormat> = { chat, responses, messages };

/** The API that a path belongs to, if it is one that asks a model for a reply. */
export function formatAt(pathname: string): WireFormat | undefined {
  const path = pathname.replace(/\/+$/, "");
  if (path.includes("/threads/")) return undefined;
  return Object.values(FORMATS).find((format) => path.endsWith(format.path));
}
