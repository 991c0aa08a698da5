import { isRecord } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf, without } from "../fields.ts";
import type { ToolList } from "../format.ts";
import { keepShown, notAmong, type ToolCodec } from "../tool-list.ts";
import { acceptedSchema } from "../tool-schema.ts";
import { withChangesOf } from "./conversation.ts";

const codec: ToolCodec = {
  read(entry) {
    const { name, description, inputSchema } = fieldsOf(entry.toolSpec ?? entry.systemTool);
    const { json } = fieldsOf(inputSchema);
    return {
      name: stringOf(name),
      description: stringOf(description) || undefined,
      parameters: isRecord(json) ? json : undefined,
    };
  },
  write: ({ name, description, parameters }) => ({
    // The API rejects an empty description.
    toolSpec: {
      name,
      description: description || undefined,
      inputSchema: { json: acceptedSchema(parameters) },
    },
  }),
};

const entriesOf = (request: Fields) => listOf(fieldsOf(request.toolConfig).tools);

const toolsOf = (request: Fields) =>
  entriesOf(request)
    .map(codec.read)
    .filter(({ name }) => name);

const withoutChoice: ToolList["withoutChoice"] = (request, isGone) => {
  const config = fieldsOf(request.toolConfig);
  const { name } = fieldsOf(fieldsOf(config.toolChoice).tool);
  const staysAsItIs = !config.toolChoice || (isGone && !(name && isGone(stringOf(name))));
  return staysAsItIs ? request : { ...request, toolConfig: without(config, ["toolChoice"]) };
};

export const converseTools: ToolList = {
  toolsOf,
  withoutChoice,
  withTools(given, shown) {
    const request = withChangesOf(given, shown);
    if (shown.length === 0) return without(request, ["toolConfig"]);
    const own = toolsOf(request);
    const all = [...keepShown(entriesOf(request), shown, codec), ...notAmong(own, shown).map(codec.write)];
    // A cache point must follow a tool.
    const tools = all.filter(
      (entry, index) => !entry.cachePoint || (index > 0 && !all[index - 1]?.cachePoint),
    );
    const edited = { ...request, toolConfig: { ...fieldsOf(request.toolConfig), tools } };
    return withoutChoice(edited, (name) => !shown.some((tool) => tool.name === name));
  },
};
