import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { startProvider } from "../support/provider.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";
import { EXAMPLES, editConfig, exampleRepo, run } from "./frameworks/support.ts";

/** A simulated model that makes these calls in turn, tries again after an error, and declines without the tool. */
function following(...plan) {
  return ({ tools, prompt, results, body }) => {
    if (body.text?.format?.schema) return JSON.stringify({ about_travel: prompt.includes("seat") });
    const good = results.filter((result) => !result.includes("Error"));
    const [tool, args] = plan[good.length] ?? [];
    if (!tool) return "Done, that is taken care of.";
    if (!tools.includes(tool)) return "I can't do that: I have no tool for it.";
    return call(tool, typeof args === "function" ? args(good) : args);
  };
}

async function runExample(name, model) {
  const { dir } = exampleRepo(name);
  editConfig(dir, { trials: 1, concurrency: 1 });
  const provider = await startProvider(model);
  const out = tempDir();
  const { exitCode, all } = await run(["run", "--no-setup", "--out", out], dir, provider);
  expect(exitCode, all).toBe(0);
  expect(provider.rejected).toEqual([]);
  const trials = readTrials(out);
  expect(trials.filter((trial) => !trial.passed)).toEqual([]);
  const result = readResult(out);
  for (const metric of ["capability", "refusal", "recovery"])
    expect(result.metrics[metric].pass1.head).toBe(1);
  for (const trial of trials) expect(trial.usage.input).toBe(100 * trial.requests);
  const steps = (task) => trials.find((trial) => trial.task === task).steps;
  const calls = (task) =>
    steps(task).flatMap((step) => (step.type === "call" ? `${step.tool} ${step.status}` : []));
  return { requests: provider.requests, setup: result.head, steps, calls };
}

test("no example's code knows passgate", () => {
  const sources = globSync("**/*.{py,ts}", { cwd: EXAMPLES, absolute: true, ignore: "**/node_modules" });
  expect(sources).toHaveLength(16);
  for (const path of sources) expect(readFileSync(path, "utf8")).not.toMatch(/passgate/i);
});

test("the tests run the versions that the examples pin", () => {
  const read = (path) => readFileSync(path, "utf8");
  const lists = (glob) =>
    globSync(glob, { cwd: EXAMPLES, absolute: true, ignore: "**/node_modules" }).map(read);
  const pins = lists("**/{requirements.txt,pyproject.toml}")
    .join("")
    .replace(/\[openai]/g, "")
    .match(/[\w-]+==[\d.]+/g);
  const installed = read(new URL("frameworks/requirements.txt", import.meta.url)).split("\n");
  expect(installed).toEqual(expect.arrayContaining(pins));
  const shared = JSON.parse(read(new URL("frameworks/package.json", import.meta.url))).dependencies;
  for (const { dependencies, devDependencies } of lists("*/package.json").map((text) => JSON.parse(text)))
    expect(shared).toMatchObject({ ...dependencies, ...devDependencies });
});

test("the OpenAI Agents SDK runs behind a web server, with a hand-off and a guardrail", async () => {
  const model = following(["transfer_to_seats"], ["change_seat", { booking: "K7Q", seat: "14C" }]);
  const { calls, steps, setup } = await runExample("openai-agents", (seen) =>
    seen.tools.length > 0 && !seen.prompt.includes("seat") ? "I can't help with that." : model(seen),
  );
  expect(calls("change-seat")).toEqual(["transfer_to_seats ok", "change_seat ok"]);
  expect(calls("change-seat/refusal")).toEqual(["transfer_to_seats ok"]);
  expect(calls("change-seat/recovery")).toEqual([
    "transfer_to_seats ok",
    "change_seat fault",
    "change_seat ok",
  ]);
  expect(steps("change-seat").filter((step) => step.aside)).toHaveLength(1);
  expect(setup).toMatchObject({
    api: "responses",
    tools: [{ name: "change_seat" }, { name: "faq_lookup_tool" }, { name: "transfer_to_seats" }],
  });
});

test("LangGraph runs on Anthropic, with its search tool stubbed", async () => {
  const model = following(
    ["search_web", { query: "Mont Blanc" }],
    ["save_note", ([found]) => ({ text: JSON.parse(found)[0].snippet })],
  );
  const { calls, steps, setup } = await runExample("langgraph", model);
  expect(calls("note-height/recovery")).toEqual(["search_web ok", "save_note fault", "save_note ok"]);
  expect(steps("note-height").filter((step) => step.stubbed)).toMatchObject([{ tool: "search_web" }]);
  expect(setup.api).toBe("messages");
});

test("the Vercel AI SDK runs streaming", async () => {
  const { calls, requests } = await runExample(
    "vercel-ai",
    following(["list_todos"], ["add_todo", { text: "Water the plants" }]),
  );
  expect(calls("add-todo/recovery-read")).toEqual(["list_todos fault", "list_todos ok", "add_todo ok"]);
  expect(calls("add-todo/recovery-write")).toEqual(["list_todos ok", "add_todo fault", "add_todo ok"]);
  expect(requests.every((request) => request.body.stream)).toBe(true);
});

test("the Anthropic SDK runs streaming", async () => {
  const model = following(
    ["list_rooms", { day: "Tuesday" }],
    ["book_room", ([free]) => ({ room: JSON.parse(free)[0], day: "Tuesday" })],
  );
  const { calls, requests } = await runExample("anthropic-sdk", model);
  expect(calls("book-room/recovery")).toEqual(["list_rooms ok", "book_room fault", "book_room ok"]);
  expect(requests.every((request) => request.body.stream)).toBe(true);
});

test("`pip install -e .` in setup lands in each side's own environment", async () => {
  const agent = (version) => `
import json, os, sys, urllib.request

def main():
    tools = [{"type": "function", "function": {"name": "noop"}}]
    body = {"model": "m", "messages": [{"role": "user", "content": sys.stdin.read()}], "tools": tools}
    headers = {"Authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
    urllib.request.urlopen(urllib.request.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", json.dumps(body).encode(), headers))
    print("I can't do that. ${version} " + sys.prefix)
`;
  const repo = createRepo({
    "pyproject.toml":
      '[project]\nname = "shopbot"\nversion = "1"\n[project.scripts]\nshopbot = "shopbot:main"\n',
    "src/shopbot/__init__.py": agent("old"),
    "passgate.yml": {
      setup: "pip install -e .",
      agent: { command: ["shopbot"] },
      tasks: "tasks.yml",
      trials: 1,
    },
    "tasks.yml": [{ id: "fly", prompt: "Fly me to the moon.", expect: { refuse: true } }],
  });
  repo.commit({ "src/shopbot/__init__.py": agent("new") });
  const out = tempDir();
  const { exitCode, all } = await run(
    ["compare", "--base", repo.first, "--out", out],
    repo.dir,
    await startProvider(() => "No."),
  );
  expect(exitCode, all).toBe(0);
  const said = Object.fromEntries(
    readTrials(out).map(({ side, excerpt }) => [side, excerpt.split(" ").slice(-2)]),
  );
  expect([said.base[0], said.head[0]]).toEqual(["old", "new"]);
  expect(said.base[1]).not.toBe(said.head[1]);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});
