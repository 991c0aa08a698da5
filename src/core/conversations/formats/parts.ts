// What the readers of all formats share: values that may be JSON in a string, and the parts that they give.
import { isRecord, jsonText, nestsDeeperThan, parseJson } from "../../domain/json.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type ToolSpec, toolSpecSchema } from "../../domain/tool.ts";
import { unwrapTool } from "../../domain/tool-definition.ts";
import { fieldsOf, stringOf, textOf } from "../../wire/fields.ts";
import type { Part } from "../conversation.ts";

/** The value that a string holds as JSON. Anything else stays as it is. */
export function decoded(value: unknown): unknown {
  const parsed = typeof value === "string" ? parseJson(value) : undefined;
  return parsed === undefined || nestsDeeperThan(parsed, LIMITS.nesting) ? value : parsed;
}

const SPEAKERS: [RegExp, "instructions" | "user" | "reply"][] = [
  [/^(system|developer)$/i, "instructions"],
  [/^(user|human)$/i, "user"],
  [/^(assistant|model|ai|agent)$/i, "reply"],
];

export function said(role: unknown, text: string): Part[] {
  const type = SPEAKERS.find(([roles]) => roles.test(stringOf(role)))?.[1];
  return type && text.trim() ? [{ type, text }] : [];
}

export function attached(role: unknown): Part[] {
  return said(role, "file")[0]?.type === "user" ? [{ type: "attachment" }] : [];
}

export function idOf(id: unknown): string | undefined {
  return typeof id === "object" || id === undefined ? undefined : String(id) || undefined;
}

export function called(id: unknown, tool: unknown, args: unknown): Part[] {
  if (!stringOf(tool)) return [];
  const given = args === undefined || args === null || args === "" ? {} : decoded(args);
  return [{ type: "call", call: { id: idOf(id), tool: stringOf(tool), args: given } }];
}

export function returned(id: unknown, tool: unknown, content: unknown, error?: unknown): Part[] {
  const result = { id: idOf(id), tool: idOf(tool), result: contentText(content), error: error === true };
  return [{ type: "result", result }];
}

/** A result is text, a list of text blocks, or data, which may be a list of records that have a `text`. */
export function contentText(content: unknown): string {
  if (typeof content === "string") return content;
  if (content === undefined || content === null) return "";
  const isBlock = (item: unknown) =>
    isRecord(item) && /^((in|out)put_)?(text|image)/.test(stringOf(item.type)) && !("id" in item);
  return (Array.isArray(content) && content.every(isBlock) && textOf(content, "\n")) || jsonText(content);
}

/** Tool definitions in any provider's form. Those that have no name, as hosted tools do, are left out. */
export function toolSpecs(definitions: unknown): ToolSpec[] {
  const list = decoded(definitions);
  return (Array.isArray(list) ? list : []).map(decoded).flatMap((definition) => {
    const { functionDeclarations, function_declarations } = fieldsOf(definition);
    const declared = functionDeclarations ?? function_declarations;
    if (declared) return toolSpecs(declared);
    const fields = Object.entries(fieldsOf(unwrapTool(definition))).filter(([, value]) => value !== null);
    const tool = Object.fromEntries(fields);
    const parameters = decoded(tool.parameters);
    return (
      toolSpecSchema.safeParse({ ...tool, parameters: isRecord(parameters) ? parameters : undefined }).data ??
      []
    );
  });
}
