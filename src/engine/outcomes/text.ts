import { parseJson } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import { readText } from "../config/documents.ts";

export function outcomeText(file: string): string {
  return readText(file, file, LIMITS.outcomeFileBytes);
}

/** Parses JSON in which Python wrote a bare `NaN` or `Infinity`, and reads those as `null`. */
export function parsePythonJson(text: string): unknown {
  const value = parseJson(text);
  if (value !== undefined || !/NaN|Infinity/.test(text)) return value;
  let inString = false;
  return parseJson(
    text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
      if (token === '"') inString = !inString;
      return inString || token === '"' ? token : "null";
    }),
  );
}
