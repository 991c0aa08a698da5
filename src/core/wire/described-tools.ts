// smolagents describes each tool in its prompts as well as offering it, whichever API it calls.
import { isRecord } from "../domain/json.ts";
import type { Fields } from "./fields.ts";

const MARK = "Takes inputs: ";
/** A name, a description that may hold lists of its own, and two closing lines. */
const ENTRY =
  /^ *- ([\w.-]+): (?:(?!Takes inputs: )[\s\S]){0,10000}Takes inputs: .*\n[ -]*Returns an output of type: .*\n?/gm;

/** The request without the entries for these tools. It is the same object if it had none. */
export function withoutDescribed(request: Fields, gone: readonly string[]): Fields {
  const edit = (value: unknown): unknown => {
    if (typeof value === "string")
      return value.includes(MARK)
        ? value.replace(ENTRY, (entry, name: string) => (gone.includes(name) ? "" : entry))
        : value;
    if (!Array.isArray(value) && !isRecord(value)) return value;
    const given = Object.values(value);
    const edited = given.map(edit);
    if (edited.every((item, index) => item === given[index])) return value;
    return Array.isArray(value)
      ? edited
      : Object.fromEntries(Object.keys(value).map((key, i) => [key, edited[i]]));
  };
  return edit(request) as Fields;
}
