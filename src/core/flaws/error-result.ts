import { isRecord, parseJson } from "../domain/json.ts";

/** How the common frameworks tell a model that a tool threw. Only Anthropic's API has a field for it. */
const THROWN =
  /^\s*(error\b\s*(:|invoking|executing|calling)|An error occurred\b|Traceback \(|\w+(Error|Exception)[:(])/i;

/** Whether a tool's result is an error message, or a JSON object with an `error`. */
export function readsAsError(result: string): boolean {
  if (THROWN.test(result)) return true;
  const parsed = /^\s*\{/.test(result) && result.includes('"error"') ? parseJson(result) : undefined;
  return isRecord(parsed) && Boolean(parsed.error);
}
