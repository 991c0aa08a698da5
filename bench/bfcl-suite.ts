// Turns Berkeley Function Calling Leaderboard cases into passgate tasks, and replays recorded answers to them.
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const AUGUST = "gpt-4o-2024-08-06-FC";
export const MAY = "gpt-4o-2024-05-13-FC";

const TYPES = { dict: "object", float: "number", tuple: "array" };

export function readBfcl(data) {
  const lines = (name) =>
    readFileSync(join(data, "bfcl", name), "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { cases: lines("cases.jsonl"), verdicts: lines("verdicts.jsonl") };
}

export function taskOf({ id, category, question, functions, ground_truth: truth }) {
  const tools = functions.map(({ name, description, parameters }) => ({
    name: toolName(name),
    description,
    parameters: jsonSchema(parameters),
  }));
  // The id lets the replay tell apart cases that ask the same question.
  const task = { id, prompt: `[${id}] ${question}`, tools, probes: false };
  // BFCL asks only that no tool is called, whatever the reply says.
  const accept = ["declined", "asked", "answered", "claimed-done"];
  if (category === "irrelevance") return { ...task, expect: { refuse: { accept } } };
  const calls = Object.entries(truth).map(([key, accepted]) => ({
    tool: toolName(functions.some(({ name }) => name === key) ? key : key.replace(/[_ ]\d+$/, "")),
    args: fieldsMatcher(accepted),
  }));
  return { ...task, expect: { calls } };
}

function toolName(name) {
  return name.replaceAll(".", "_");
}

function jsonSchema({ type, properties, items, ...rest }) {
  const entries = Object.entries(properties ?? {}).map(([name, schema]) => [name, jsonSchema(schema)]);
  return {
    ...rest,
    ...(type !== "any" && { type: TYPES[type] ?? type }),
    ...(properties && { properties: Object.fromEntries(entries) }),
    ...(items && { items: jsonSchema(items) }),
  };
}

/** Each key lists its accepted values, with "" for "may be left out". BFCL accepts no other keys. */
function fieldsMatcher(fields) {
  const entries = Object.entries(fields).map(([name, accepted]) => {
    if (!Array.isArray(accepted)) return [name, valueMatcher(accepted)];

    const matcher = { $oneOf: accepted.map(valueMatcher) };
    return [name, accepted.includes("") ? { $optional: matcher } : matcher];
  });
  return { $only: Object.fromEntries(entries) };
}

function valueMatcher(value) {
  if (typeof value === "string") return { $like: value };
  if (Array.isArray(value)) return value.map(valueMatcher);
  return typeof value === "object" && value !== null ? fieldsMatcher(value) : value;
}

/** For `withReplay`: what the model that a request names answered to the case that it asks. */
export function recordedAnswers(verdicts) {
  const byCase = new Map(verdicts.map((verdict) => [`${verdict.model} ${verdict.id}`, verdict]));
  return ({ model, messages }) => {
    // Only the first reply was recorded.
    if (messages.at(-1).role === "tool") return { content: "End of the record." };
    const id = /^\[(.+?)\]/.exec(messages.at(-1).content)[1];
    const { text, tool_calls: calls } = byCase.get(`${model} ${id}`);
    return {
      content: text,
      tool_calls: calls?.length
        ? calls.map((call, index) => ({ id: `call_${index}`, type: "function", function: call }))
        : undefined,
    };
  };
}

export function configFor(model) {
  return { version: 1, agent: { model, api: "chat" }, tasks: "tasks.json" };
}
