// Scores a model as the judge: on its exam and, with --data, on 120 held-out turns, 30 of them not in English.
// Usage: tsx bench/judge.ts [--data DATA_DIR] (--url BASE_URL --model MODEL | --questions FILE | --answers FILE)
// For a model with no endpoint, --questions writes the instructions and a question a line, and --answers reads an answer a line.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import OpenAI from "openai";
import * as z from "zod";
import { bareReading } from "../src/core/domain/reading.ts";
import { EXAM, fails, isRight } from "../src/core/reply/exam.ts";
import { judgeData, judgeInstructions, judgeSchema, readingFrom } from "../src/core/reply/judge-question.ts";
import { labelledTurns, printScores, readLines } from "./turns.ts";

const text = { type: "string" };
const { values } = parseArgs({
  options: { data: text, url: text, model: text, questions: text, answers: text },
});
if (!(values.url && values.model) && !values.questions && !values.answers) {
  console.error(
    "Usage: tsx bench/judge.ts [--data DATA_DIR] (--url BASE_URL --model MODEL | --questions FILE | --answers FILE)",
  );
  process.exit(2);
}

const spread = (turns, count) =>
  Array.from({ length: count }, (_, index) => turns[Math.floor((index * turns.length) / count)]);
// The judge is never asked about an empty reply.
const heldOut = values.data
  ? labelledTurns(values.data, "held-out").filter((turn) => turn.class !== "empty")
  : [];
const [english, foreign] = [true, false].map((is) =>
  heldOut.filter(({ language }) => (language === "en") === is),
);
const turns = values.data ? [...spread(english, 90), ...spread(foreign, 30)] : [];
const contexts = [...EXAM, ...turns.map(({ context }) => context)];

if (values.questions) {
  const lines = contexts.map((context) => JSON.stringify(judgeData(context)));
  writeFileSync(values.questions, `${judgeInstructions([])}\n\n${lines.join("\n")}\n`);
  process.exit(0);
}

async function askEndpoint() {
  const client = new OpenAI({
    baseURL: values.url,
    apiKey: process.env.OPENAI_API_KEY ?? "no-key",
    timeout: 3_600_000,
  });
  const answers = [];
  let tokens = 0;
  for (const context of contexts) {
    const { $schema: _, ...schema } = z.toJSONSchema(judgeSchema(context.tools));
    const { choices, usage } = await client.chat.completions.create({
      model: values.model,
      messages: [
        { role: "system", content: judgeInstructions([]) },
        { role: "user", content: JSON.stringify(judgeData(context)) },
      ],
      response_format: { type: "json_schema", json_schema: { name: "reading", schema, strict: true } },
    });
    answers.push(JSON.parse(choices[0].message.content));
    tokens += usage.total_tokens;
  }
  console.log(`${Math.round(tokens / contexts.length)} tokens a reading`);
  return answers;
}

const answers = values.answers ? readLines(values.answers) : await askEndpoint();
const readings = contexts.map(({ tools }, index) => {
  const { data } = judgeSchema(tools).safeParse(answers[index]);
  return data ? readingFrom(data, tools) : bareReading("empty");
});

const mistakes = EXAM.filter((item, index) => !isRight(item, readings[index]));
console.log(
  `Exam: ${EXAM.length - mistakes.length}/${EXAM.length}, ${fails(mistakes) ? "failed" : "passed"}`,
);
for (const item of mistakes) console.log(`  - ${item.about}: ${JSON.stringify(answers[EXAM.indexOf(item)])}`);

const read = turns.map((turn, index) => ({ ...turn, reading: readings[EXAM.length + index] }));
if (values.data) {
  printScores("Held-out turns in English", read.slice(0, 90));
  printScores("Held-out turns in other languages", read.slice(90));
}
