import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { jsonChanges, jsonText, parseJson } from "../../src/core/domain/json.ts";
import { mismatch, textMismatch } from "../../src/core/match/match.ts";
import { schemaError } from "../../src/core/match/schema.ts";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { appendTask } from "../../src/engine/config/append-task.ts";
import { parseDocuments } from "../../src/engine/config/documents.ts";
import { tempDir } from "../support/repo.ts";

const ID = 1234567890123456789n;
const NEXT = ID + 1n;

it("JSON keeps large integers, and leaves alone what only looks like one", () => {
  const leaf = fc.oneof(
    fc.bigInt({ min: 2n ** 53n, max: 2n ** 90n }).chain((n) => fc.constantFrom(n, -n)),
    fc.constantFrom(`${ID}`, `bigint:${ID}`, `": ${ID}, \\`, 0.30000000000000004, 2 ** 53 - 1, 1e300, null),
  );
  const value = fc.dictionary(fc.constantFrom("a", "0", `${ID}`), fc.oneof(leaf, fc.array(leaf)));
  const survives = (one, indent) => void expect(parseJson(jsonText(one, indent))).toEqual(one);
  fc.assert(fc.property(value, fc.constantFrom(0, 2), survives), { seed: 1 });
  expect(parseJson(`${ID}`)).toBe(ID);
  expect(parseJson(`{"a": ${ID}, "a": 1}`)).toEqual({ a: 1 });
});

it.each(["yml", "json", "jsonl"])("a .%s task file is written and read with every digit", (extension) => {
  const path = join(tempDir(), `tasks.${extension}`);
  const tasks = [ID, -NEXT].map((order) => ({ id: "a", state: { order } }));
  for (const task of tasks) appendTask(path, path, task);
  expect(parseDocuments(readFileSync(path, "utf8"), path).flatMap(({ value }) => value)).toEqual(tasks);
});

it.each([
  ID,
  { $eq: ID },
  { $lte: ID },
  { $near: [ID, 0] },
  { $regex: "789$" },
  { $schema: { const: ID } },
  { $schema: { type: "integer", enum: [ID] } },
  { $schema: { exclusiveMaximum: NEXT, maxLength: NEXT } },
  { $schema: { not: { multipleOf: 10 } } },
])("matcher %# tells an id from its neighbour", (matcher) => {
  expect(mismatch({ ids: [matcher] }, { ids: [ID] })).toBeUndefined();
  expect(mismatch({ ids: [matcher] }, { ids: [NEXT] })).toBeDefined();
});

it("replies, states and schemas tell them apart too", () => {
  expect(textMismatch(ID, `It is order ${ID}.`)).toBeUndefined();
  expect(textMismatch(ID, `It is order ${NEXT}.`)).toBeDefined();
  expect(jsonChanges({ a: ID, b: 1e18 }, { a: NEXT, b: 10n ** 18n }).map(({ path }) => path)).toEqual(["/a"]);
  const ids = { $defs: { id: { minimum: ID } }, items: { $ref: "#/$defs/id" }, uniqueItems: true };
  expect(schemaError(ids, [ID, NEXT])).toBeUndefined();
  expect(schemaError(ids, [ID, ID - 1n])).toBe(`arguments/1 must be >= ${ID}`);
});

it.each([
  ["messages", `{"type":"message","content":[{"type":"tool_use","id":"c","name":"a","input":{"id":${ID}}}]}`],
  [
    "gemini",
    `{"candidates":[{"content":{"parts":[{"functionCall":{"name":"a","args":{"id":${ID}}}}]},"finishReason":"STOP"}]}`,
  ],
  [
    "converse",
    `{"output":{"message":{"content":[{"toolUse":{"toolUseId":"c","name":"a","input":{"id":${ID}}}}]}},"stopReason":"tool_use"}`,
  ],
])("a call keeps its digits when a reply of the %s API is rewritten and streamed", (api, text) => {
  const format = FORMATS[api];
  const reply = parseJson(text);
  const assembly = format.assemble();
  for (const event of format.streamOf(format.withCalls(reply, format.readReply(reply).calls), {}))
    assembly.add(event);
  expect(format.readReply(assembly.body()).calls[0].arguments).toBe(`{"id":${ID}}`);
});
