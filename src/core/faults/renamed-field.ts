// The tool's API has renamed an argument. It rejects the old name, and its schema then shows the new one.
import { isRecord } from "../domain/json.ts";
import type { FaultDefinition } from "./kind.ts";

export const renamedField: FaultDefinition = {
  needs: ["field", "to"],
  error: ({ field, to }) => `Error: HTTP 400 Bad Request. Unknown field "${field}": it is now named "${to}".`,
  excusesStopping: false,
  strikes: ({ field = "" }, args) => Object.hasOwn(args, field),
  afterwards: {
    parameters({ field, to }, schema) {
      const { properties, required } = schema;
      return {
        ...schema,
        ...(isRecord(properties) && { properties: withKeyRenamed(properties, field, to) }),
        ...(Array.isArray(required) && { required: required.map((key) => (key === field ? to : key)) }),
      };
    },
    toolArgs: ({ field, to }, args) => withKeyRenamed(args, to, field),
  },
};

function withKeyRenamed(object: Record<string, unknown>, from = "", to = ""): Record<string, unknown> {
  if (!Object.hasOwn(object, from)) return object;
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}
