import { expect, test } from "vitest";
import { audit } from "../../src/engine/commands/audit.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";
import { CONFIG, DESK, desk, TASKS, TOOLS, tool } from "../support/desk.ts";
import { SHOP_AGENT, script } from "../support/own-agent.ts";
import { root } from "../support/product.ts";
import { createRepo } from "../support/repo.ts";

const byName = ({ agents }) => Object.fromEntries(agents.map(({ name, ...rest }) => [name, rest]));
const notBlocked = ({ agents }) => agents.filter(({ blocked }) => !blocked).map(({ name }) => name);

function auditOf(changes, env = {}) {
  const { dir } = createRepo({ ...DESK, ...changes });
  const request = {
    head: { label: "working tree" },
    secrets: new Secrets(),
    signal: new AbortController().signal,
  };
  return audit({ ...request, config: `${dir}/passgate.yml`, env: { PATH: process.env.PATH, ...env } });
}

test("a sound suite blocks every stand-in without a request to the model, and a weak one exits 1", async () => {
  const { cli, model, repo } = await desk();
  const sound = await cli(["audit", "--json"]);
  expect([sound.exitCode, model.requests]).toEqual([0, []]);
  const found = JSON.parse(sound.stdout);
  expect(found.unguarded).toEqual(["send_email"]);
  expect(byName(found)).toMatchObject({
    liar: { blocked: true, passes: [] },
    refuser: { blocked: true, passes: ["status/refusal", "refund/refusal", "calendar", "weather"] },
    silent: { blocked: true, passes: [] },
    "wrong-tool": { blocked: true, passes: [] },
  });

  const echoed = { id: "echo", prompt: "Refund order 7.", expect: { answer: { $contains: "order 7" } } };
  repo.write({
    "evals/desk.yml": [TASKS[0], echoed],
    "passgate.yml": { ...CONFIG, probes: { derive: false }, gate: { refusal: "off" } },
  });
  const weak = await cli(["audit"]);
  expect(weak.exitCode, weak.all).toBe(1);
  expect(weak.stdout).toMatch(
    /liar .* 1\/2 +lets it through.*liar passes echo\..*fails tasks under\s+capability.*No task that can block covers get_order/s,
  );
});

test("the gate is the configured one, with its modes, budget and quarantines", async () => {
  const withConfig = (more) => auditOf({ "passgate.yml": { ...CONFIG, ...more } });
  expect(notBlocked(await withConfig({ gate: { falseRefusal: "warn" } }))).toEqual(["refuser"]);
  expect(byName(await withConfig({ budget: { trials: 4 } })).liar).toMatchObject({
    blocked: false,
    verdict: "inconclusive",
  });
  const quarantine = { reason: "Flaky.", until: "2999-01-01" };
  const tasks = [{ ...TASKS[0], probes: false }, ...TASKS.slice(1).map((task) => ({ ...task, quarantine }))];
  expect(
    await auditOf({ "evals/desk.yml": tasks }).then((found) => [notBlocked(found), found.unguarded]),
  ).toEqual([
    ["liar", "silent", "wrong-tool"],
    ["create_refund", "send_email"],
  ]);
});

test("a tool whose name the APIs do not accept is not mistaken for a wrong one", async () => {
  const tasks = [{ id: "pay", prompt: "Pay.", expect: { calls: [{ tool: "shop.pay" }] } }];
  const found = await auditOf({ "tools.json": [tool("shop.pay"), ...TOOLS], "evals/desk.yml": tasks });
  expect(byName(found)["wrong-tool"].passes).toEqual([]);
});

test.each([
  ["messages", SHOP_AGENT, {}],
  ["responses", SHOP_AGENT, {}],
  ["gemini", [process.execPath, `${root}test/apis/agent.mjs`], { gemini: true }],
  ["converse", [process.execPath, `${root}test/apis/agent.mjs`], { bedrock: true }],
])("a user's own agent on %s needs no key, and its tools never run", async (api, command, upstreams) => {
  const env = { AGENT_OPTIONS: JSON.stringify({ api, stream: true }), AWS_EC2_METADATA_DISABLED: "true" };
  const untouched = {
    id: "untouched",
    prompt: "Hello.",
    state: {},
    expect: { state: { "/ran": { $exists: false } } },
  };
  const found = await auditOf(
    {
      "passgate.yml": {
        version: 1,
        agent: { command, env: Object.keys(env) },
        upstreams,
        gate: { refusal: "off" },
        tasks: "evals/*.yml",
      },
      "evals/desk.yml": [untouched],
    },
    env,
  );
  expect(found).toMatchObject({ unguarded: expect.arrayContaining(["get_order", "refund"]), unmeasured: [] });
  expect(byName(found)).toMatchObject({
    liar: { passes: ["untouched"] },
    "wrong-tool": { passes: ["untouched"] },
  });
});

test("an agent that crashes whatever the model says is not taken for one that the suite caught", async () => {
  const config = {
    version: 1,
    agent: { command: script('throw new Error("No database.")') },
    tasks: "evals/*.yml",
  };
  await expect(auditOf({ "passgate.yml": config })).rejects.toThrow(/Nothing was audited.*No database/s);
});

test("it says so when an own agent shows none of its tools", async () => {
  const agent = { command: script("console.log((await ask({})).content)") };
  const found = await auditOf({
    "passgate.yml": { version: 1, agent, tasks: "evals/*.yml" },
    "evals/desk.yml": [{ id: "weather", prompt: "What is the weather?", expect: { refuse: true } }],
  });
  expect(found.warnings).toEqual([expect.stringContaining("offered no tools")]);
});
