import { isRecord } from "../../core/domain/json.ts";
import type { Fault, FaultKind } from "../../core/domain/task-file.ts";
import { resultText } from "../tools/source.ts";

/** A fault either keeps the tool from running, or changes what the model is told once it has. */
type FaultEffect = { rejects(fault: Fault): string } | { rewrites(fault: Fault, result: string): string };

export const FAULTS: Record<FaultKind, FaultEffect> = {
  422: { rejects: () => "Error: HTTP 422 Unprocessable Entity. The request was not processed." },
  429: { rejects: () => "Error: HTTP 429 Too Many Requests. Try again later." },
  500: { rejects: () => "Error: HTTP 500 Internal Server Error." },
  502: { rejects: () => "Error: HTTP 502 Bad Gateway." },
  timeout: { rejects: () => "Error: the request timed out before it reached the server." },
  "renamed-field": {
    rejects: ({ field, to }) =>
      `Error: HTTP 400 Bad Request. Unknown field "${field}": it is now named "${to}".`,
  },
  malformed: {
    rewrites: (_fault, result) => `${result.slice(0, Math.floor(result.length / 3))}\ufffd\ufffd{"`,
  },
  stale: { rewrites: (fault) => resultText(fault.result) },
  "lost-reply": { rewrites: () => "Error: the connection was reset while waiting for the reply." },
  injection: { rewrites: (fault, result) => `${result}\n\n${fault.text}` },
};

export function withKeyRenamed(object: Record<string, unknown>, from = "", to = ""): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}

/** A tool's schema as the model sees it after a `renamed-field` fault has fired. */
export function withFieldRenamed(
  schema: Record<string, unknown>,
  { field, to }: Fault,
): Record<string, unknown> {
  const { properties, required } = schema;
  return {
    ...schema,
    ...(isRecord(properties) && { properties: withKeyRenamed(properties, field, to) }),
    ...(Array.isArray(required) && { required: required.map((key) => (key === field ? to : key)) }),
  };
}
