// What the APIs share that name the model in the body, and keep their tools in `tools` and `tool_choice`.
import { isRecord, sameJson } from "../domain/json.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { type Fields, listOf, stringOf, without } from "./fields.ts";
import type { Routing, ToolList } from "./format.ts";

export const TOOL_FIELDS = ["tools", "tool_choice"];

/** For an API whose requests all go to one path, with a bearer key. */
export function fixedRoute(path: string): Omit<Routing, "provider"> {
  return {
    // OpenAI's Assistants API has a route of the same name under /threads.
    serves: (given) => given.endsWith(path) && !given.includes("/threads/"),
    urlFor: (baseUrl) => baseUrl + path,
    baseOf: (url) => url.slice(0, url.lastIndexOf(path)),
    modelOf: (request) => stringOf(request.model),
    keyHeaders: (key) => ({ authorization: `Bearer ${key}` }),
  };
}

/** How an API writes one tool. */
export interface ToolCodec {
  read(tool: Fields): ToolSpec;
  write(tool: ToolSpec): Fields;
}

/**
 * Edits a list of tools: removes those that are not shown, and rewrites those whose description or schema was changed.
 * An entry with no name, such as a cache point, stays.
 */
export function keepShown(tools: Fields[], shown: readonly ToolSpec[], { read, write }: ToolCodec): Fields[] {
  return tools.flatMap((tool): Fields[] => {
    const { name, description, parameters } = read(tool);
    const spec = name ? shown.find((each) => each.name === name) : undefined;
    if (!spec) return name ? [] : [tool];
    const isSame =
      spec.description === description &&
      (spec.parameters === parameters || sameJson(spec.parameters, parameters));
    return [isSame ? tool : write(spec)];
  });
}

export function notAmong(own: readonly ToolSpec[], shown: readonly ToolSpec[]): ToolSpec[] {
  return shown.filter((tool) => !own.some(({ name }) => name === tool.name));
}

const isNamespace = (tool: Fields) => tool.type === "namespace";

/** `relaxChoice` gives a `tool_choice` that no longer asks for any tool that is gone. */
export function flatToolList(
  codec: ToolCodec,
  relaxChoice: (choice: Fields, isGone: (tool: string) => boolean) => unknown,
): ToolList {
  const toolsOf = (request: Fields) =>
    listOf(request.tools)
      .flatMap((tool) => (isNamespace(tool) ? listOf(tool.tools) : [tool]))
      .map(codec.read);
  const withoutChoice: ToolList["withoutChoice"] = (request, isGone) => {
    if (!isGone) return without(request, ["tool_choice"]);
    const choice = request.tool_choice;
    return isRecord(choice) ? { ...request, tool_choice: relaxChoice(choice, isGone) } : request;
  };
  return {
    toolsOf,
    withoutChoice,
    withTools(request, shown) {
      const own = toolsOf(request);
      const kept = listOf(request.tools).flatMap((tool) => {
        if (!isNamespace(tool)) return keepShown([tool], shown, codec);
        const members = keepShown(listOf(tool.tools), shown, codec);
        return members.length > 0 ? [{ ...tool, tools: members }] : [];
      });
      const tools = [...kept, ...notAmong(own, shown).map(codec.write)];
      if (tools.length === 0) return without(request, [...TOOL_FIELDS, "parallel_tool_calls"]);
      const gone = notAmong(shown, own).map(({ name }) => name);
      return withoutChoice({ ...request, tools }, (name) => gone.includes(name));
    },
  };
}
