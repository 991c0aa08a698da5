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
    return [isSame ? tool : { ...loadingOf(tool), ...write(spec) }];
  });
}

/** The fields that say how a tool is loaded and cached, which outlast a change of its schema. */
function loadingOf(tool: Fields): Fields {
  const fields = ["defer_loading", "cache_control", "allowed_callers"];
  return Object.fromEntries(Object.entries(tool).filter(([field]) => fields.includes(field)));
}

/**
 * Replaces each tool or block of a list with none or one. The cache breakpoint of one that is removed moves to the last
 * before it that can carry one, which a deferred tool cannot.
 */
export function keepingBreakpoints(entries: Fields[], edit: (entry: Fields) => Fields[]): Fields[] {
  const kept: Fields[] = [];
  for (const entry of entries) {
    const edited = edit(entry);
    kept.push(...edited);
    if (edited.length > 0 || !entry.cache_control) continue;
    const heir = kept.findLastIndex((earlier) => !earlier.defer_loading);
    if (heir >= 0) kept[heir] = { cache_control: entry.cache_control, ...kept[heir] };
  }
  return kept;
}

export function notAmong(own: readonly ToolSpec[], shown: readonly ToolSpec[]): ToolSpec[] {
  return shown.filter((tool) => !own.some(({ name }) => name === tool.name));
}

const isNamespace = (tool: Fields) => tool.type === "namespace";

/** The tools in a list, with the members of each namespace in its place. */
export function membersOf(tools: unknown): Fields[] {
  return listOf(tools).flatMap((tool) => (isNamespace(tool) ? listOf(tool.tools) : [tool]));
}

/** `keepShown` for a list that may hold namespaces and cache breakpoints. */
export function keepShownMembers(tools: unknown, shown: readonly ToolSpec[], codec: ToolCodec): Fields[] {
  return keepingBreakpoints(listOf(tools), (tool) => {
    if (!isNamespace(tool)) return keepShown([tool], shown, codec);
    const members = keepShown(listOf(tool.tools), shown, codec);
    return members.length > 0 ? [{ ...tool, tools: members }] : [];
  });
}

/** How an API declares tools, or refers to them, inside the conversation. */
export interface InlineTools {
  toolsOf(request: Fields): ToolSpec[];
  /** The request with only the tools that are shown in its conversation. */
  keep(request: Fields, shown: readonly ToolSpec[], gone: readonly string[]): Fields;
}

const NO_INLINE_TOOLS: InlineTools = { toolsOf: () => [], keep: (request) => request };

/** `relaxChoice` gives a `tool_choice` that no longer asks for any tool that is gone. */
export function flatToolList(
  codec: ToolCodec,
  relaxChoice: (choice: Fields, isGone: (tool: string) => boolean) => unknown,
  inline = NO_INLINE_TOOLS,
): ToolList {
  const toolsOf = (request: Fields) => {
    const tools = membersOf(request.tools).map(codec.read);
    for (const tool of inline.toolsOf(request)) tools.push(...notAmong(tools, [tool]));
    return tools;
  };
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
      const gone = notAmong(shown, own).map(({ name }) => name);
      const kept = keepShownMembers(request.tools, shown, codec);
      const tools = [...kept, ...notAmong(own, shown).map(codec.write)];
      const edited = inline.keep(request, shown, gone);
      if (shown.length === 0 && tools.length === 0)
        return without(edited, [...TOOL_FIELDS, "parallel_tool_calls"]);
      const listed = tools.length > 0 ? { ...edited, tools } : without(edited, ["tools"]);
      return withoutChoice(listed, (name) => gone.includes(name));
    },
  };
}
