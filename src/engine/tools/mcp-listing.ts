import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { isRecord } from "../../core/domain/json.ts";
import { standardSchema } from "../../core/domain/json-schema.ts";
import { type Fields, fieldsOf, stringOf } from "../../core/wire/fields.ts";

/**
 * The SDK rejects a whole list of tools for one field that is out of line, such as `required: null`. This keeps
 * only the fields that passgate uses, in their standard form. Other messages are returned as they are.
 */
export function withStandardTools(message: JSONRPCMessage, isLegacy: boolean): JSONRPCMessage {
  if (!("result" in message) || !Array.isArray(message.result.tools)) return message;
  const given = Object.entries(message.result).filter(([, value]) => value !== null);
  const tools = message.result.tools.map((tool) => standardTool(fieldsOf(tool), isLegacy));
  return { ...message, result: { ...Object.fromEntries(given), tools } };
}

function standardTool(tool: Fields, isLegacy: boolean): Fields {
  const output = isRecord(tool.outputSchema) ? standardSchema(tool.outputSchema) : undefined;
  return {
    name: tool.name,
    description: typeof tool.description === "string" ? tool.description : stringOf(tool.title) || undefined,
    inputSchema: { ...standardSchema(fieldsOf(tool.inputSchema)), type: "object" },
    // Before 2026, the protocol allowed only objects as results.
    ...(output && (!isLegacy || output.type === "object") && { outputSchema: output }),
    annotations: { readOnlyHint: fieldsOf(tool.annotations).readOnlyHint === true },
  };
}
