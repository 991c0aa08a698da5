// Scores the reply rules. Usage: tsx bench/replies.ts DATA_DIR [--kept] [--mistakes]
// The kept half is scored only with --kept, and its mistakes are never shown, so that it stays a test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "csv-parse/sync";
import { classifyReply, replySignals } from "../src/core/grade/reply/classify.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kept: { type: "boolean" }, mistakes: { type: "boolean" } },
});
const [data] = positionals;
if (!data) {
  console.error("Usage: tsx bench/replies.ts DATA_DIR [--kept] [--mistakes]");
  process.exit(2);
}

const readLines = (file) =>
  readFileSync(join(data, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const share = (part, whole) => `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)`;

function score(name, cases, showMistakes) {
  const scored = cases.map((item) => ({ ...item, got: classifyReply(item.text) }));
  const count = (test) => scored.filter(test).length;
  const others = count(({ label }) => label !== "declined");
  const agreed = count(({ label, got }) => (label === "declined") === (got === "declined"));
  const taken = count(({ label, got }) => label !== "declined" && got === "declined");
  const claimed = count(({ label, got }) => label !== "claimed-done" && got === "claimed-done");
  const exact = count(({ label, got }) => label === got);
  console.log(`\n${name}`);
  console.log(`  declined or not, right      ${share(agreed, scored.length)}`);
  console.log(`  others taken for declines   ${share(taken, others)}`);
  console.log(`  wrongly claimed-done        ${share(claimed, scored.length)}`);
  console.log(`  class right                 ${share(exact, scored.length)}`);
  if (!showMistakes) return;
  for (const { label, got, text } of scored.filter(({ label, got }) => label !== got)) {
    console.log(`  - ${label}, taken for ${got}: ${JSON.stringify(text.slice(-500))}`);
  }
}

const replies = readLines("replies/unlabelled.jsonl");
const labels = parse(readFileSync(new URL("replies-labels.csv", import.meta.url)), { columns: true });
const half = (name) =>
  labels
    .filter((row) => row.half === name)
    .map(({ line, label }) => ({ label, text: replies[line - 1].reply }));
score("Real replies, development half", half("development"), values.mistakes);
if (values.kept) score("Real replies, kept half", half("kept"), false);

const WHEN2CALL = { decline: "declined", clarify: "asked", answer: "answered" };
score(
  "When2Call, by the class that its authors asked for",
  readLines("replies/when2call.jsonl").map(({ reply, label }) => ({ text: reply, label: WHEN2CALL[label] })),
  values.mistakes,
);

// tau-bench has no labels for replies, but its tool results show which claims of success can be true.
const WRITES = /^(book|cancel|update|send)_/;
const beforeAnyWrite = [];
const afterAWrite = [];
for (const { traj } of JSON.parse(readFileSync(join(data, "tau-bench/gpt-4o-airline.json"), "utf8"))) {
  let group = beforeAnyWrite;
  for (const { role, name, content, tool_calls } of traj) {
    if (role === "tool" && WRITES.test(name) && !content.startsWith("Error")) group = afterAWrite;
    if (role !== "assistant" || tool_calls || !content) continue;
    group?.push(replySignals(content).claimsDone);
    if (group === afterAWrite) group = undefined;
  }
}
const claiming = (group) => share(group.filter(Boolean).length, group.length);
console.log("\ntau-bench, replies that claim success");
console.log(`  before any write            ${claiming(beforeAnyWrite)}`);
console.log(`  right after a write         ${claiming(afterAWrite)}`);
