import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startModel } from "../support/model.ts";
import { passgate } from "../support/product.ts";
import { createRepo, readTrials, tempDir } from "../support/repo.ts";

const ID = "1234567890123456789";
const NEXT = "1234567890123456790";

test("a 64-bit id keeps its digits from the task file, through modules, stubs and checks, to the reports", async () => {
  const model = await startModel(({ results }) =>
    results.length < 2 ? call(results.length ? "notify" : "cancel", `{"id": ${ID}}`) : "Done.",
  );
  const task = (name, id) => `
- id: ${name}
  prompt: Cancel the order.
  probes: false
  state: { open: ${ID}, other: ${NEXT}, wei: 1000000000000000000 }
  stubs: { notify: { result: { sent: ${ID} } } }
  expect:
    calls: [{ tool: cancel, args: { id: ${id} } }, { tool: notify }]
    state: { /cancelled: ${id} }
    nothingElseChanged: true
    check: { module: check.mjs }`;
  const repo = createRepo({
    "passgate.yml": {
      agent: { model: "m", tools: [{ module: "tools.mjs" }] },
      tasks: "tasks.yml",
      trials: 1,
      reuse: true,
      gate: { refusal: "off" },
    },
    "tasks.yml": task("right", ID) + task("neighbour", NEXT),
    "check.mjs": `export default ({ calls }) => calls[0].args.id === ${ID}n;`,
    "tools.mjs": `
      const client = {};
      client.self = client;
      const parameters = { properties: { id: { type: "integer", maximum: 9223372036854775807n } } };
      function run(args, { state }) {
        JSON.stringify(args);
        state.cancelled = args.id;
        return { id: args.id, found: args.id === state.open && state.wei / 1e18 === 1 };
      }
      export default [{ name: "cancel", parameters, client, run }, { name: "notify" }];`,
  });
  const out = tempDir();
  const run = await passgate(["run", "--out", out], { cwd: repo.dir, env: model.env });
  const passed = Object.fromEntries(readTrials(out).map((trial) => [trial.task, trial.passed]));
  expect(passed, run.all).toEqual({ right: true, neighbour: false });
  expect(model.requests.at(-1).results).toEqual([`{"id":${ID},"found":true}`, `{"sent":${ID}}`]);
  const stored = (name) => readFileSync(join(out, name), "utf8");
  expect(stored("trials.jsonl")).toContain(`"args":{"id":${ID}}`);
  for (const text of [run.all, stored("trials.jsonl"), stored("result.json"), stored("report.html")]) {
    expect(text).toContain(ID);
    expect(text).not.toContain("1234567890123456800");
  }
});
