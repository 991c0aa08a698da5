import { isRecord, mapLeaves } from "../../domain/json.ts";
import type { ToolSpec } from "../../domain/tool.ts";
import { type Fields, fieldsOf, listOf, stringOf, without } from "../fields.ts";
import type { ToolList } from "../format.ts";
import { keepShown, notAmong, type ToolCodec } from "../tool-list.ts";
import { acceptedSchema } from "../tool-schema.ts";
import { fieldIn, keyIn, snakeCase } from "./spelling.ts";

const DECLARATIONS = "functionDeclarations";

const declarations: ToolCodec = {
  read(declaration) {
    const schema = fieldIn(declaration, "parametersJsonSchema") ?? asJsonSchema(declaration.parameters);
    return {
      name: stringOf(declaration.name),
      description: stringOf(declaration.description) || undefined,
      parameters: isRecord(schema) ? schema : undefined,
    };
  },
  write: ({ name, description, parameters }) => ({
    name,
    description,
    ...(parameters && { parametersJsonSchema: without(acceptedSchema(parameters), ["$schema"]) }),
  }),
};

/** `parameters` is a subset of OpenAPI, which writes its types in capitals. */
function asJsonSchema(schema: unknown): unknown {
  const lowered = (value: unknown, key: string) =>
    key === "type" && typeof value === "string" ? value.toLowerCase() : value;
  return mapLeaves(schema, lowered);
}

/** An entry of `tools` holds function declarations, or tools that Google runs, each under its own name. */
function hostedIn(entry: Fields): string[] {
  return Object.keys(entry).filter((key) => key !== keyIn(entry, DECLARATIONS) && entry[key] != null);
}

/** The API also takes a single entry in place of a list. */
const entriesOf = ({ tools }: Fields) => listOf([tools].flat());

function toolsOf(request: Fields): ToolSpec[] {
  return entriesOf(request).flatMap((entry) => [
    ...listOf(fieldIn(entry, DECLARATIONS)).map(declarations.read),
    ...hostedIn(entry).map((key) => ({ name: snakeCase(key) })),
  ]);
}

const withoutChoice: ToolList["withoutChoice"] = (request, isGone) => {
  const toolConfig = fieldsOf(fieldIn(request, "toolConfig"));
  const key = keyIn(toolConfig, "functionCallingConfig");
  const config = fieldsOf(toolConfig[key]);
  const allowed = fieldIn(config, "allowedFunctionNames");
  const left = Array.isArray(allowed) && isGone ? allowed.filter((name) => !isGone(name)) : [];
  if (!toolConfig[key] || (isGone && !(Array.isArray(allowed) && left.length < allowed.length)))
    return request;
  const relaxed =
    left.length > 0 ? { ...config, [keyIn(config, "allowedFunctionNames")]: left } : { mode: "AUTO" };
  return { ...request, [keyIn(request, "toolConfig")]: { ...toolConfig, [key]: relaxed } };
};

export const geminiTools: ToolList = {
  toolsOf,
  withoutChoice,
  withTools(request, shown) {
    const own = toolsOf(request);
    const gone = notAmong(shown, own).map(({ name }) => name);
    const kept = entriesOf(request).map((entry) => {
      const key = keyIn(entry, DECLARATIONS);
      const functions = keepShown(listOf(entry[key]), shown, declarations);
      const hosted = hostedIn(entry).filter((name) => !gone.includes(snakeCase(name)));
      return {
        ...Object.fromEntries(hosted.map((name) => [name, entry[name]])),
        ...(functions.length > 0 && { [key]: functions }),
      };
    });
    const added = notAmong(own, shown).map(declarations.write);
    const tools: Fields[] = [...kept, added.length > 0 ? { [DECLARATIONS]: added } : {}].filter(
      (entry) => Object.keys(entry).length > 0,
    );
    const bare = without(request, ["tools", keyIn(request, "toolConfig")]);
    // The API rejects a config for calling functions in a request that declares none.
    if (!tools.some((entry) => fieldIn(entry, DECLARATIONS)))
      return tools.length > 0 ? { ...bare, tools } : bare;
    return withoutChoice({ ...request, tools }, (name) => gone.includes(name));
  },
};
