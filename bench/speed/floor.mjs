// The floor: the bare SDK makes the requests that a comparison would, at the same concurrency.
import { readFileSync } from "node:fs";
import OpenAI from "openai";

const { instructions, prompts, tools } = JSON.parse(readFileSync("requests.json", "utf8"));
const queue = prompts.flatMap((prompt) =>
  instructions.flatMap((system) => Array(4).fill({ system, prompt })),
);
const client = new OpenAI();

async function work() {
  for (let next = queue.pop(); next; next = queue.pop()) {
    const messages = [
      { role: "system", content: next.system },
      { role: "user", content: next.prompt },
    ];
    await client.chat.completions.create({ model: "bench", messages, tools });
  }
}
await Promise.all(Array.from({ length: 16 }, work));
