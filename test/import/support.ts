import { entriesIn } from "../../src/core/conversations/entries.ts";
import { readConversations } from "../../src/core/conversations/formats/table.ts";
import { importConversations } from "../../src/core/conversations/import.ts";
import { configSchema } from "../../src/core/domain/config.ts";
import { jsonText } from "../../src/core/domain/json.ts";
import { hashOf } from "../../src/engine/config/folder.ts";

/** A chat in OpenAI's form. Texts alternate between user and agent, and `[tool, args, result]` is a call. */
export function chat(...steps) {
  let speaksNext = "user";
  const messages = steps.flatMap((step, index) => {
    if (typeof step === "string") {
      const role = speaksNext;
      speaksNext = role === "user" ? "assistant" : "user";
      return { role, content: step };
    }
    const [name, args, result] = step;
    const id = `call_${index}`;
    const content = typeof result === "string" ? result : jsonText(result);
    return [
      {
        role: "assistant",
        tool_calls: [{ id, type: "function", function: { name, arguments: jsonText(args) } }],
      },
      ...(result === undefined ? [] : [{ role: "tool", tool_call_id: id, content }]),
    ];
  });
  return { messages };
}

export const jsonLines = (values) => values.map((value) => `${jsonText(value)}\n`).join("");

export function readLog(text) {
  const { entries, skipped } = entriesIn(typeof text === "string" ? text : jsonLines(text), "log.jsonl");
  const found = readConversations(entries);
  return { ...found, skipped: [...skipped, ...found.skipped] };
}

export function imported(chats, { config = {}, tools = undefined, ...settings } = {}) {
  const parsed = configSchema.parse({
    agent: { model: "m" },
    tasks: "*.yml",
    readOnly: ["get_*"],
    ...config,
  });
  const outcome = importConversations(readLog(chats).conversations, {
    agent: { config: parsed, tools },
    readers: { patterns: parsed.replies, labels: [] },
    existing: [],
    seed: 1,
    findSecrets: () => [],
    hash: hashOf,
    ...settings,
  });
  return { ...outcome, tasks: outcome.added.map(({ task }) => task) };
}

export const taskFrom = (...steps) => imported([chat(...steps)]).tasks[0];
