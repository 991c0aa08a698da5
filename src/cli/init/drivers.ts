import { posix } from "node:path";
import type { Service } from "./detect.ts";
import { FASTAPI_DRIVER } from "./fastapi-driver.ts";
import type { Framework, Target } from "./frameworks/framework.ts";
import { nodeOpening } from "./node-driver.ts";
import { projectOf, pythonModule } from "./project.ts";
import { pythonOpening } from "./python-driver.ts";
import type { Sources } from "./sources.ts";

const CONTRACT = [
  "passgate runs this once for each turn: the user's message comes in, and the answer goes to standard output.",
  "The conversation so far is in messages.json, in the folder that PASSGATE_DIR names.",
];

const header = (mark: string) => CONTRACT.map((line) => `${mark} ${line}`).join("\n");

export function frameworkDriver({ language, env, driver }: Framework, target: Target): string {
  return language === "python"
    ? `${header("#")}\n${pythonOpening(driver(target), env, target)}`
    : `${header("//")}\n${nodeOpening(driver(target), env, target)}`;
}

export function serviceDriver({ route, field, isDescribed }: Service): string {
  if (isDescribed) return `${header("//")}\n${FASTAPI_DRIVER}`;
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

export function plainPythonDriver(file: string, sources: Sources): string {
  const { module, paths } = pythonModule(file, sources);
  const folders = paths.map((path) => posix.join(projectOf(file, sources), path));
  return `${header("#")}
import os
import runpy
import sys

sys.path[:0] = map(os.path.abspath, ${JSON.stringify(folders)})
message = os.environ["PASSGATE_PROMPT"]

# Fill in: import your agent, call it with the message and print its answer. Until then it runs as a script.
sys.argv[1:] = [message]
runpy.run_module(${JSON.stringify(module)}, run_name="__main__")
`;
}

export function plainNodeDriver(path: string): string {
  return `${header("//")}
const message = process.env.PASSGATE_PROMPT;
const agent = await import(${JSON.stringify(path)});

// Fill in: call your agent with the message, and print its answer.
const run = [agent.default, agent.run, agent.runAgent, agent.main].find((it) => typeof it === "function");
if (!run) throw new Error("Fill in this driver: it found no function to call in the agent's module.");
console.log(await run(message));
`;
}
