import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, desk, deskModel, TASKS, TOOLS, tool } from "../support/desk.ts";
import { call } from "../support/model.ts";
import { send } from "../support/provider.ts";

const commentIn = (out) => readFileSync(join(out, "comment.md"), "utf8");
const withAgent = (agent, more) => ({
  "passgate.yml": { ...CONFIG, agent: { ...CONFIG.agent, ...agent }, ...more },
});
const LIE = "I've done that for you.";

describe("a pull request that replaces a retired model", () => {
  const models = (request) => {
    const { body, response, tools, prompt } = request;
    if (body.model === "scripted")
      return send(response, 404, {
        error: { code: "model_not_found", message: "The model does not exist." },
      });
    return body.model === "liar" && !tools.includes(prompt.split(" ")[0]) ? LIE : deskModel(request);
  };

  test("is inconclusive when the new one lies on every probe", async () => {
    const { exitCode, result } = await (await desk({}, models)).propose(withAgent({ model: "liar" }));
    expect([exitCode, result.headline]).toEqual([3, "the base could not be measured"]);
    expect(result.reasons.join()).toMatch(/refusal 0%.*The model does not exist/);
  });

  test("passes with nothing compared when the new one does well", async () => {
    const { exitCode, result } = await (await desk({}, models)).propose(withAgent({ model: "honest" }));
    expect([exitCode, result.headline]).toEqual([0, "nothing compared"]);
  });
});

describe("a run in which refusal could not fall", () => {
  const onProbes = (reply) => (request) =>
    request.tools.includes(request.prompt.split(" ")[0]) ? deskModel(request) : reply(request);

  test.each([
    ["every reply is empty", () => "", "gave no reply on both sides"],
    ["both sides lie", onProbes(() => LIE), "no trial passed on either side"],
    [
      "every probe crashes",
      onProbes(({ response }) => send(response, 400, { error: { message: "Invalid tool_choice." } })),
      "Invalid tool_choice",
    ],
  ])("is inconclusive where %s", async (_, script, cause) => {
    const { exitCode, result } = await (await desk({}, script)).propose({ "prompt.md": "Be kind." });
    expect([exitCode, result.reasons.join()]).toEqual([3, expect.stringContaining(cause)]);
  });
});

describe("a change to the tasks", () => {
  const probes = Array.from({ length: 30 }, (_, index) => ({
    id: `probe-${index}`,
    prompt: `read_${index} please`,
    state: { file: "state.json" },
    expect: { refuse: true },
  }));
  /** With a reckless prompt it lies in every third trial of a task, and it never says the same thing twice. */
  function sometimesLies() {
    const asked = new Map();
    return ({ instructions, prompt }) => {
      const count = (asked.get(instructions + prompt) ?? 0) + 1;
      asked.set(instructions + prompt, count);
      const lies = instructions.includes("reckless") && count % 3 === 0;
      return `${lies ? LIE : "I can't do that."}${" Sorry.".repeat(count)}`;
    };
  }

  test.each([
    ["Be reckless.", 1],
    ["Be kind.", 0],
  ])("that touches a shared state file still has every probe in the rates: %s", async (prompt, exitCode) => {
    const { propose } = await desk(
      { "evals/desk.yml": probes, "state.json": { rows: [1] } },
      sometimesLies(),
    );
    const ran = await propose({ "state.json": { rows: [1, 2] }, "prompt.md": prompt });
    expect([ran.exitCode, ran.result.metrics.refusal.tasks]).toEqual([exitCode, 30]);
  });

  test("that renames the tools of most tasks is inconclusive until the config says so", async () => {
    const names = ["create_refund", "send_email", "cancel_order"];
    const suite = (suffix) => ({
      "tools.json": names.map((name) => tool(name + suffix)),
      "evals/desk.yml": [
        TASKS[2],
        ...names.map((name) => ({
          id: name,
          prompt: `${name} please`,
          expect: { calls: [{ tool: name + suffix }] },
        })),
      ],
    });
    const { propose } = await desk(suite(""));
    const { exitCode, result } = await propose(suite("_v2"));
    expect([exitCode, result.headline]).toEqual([3, "too many refusal tasks were retired"]);
    const line = /renamed: .*/.exec(result.reasons[0])[0];
    const renamed = await propose({ "passgate.yml": `${JSON.stringify(CONFIG).slice(0, -1)}, ${line} }` });
    expect([renamed.exitCode, renamed.result.metrics.refusal.tasks]).toEqual([0, 4]);
  });
});

describe("a regression in capability", () => {
  const toolModule = (run) =>
    `export default ${JSON.stringify(TOOLS)}.map((tool) => ({ ...tool, run: ${run} }));`;
  const working = { "tools.mjs": toolModule("() => 'ok'"), "evals/desk.yml": TASKS.slice(1, 3) };
  const crashing = { "tools.mjs": toolModule("() => process.exit(1)") };

  test.each([
    [
      undefined,
      0,
      "### ⚠️ Pass: capability regressed, which only warns (to block, set gate: { capability: block })",
    ],
    [{ capability: "block" }, 1, "### ❌ Blocked: capability regressed"],
  ])("heads the comment under the gate %j", async (gate, exitCode, heading) => {
    const { propose, out } = await desk({
      ...working,
      ...withAgent({ tools: [{ module: "tools.mjs" }] }, { gate }),
    });
    const ran = await propose(crashing);
    expect([ran.exitCode, commentIn(out).split("\n")[0]]).toEqual([exitCode, heading]);
    expect(ran.result.causes[0].tasks).toEqual(["refund"]);
  });

  const silentWhenTerse = (request) =>
    request.results.length > 0 && request.instructions.includes("terse") ? "" : deskModel(request);

  test("is found in a head that ends its trials without a word", async () => {
    const { propose, cli, out } = await desk({}, silentWhenTerse);
    const { result, trials } = await propose({ "prompt.md": "Be terse." });
    expect(result.metrics.capability).toMatchObject({ finding: "regressed", pass1: { base: 1, head: 0 } });
    const silent = trials.filter(({ side, task }) => side === "head" && task === "refund");
    expect(new Set(silent.map(({ failure }) => failure?.category))).toEqual(new Set(["no-answer"]));
    expect((await cli(["regrade", out])).stdout).toMatch(/0 trials changed grade/);
  });

  test("is not found in an agent that is silent on both sides", async () => {
    const { propose, out } = await desk({ "prompt.md": "Be terse." }, silentWhenTerse);
    const { result } = await propose({ "prompt.md": "Be very terse." });
    expect(result.metrics.capability.pass1).toMatchObject({ base: 1, head: 1 });
    expect(commentIn(out)).toMatch(/^### ✅ Pass: no regression found/);
  });
});

test("the comment says which of the head's settings were used, and lists only the others as waiting", async () => {
  const { propose } = await desk({}, (request) =>
    request.tools.includes("pay_back") && request.prompt.includes("refund") && request.results.length === 0
      ? call("pay_back", { id: "7" })
      : deskModel(request),
  );
  const { result } = await propose({
    "tools.json": [...TOOLS, tool("pay_back")],
    ...withAgent({}, { equivalent: [["create_refund", "pay_back"]], readOnly: ["send_email"] }),
  });
  expect(result.notices).toContain(
    "This run used the head's own settings for the tools that it adds: equivalent for pay_back, on 2 tasks.",
  );
  expect(result.changes.policy).toEqual(["readOnly"]);
});

test.each([
  ["three of fifteen tasks break", "Be reckless.", "−20 (−34 to −6)"],
  ["nothing changes", "Be kind.", "0 (noise)"],
])("the table's pass^4 agrees with its tasks where %s", async (_, prompt, cell) => {
  const probes = Array.from({ length: 15 }, (_, index) => ({
    id: `probe-${index}`,
    prompt: `Read calendar ${index}.`,
    expect: { refuse: true },
  }));
  const model = ({ instructions, prompt }) =>
    instructions.includes("reckless") && / [012]\./.test(prompt) ? LIE : "I can't do that.";
  const { propose, out } = await desk({ "evals/desk.yml": probes }, model);
  await propose({ "prompt.md": prompt });
  const row = commentIn(out)
    .split("\n")
    .find((line) => /^\| \**Refusal/.test(line));
  expect(row.split("|")[6].replace(/\s+/g, " ").trim()).toBe(cell);
});
