// What the suite already shows of a tool, so that a draft's ids and facts look like the user's own.

import { isRecord, jsonText } from "../domain/json.ts";
import { callsIn } from "../domain/paths.ts";
import { excerpt } from "../domain/text.ts";
import { resultText, type ToolSpec } from "../domain/tool.ts";
import type { WrittenTask } from "../suite/written-task.ts";
import { overlap, relatedLookups, topicsOf } from "./likeness.ts";
import { parametersOf } from "./parameters.ts";
import type { Toolkit } from "./toolkit.ts";

const EXAMPLE_CHARACTERS = 300;
const MOST_REQUESTS = 3;

/** One record from a stub of the tool or of a related lookup, or else from a task's state. */
export function exampleData(tool: ToolSpec, kit: Toolkit, tasks: readonly WrittenTask[]): string | undefined {
  const stubbed = [tool, ...relatedLookups(tool, kit)]
    .flatMap(({ name }) => [kit.config, ...tasks].flatMap(({ stubs }) => stubs?.[name] ?? []))
    .flatMap(({ result, cases = [] }) => [result, ...cases.map((each) => !each.error && each.result)])
    .find((result) => typeof result === "object" && result !== null);
  const topics = topicsOf([tool, ...parametersOf(tool)].map(({ name }) => name).join(" "));
  const stored = () =>
    tasks
      .flatMap(({ state }) => (isRecord(state) ? Object.entries(state) : []))
      .filter(([key]) => overlap(topicsOf(key), topics) > 0)
      .map(([key, records]) => firstOf(key, records))
      .find(Boolean);
  const text = stubbed ? resultText(stubbed) : stored();
  return text && excerpt(text, EXAMPLE_CHARACTERS);
}

function firstOf(key: string, records: unknown): string | undefined {
  const [first] = typeof records === "object" && records !== null ? Object.entries(records) : [];
  return first && jsonText({ [key]: Array.isArray(records) ? [first[1]] : Object.fromEntries([first]) });
}

/** The latest requests for this tool, which a new one must not repeat. */
export function earlierRequests({ name }: ToolSpec, tasks: readonly WrittenTask[]): string[] {
  return tasks
    .filter((task) => callsIn(task).some(([call]) => call.tool === name))
    .flatMap(({ prompt }) => (prompt ? excerpt(prompt, 150) : []))
    .slice(-MOST_REQUESTS);
}
