import type { Service } from "./detect.ts";

const CONTRACT = [
  "passgate runs this once for each turn: the user's message comes in, and the answer goes to standard output.",
  "The conversation so far is in messages.json, in the folder that PASSGATE_DIR names.",
];

const header = (mark: string) => CONTRACT.map((line) => `${mark} ${line}`).join("\n");

export function serviceDriver({ route, field }: Service): string {
  return `${header("//")}
const message = process.env.PASSGATE_PROMPT;

// Fill in: the route and the body that your service takes.
const response = await fetch(new URL(${JSON.stringify(route)}, process.env.PASSGATE_URL), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ ${field === "message" ? field : `${field}: message`} }),
});
const text = await response.text();
if (!response.ok) throw new Error(\`The service answered \${response.status}: \${text}\`);

// Fill in: where its reply holds the answer.
const isJson = response.headers.get("content-type")?.includes("json");
const reply = isJson ? JSON.parse(text) : {};
const fields = ["answer", "reply", "response", "output", "message", "content", "text"];
console.log(fields.map((name) => reply?.[name]).find((value) => typeof value === "string") ?? text);
`;
}

export function pythonDriver(module: string): string {
  return `${header("#")}
import os
import runpy
import sys

sys.path.insert(0, os.getcwd())
message = os.environ["PASSGATE_PROMPT"]

# Fill in: import your agent, call it with the message and print its answer. Until then it runs as a script.
sys.argv[1:] = [message]
runpy.run_module(${JSON.stringify(module)}, run_name="__main__")
`;
}

export function nodeDriver(path: string): string {
  return `${header("//")}
const message = process.env.PASSGATE_PROMPT;
const agent = await import(${JSON.stringify(path)});

// Fill in: call your agent with the message, and print its answer.
const run = [agent.default, agent.run, agent.runAgent, agent.main].find((it) => typeof it === "function");
if (!run) throw new Error("Fill in this driver: it found no function to call in the agent's module.");
console.log(await run(message));
`;
}
