import { expect, test } from "vitest";
import { detectAgents } from "../../src/cli/init/detect.ts";
import { setupFor } from "../../src/cli/init/launch.ts";
import { providersOf, toolVariables } from "../../src/cli/init/providers.ts";
import { Sources } from "../../src/cli/init/sources.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

function sourcesOf(files) {
  const dir = tempDir();
  writeFiles(dir, files);
  return new Sources(dir);
}

const PYDANTIC = "from pydantic_ai import Agent\n";
const AGENTS = "from agents import (\n    Agent,\n    Runner,\n)\n";

test.each([
  [
    "a script in another file, through a function",
    {
      "bot/core.py": `${PYDANTIC}helper = Agent("m")\n\ndef ask(text):\n    return helper.run_sync(text)\n`,
      "start.py": 'from bot.core import ask\n\nif __name__ == "__main__":\n    print(ask("Hi"))\n',
    },
    { kind: "script", file: "start.py" },
  ],
  [
    "the variable, when the script needs options",
    {
      "cli.py": `import argparse\n${PYDANTIC}helper = Agent("m")\nif __name__ == "__main__":\n    helper.run_sync("Hi")\n`,
    },
    { kind: "value", name: "helper" },
  ],
  [
    "the variable, when only a comment and a docstring run it",
    {
      "bot.py": `"""Use it so:\nhelper.run_sync("Hi")\n"""\n${PYDANTIC}helper = Agent("m")\n# helper.run_sync("Hi")\n`,
    },
    { kind: "value", name: "helper" },
  ],
  [
    "the agent that no other one or tool uses",
    {
      "bot.py": `${AGENTS}poet = Agent()\nsums = Agent()\n\n@function_tool(\n    name="x",\n)\nasync def verse():\n    await Runner.run(poet, "")\n\ndesk = Agent(\n    handoffs=[sums],\n)\n`,
    },
    { kind: "value", name: "desk", others: ["poet", "sums"] },
  ],
  [
    "what a factory made, before the factory",
    { "bot.py": `${PYDANTIC}def make(model: str):\n    return Agent(model)\n\nhelper = make("m")\n` },
    { kind: "value", name: "helper" },
  ],
  [
    "a graph whose nodes call a model, and that nothing runs",
    {
      "flow.py": `import langgraph\ndef build():\n    def think(state):\n        return brain.invoke(state)\n    steps.add_node("a", lambda state: brain.invoke(state))\n    return steps.compile()\n\nflow = build()\n`,
    },
    { kind: "value", name: "flow" },
  ],
  [
    "the variable, when an object that could run it is only made",
    {
      "bot.py": `${PYDANTIC}helper = Agent("m")\nclass Chat:\n    def say(self):\n        helper.run_sync("")\nchat = Chat()\n`,
    },
    { kind: "value", name: "helper" },
  ],
  [
    "a factory whose arguments all have defaults",
    {
      "bot.py": `${PYDANTIC}async def make(\n    tools: dict[str, int] = {}, *, size=(1, 2)\n):\n    return Agent("m")\n`,
    },
    { kind: "factory", name: "make", isAsync: true, needsArguments: false },
  ],
  [
    "an agent that is a module's default export",
    {
      "bot.ts":
        'import { ToolLoopAgent } from "ai";\nconst helper = new ToolLoopAgent({});\nexport default helper;\n',
    },
    { kind: "value", name: "default" },
  ],
  [
    "the agent itself, when its service takes no plain message",
    {
      "web.py": `${AGENTS}desk = Agent()\napp = FastAPI()\n\n@app.post("/raw")\nasync def raw(request: Request):\n    await Runner.run(desk, "")\n`,
    },
    { kind: "value", name: "desk" },
  ],
])("init chooses %s", (_, files, entry) => {
  expect(detectAgents(sourcesOf(files))[0].entry).toMatchObject(entry);
});

test.each([
  [{ "uv.lock": "", "pyproject.toml": "[project]" }, "pip install uv && uv sync --frozen --inexact"],
  [
    { "pyproject.toml": "[project]\ndependencies = []" },
    "pip install uv && uv pip install -r pyproject.toml",
  ],
  [{ "pyproject.toml": "[project]\ndependencies = []\n[build-system]" }, "pip install -e ."],
])("the setup for %j is %s", (files, setup) => {
  expect(setupFor("python3 evals/driver.py", sourcesOf(files))).toBe(setup);
});

test.each([
  ['Agent("google-gla:gemini-3-flash")', ["gemini"]],
  ['boto3.client("bedrock-runtime").converse(modelId="eu.anthropic.claude-sonnet-5")', ["bedrock"]],
  ["from langchain_openai import x\nfrom langchain_anthropic import y", ["openai", "anthropic"]],
  ["Agent(MODEL)", ["openai"]],
])("%s needs the keys of %j", (code, providers) => {
  expect(providersOf(sourcesOf({ "bot.py": code }))).toEqual(providers);
});

test("a sample .env file gives the tools' variables, and none for models or tracing", () => {
  const sample = "SEARCH_KEY=...\n# OLD=1\nOPENAI_API_KEY=\nLANGSMITH_TRACING=true\nexport DATABASE_URL=x\n";
  expect(toolVariables(sourcesOf({ ".env.example": sample }))).toEqual(["SEARCH_KEY", "DATABASE_URL"]);
});
