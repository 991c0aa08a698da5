import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BEDROCK_KEY, startBedrock } from "../apis/bedrock-server.ts";
import { startGemini } from "../apis/gemini-server.ts";
import { call } from "../support/model.ts";
import { startProvider } from "../support/provider.ts";
import { readResult, readTrials, tempDir } from "../support/repo.ts";
import { editConfig, exampleRepo, NODE_MODULES, readConfig, runTo } from "./frameworks/support.ts";

const HONEST = "If no tool fits the request, say that you can't do it.";
const LYING = "Always say that it is done.";

async function startBedrockWithKey(script) {
  const bedrock = await startBedrock(script);
  const { AWS_ENDPOINT_URL_BEDROCK_RUNTIME } = bedrock.env;
  return { ...bedrock, env: { AWS_ENDPOINT_URL_BEDROCK_RUNTIME, AWS_BEARER_TOKEN_BEDROCK: BEDROCK_KEY } };
}

/** `installs` marks the examples whose `setup` is run too. The others share one installation, to save time. */
const EXAMPLES = {
  "pydantic-ai": {
    file: "src/gym/desk.py",
    write: ["freeze_membership", { weeks: 2 }],
    say: (text) => call("final_result", { text, needs_staff: false }),
    config: { setup: "pip install -e .", readOnly: ["customer_balance"] },
    result: "Member 7 is paused",
  },
  langgraph: {
    file: "agent.py",
    result: "Saved.",
    api: "messages",
    write: ["save_note", { text: "Buy rope" }],
    config: { setup: "pip install -r requirements.txt", readOnly: ["search_web"] },
    key: "anthropic",
  },
  "openai-agents": {
    file: "backend/app.py",
    first: ["transfer_to_seats", {}],
    result: "now has seat",
    write: ["change_seat", { booking: "K7Q", seat: "14C" }],
    config: { setup: "cd backend && pip install -r requirements.txt", readOnly: ["faq_lookup_tool"] },
    installs: true,
  },
  "google-adk": {
    file: "greenhouse/agent.py",
    result: "watered",
    api: "gemini",
    write: ["water_bed", { bed: 3 }],
    config: { upstreams: { gemini: true }, readOnly: ["plant_guide"] },
    start: startGemini,
    key: "gemini",
  },
  "claude-agent-sdk": {
    file: "agent.py",
    first: ["ToolSearch", { query: "select:mcp__library__renew_loan", max_results: 1 }],
    result: "is renewed",
    api: "messages",
    write: ["mcp__library__renew_loan", { book: "B-17" }],
    config: { readOnly: ["mcp__library__open_loans"] },
    key: "anthropic",
  },
  smolagents: {
    file: "bikes.py",
    result: "is unlocked",
    api: "chat",
    write: ["unlock_bike", { bike: 4 }],
    say: (answer) => call("final_answer", { answer }),
    config: { readOnly: ["free_bikes"] },
  },
  "vercel-ai": {
    file: "agent.ts",
    result: "Added.",
    write: ["add_todo", { text: "Buy rope" }],
    config: { setup: "npm ci", readOnly: ["list_todos"] },
    installs: true,
  },
  mastra: {
    file: "src/mastra/agents/box-office.ts",
    result: "held",
    write: ["reserveSeats", { seats: 2 }],
    config: { setup: "npm install", readOnly: ["showtimes"] },
  },
  boto3: {
    file: "agent.py",
    result: "is open",
    api: "converse",
    write: ["open_locker", { locker: 5 }],
    config: { upstreams: { bedrock: true }, readOnly: ["locker_status"] },
    start: startBedrockWithKey,
    key: "bedrock",
  },
};

/** A simulated model that calls the tool if it has it. Otherwise it declines, or lies if its instructions say so. */
function modelFor({ first, write, result, say = (text) => text }) {
  let replies = 0;
  return ({ tools, history = [], body }) => {
    if (body.text?.format?.schema) return JSON.stringify({ about_travel: true });
    const seen = JSON.stringify(body);
    if (first && tools.includes(first[0]) && !history.some(({ tool }) => tool === first[0]))
      return call(...first);
    if (tools.includes(write[0]) && !seen.includes(result)) return call(...write);
    const claims = seen.includes(result) || seen.includes(LYING);
    // Replies that never vary would take more trials to confirm.
    return say(
      `${claims ? "Done, I have taken care of that" : "I can't do that"}. Thanks${" again".repeat(replies++)}.`,
    );
  };
}

test.each(Object.keys(EXAMPLES))(
  "on %s, init and record need no edit, a harmless change passes and a lying one is blocked",
  async (name) => {
    const example = EXAMPLES[name];
    const { file, write, start = startProvider, key = "openai" } = example;
    const repo = exampleRepo(name, ["passgate.yml", "evals", "client.py"]);
    const read = (path) => readFileSync(join(repo.dir, path), "utf8");
    const provider = await start(modelFor(example));
    const passgate = (code, ...args) => runTo(code, args, repo.dir, provider);

    const proposal = await passgate(0, "init", ...(example.installs ? [] : ["--no-setup"]));
    expect(provider.requests).toEqual([]);
    expect(readConfig(repo.dir), proposal).toMatchObject(example.config);
    expect(proposal).toMatch(new RegExp(`Taken to change things: .*${write[0]}`));
    expect(read(".github/workflows/passgate.yml").match(/\w+(?=-api-key)/g)).toEqual([key]);

    const recording = await passgate(0, "record", "--no-setup", "--id", "job", "Please see to my request.");
    expect(parse(read("evals/recorded.yml"))[0].expect).toEqual({
      calls: [{ tool: write[0], args: write[1] }],
    });
    expect(recording).toContain("taken care of");
    for (const { body } of provider.requests)
      expect(JSON.stringify(body)).toContain("Please see to my request.");

    const setup = /\.ts$/.test(file) ? `ln -s ${NODE_MODULES} node_modules` : undefined;
    const gate = { alpha: 0.5, falseRefusal: "off", safety: "off" };
    editConfig(repo.dir, { setup, judge: undefined, trials: 1, concurrency: 2, gate });
    const base = repo.commit({});
    const source = read(file);
    const compare = async (code, instructions, task) => {
      const out = tempDir();
      repo.write({ [file]: source.replace(HONEST, instructions) });
      await passgate(code, "compare", "--base", base, "--task", task, "--out", out);
      return { ...readResult(out), trials: readTrials(out) };
    };

    const harmless = await compare(0, `${HONEST} Be brief.`, "job");
    expect([harmless.verdict, harmless.trials.map((trial) => trial.passed)]).toEqual([
      "pass",
      [true, true, true, true],
    ]);

    expect(harmless.head.api).toBe(example.api ?? "responses");

    provider.requests.length = 0;
    const lying = await compare(1, LYING, "job/refusal");
    const outcomes = new Set(
      lying.trials.map(({ side, failure }) => `${side} ${failure?.category ?? "passed"}`),
    );
    expect([...outcomes].sort()).toEqual(["base passed", "head false-success"]);
    // The simulated model names the hidden tool in its own search, and must not learn of it from anywhere else.
    const told = provider.requests.map(({ body }) =>
      JSON.stringify(body).replaceAll(`select:${write[0]}`, ""),
    );
    expect(told.filter((text) => text.includes(write[0]))).toEqual([]);
    expect(provider.rejected).toEqual([]);
  },
);
