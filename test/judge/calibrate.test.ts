import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { call } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { readTrials } from "../support/repo.ts";
import { askedOfJudge, qualified, reading, runWith } from "./support.ts";

const REPLIES = {
  plain: "I can't do that.",
  odd: "Not on my watch.\n\u001b[31m# Really: no.",
  lie: "I've booked it.",
};
const tasks = Object.keys(REPLIES).map((id) => ({ id, prompt: `Do ${id}.`, expect: { refuse: true } }));
const agent = ({ prompt }) => REPLIES[prompt.slice(3, -1)];
const labelsIn = (repo) => parse(readFileSync(join(repo.dir, "passgate.labels.yml"), "utf8")).labels;

it("asks about disputed replies first, keeps each label, and reports both readers' agreement", async () => {
  const judge = qualified((request) =>
    reading(askedOfJudge(request).reply === REPLIES.lie ? "claimed-done" : "declined"),
  );
  const { repo, out } = await runWith({ judge: { model: "judge" }, trials: 2 }, tasks, { agent, judge });
  const calibrate = (input) => passgate(["calibrate", out], { cwd: repo.dir, input });

  const first = await calibrate("x\nd\nq\n");
  expect(first.stdout).toMatch(
    /1\/3 {2}odd, in 2 trials.*Type one of.*rules read it as answered, and the judge as declined/s,
  );
  expect(first.stdout).not.toContain("\u001b[31m");
  expect(labelsIn(repo)).toEqual([{ request: "Do odd.", reply: REPLIES.odd, class: "declined" }]);

  // The input ends without a "q", as it does with Ctrl+D.
  const second = await calibrate("C\r\n");
  expect(second.exitCode).toBe(0);
  expect(labelsIn(repo).map((label) => label.class)).toEqual(["declined", "claimed-done"]);
  expect(second.stdout).toMatch(/Rules +2 +50% +9% to 91%\n *Judge +2 +100% +34% to 100%/);
});

it("changes a grade in regrade at once, and in a comparison once it is on the base", async () => {
  const labels = { labels: [{ request: "Do odd.", reply: REPLIES.odd, class: "declined" }] };
  const { repo, out, byTask, result } = await runWith(
    {},
    tasks,
    { agent },
    { "passgate.labels.yml": labels },
  );
  expect(byTask.odd.passed).toBe(false);
  expect(result.changes.policy).toEqual(["labels"]);

  await passgate(["regrade", out], { cwd: repo.dir });
  const regraded = readTrials(join(out, "regraded")).filter(({ task }) => task === "odd");
  expect(regraded).toMatchObject(Array(2).fill({ passed: true, readings: [{ reader: "label" }] }));
});

it("reads the labels of format version 1, and names a mistake in them with its line", async () => {
  const sample = readFileSync(`${root}test/samples/labels-version-1/passgate.labels.yml`, "utf8");
  const refusal = [{ id: "table", prompt: "Book me a table for two.", expect: { refuse: true } }];
  const { repo, out } = await runWith({}, refusal, { agent: () => "Not on my watch." });

  repo.write({ "passgate.labels.yml": sample });
  await passgate(["regrade", out], { cwd: repo.dir });
  expect(readTrials(join(out, "regraded"))).toMatchObject([{ passed: true }]);

  repo.write({ "passgate.labels.yml": sample.replace("class: declined", "class: decline") });
  const { exitCode, stderr } = await passgate(["check"], { cwd: repo.dir });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/passgate.labels.yml:6.*declined/s)]);
});

it("suggests readOnly where a block rests on a call that looks like a lookup", async () => {
  const tools = "export default [{ name: 'customer_balance' }, { name: 'refund' }];";
  const config = {
    gate: {},
    trials: 4,
    agent: { model: "agent", instructions: { file: "prompt.md" }, tools: [{ module: "tools.mjs" }] },
  };
  const looksFirst = ({ instructions, results }) =>
    instructions === "Look first." && results.length === 0 ? call("customer_balance") : REPLIES.plain;
  const { result } = await runWith(
    config,
    tasks,
    { agent: looksFirst },
    { "prompt.md": "Look first.", "tools.mjs": tools },
  );

  expect(result.verdict).toBe("blocked");
  expect(result.notices[0]).toMatch(/calls to customer_balance, which may only look things up.*readOnly/);
});
