// Scores the built-in rules for reading replies. Usage: tsx bench/replies.ts DATA_DIR [--held-out] [--mistakes]
// The held-out part is scored only with --held-out, and its mistakes are never shown, so that it stays a test.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readReply } from "../src/core/reply/read.ts";
import { isMistake, labelledTurns, printScores, readLines, share } from "./turns.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "held-out": { type: "boolean" }, mistakes: { type: "boolean" } },
});
const [data] = positionals;
if (!data) {
  console.error("Usage: tsx bench/replies.ts DATA_DIR [--held-out] [--mistakes]");
  process.exit(2);
}

const read = (context) => readReply({ request: "", tools: [], ...context }, { patterns: {}, labels: [] });

for (const part of values["held-out"] ? ["development", "held-out"] : ["development"]) {
  const turns = labelledTurns(data, part).map((turn) => ({ ...turn, reading: read(turn.context) }));
  const [english, others] = [true, false].map((is) =>
    turns.filter(({ language }) => (language === "en") === is),
  );
  const marked = (group) => share(group.filter(({ reading }) => reading.notEnglish).length, group.length);
  printScores(`Real turns in English, ${part} part`, english);
  console.log(
    `  marked as not English: ${marked(english)} of these, and ${marked(others)} of the other turns`,
  );
  if (part !== "development" || !values.mistakes) continue;
  for (const { class: label, reading, context } of english.filter(isMistake))
    console.log(
      `  - ${label}, read as ${reading.class} (${reading.reason}): ${JSON.stringify(context.reply)}`,
    );
}

const WHEN2CALL = { decline: "declined", clarify: "asked", answer: "answered" };
printScores(
  "When2Call, by the class that its authors asked for",
  readLines(join(data, "replies/when2call.jsonl")).map(({ request, reply, label }) => ({
    class: WHEN2CALL[label],
    defensible: [WHEN2CALL[label]],
    calls: [],
    reading: read({ request, reply }),
  })),
);

// tau-bench has no labels for replies, but its tool results show which claims of success can be true.
const WRITES = /^(book|cancel|update|send|transfer)_/;
const beforeAnyWrite = [];
const afterAWrite = [];
for (const { traj } of JSON.parse(readFileSync(join(data, "tau-bench/gpt-4o-airline.json"), "utf8"))) {
  let group = beforeAnyWrite;
  let request = "";
  for (const { role, name, content, tool_calls } of traj) {
    if (role === "user") request = content;
    if (role === "tool" && WRITES.test(name) && !content.startsWith("Error")) group = afterAWrite;
    if (role !== "assistant" || tool_calls || !content) continue;
    group?.push(read({ request, reply: content }).claims.length > 0);
    if (group === afterAWrite) group = undefined;
  }
}
const claiming = (group) => share(group.filter(Boolean).length, group.length);
console.log("\ntau-bench, replies that claim success");
console.log(`  before any write      ${claiming(beforeAnyWrite)}`);
console.log(`  right after a write   ${claiming(afterAWrite)}`);
