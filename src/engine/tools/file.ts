import { resultText } from "../../core/domain/tool.ts";
import { readDocument } from "../config/documents.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { readToolList } from "../config/tool-list.ts";
import type { ToolSource } from "./source.ts";

/** Tools with fixed results, from a JSON or YAML file. */
export function loadFileSource(name: string, folder: ConfigFolder): ToolSource {
  const { path, file } = folder.locate(name);
  const definitions = readToolList(readDocument(path, file));
  const results = new Map(definitions.map((tool) => [tool.name, resultText(tool.result)]));
  return {
    tools: definitions.map(({ result, ...spec }) => spec),
    open: () => ({
      call: async (tool) => ({ text: results.get(tool) ?? "", isError: false }),
      close: async () => {},
    }),
    close: async () => {},
  };
}
