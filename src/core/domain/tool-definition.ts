import { distance } from "fastest-levenshtein";
import { isRecord } from "./json.ts";

/** Each of passgate's keys, followed by what other formats call it. */
const SPELLINGS = {
  name: ["name"],
  description: ["description"],
  parameters: ["parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"],
  readOnly: ["readOnly", "readOnlyHint"],
  result: ["result"],
};
const GUESSES_AT_PARAMETERS = /^(params|args|arguments|schema|properties)$/;

/**
 * Converts a tool definition in the format of OpenAI, Anthropic, Gemini, Bedrock or MCP to passgate's format. Other
 * keys are dropped, except those that look like a mistake, which are left for validation to report: a misspelling
 * of a key that the tool lacks, or one of `misplaced`.
 */
export function unwrapTool(tool: unknown, misplaced: readonly string[] = []): unknown {
  if (!isRecord(tool)) return tool;
  const wrapped = tool.function ?? tool.toolSpec;
  const flat: Record<string, unknown> = { ...tool, ...(isRecord(wrapped) ? wrapped : {}) };
  if (isRecord(flat.annotations)) flat.readOnlyHint ??= flat.annotations.readOnlyHint;
  if (tool.toolSpec && isRecord(flat.inputSchema)) flat.inputSchema = flat.inputSchema.json;

  const entries = Object.entries(SPELLINGS).flatMap(([own, spellings]) => {
    const given = spellings.filter((key) => flat[key] !== undefined);
    const used = given.find((key) => flat[key] !== null) ?? given[0];
    if (used) return [[own, flat[used]]];
    const isMeant = (key: string) =>
      spellings.some((spelling) => isMisspelling(key, spelling)) ||
      (own === "parameters" && GUESSES_AT_PARAMETERS.test(key));
    return Object.entries(flat).filter(([key, value]) => value !== undefined && isMeant(key));
  });
  const strays = Object.entries(flat).filter(([key]) => misplaced.includes(key) && !(key in SPELLINGS));
  return Object.fromEntries([...entries, ...strays]);
}

function isMisspelling(key: string, spelling: string): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[_-]/g, "");
  const [written, right] = [plain(key), plain(spelling)];
  const letters = (text: string) => [...text].sort().join("");
  return distance(written, right) <= (right.length > 6 ? 2 : 1) || letters(written) === letters(right);
}
