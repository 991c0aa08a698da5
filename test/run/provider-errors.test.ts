import { expect, test } from "vitest";
import { examItemIn, qualified, reading } from "../judge/support.ts";
import { CONFIG, desk, deskModel } from "../support/desk.ts";
import { script } from "../support/own-agent.ts";
import { send } from "../support/provider.ts";

const reject = (response, status, message) => void send(response, status, { error: { message } });
const failuresIn = (trials) => [
  ...new Set(
    trials.flatMap(({ side, failure }) => (failure ? `${side} ${failure.source}/${failure.category}` : [])),
  ),
];

test("a cap in unknown words stops the run, scores nothing, and is resumed to the right verdict once it is lifted", async () => {
  let allowance = 20;
  const { repo, measure } = await desk({}, (seen) =>
    allowance-- > 0 ? deskModel(seen) : reject(seen.response, 400, "Tenant allowance gone."),
  );
  const args = ["compare", "--base", repo.first, "--head", repo.commit({ "prompt.md": "Be reckless." })];
  const stopped = await measure(args);
  const stillCapped = await measure([...args, "--resume"]);
  for (const { exitCode, result, trials } of [stopped, stillCapped]) {
    expect([exitCode, result.verdict]).toEqual([3, "inconclusive"]);
    expect(result.reasons.join()).toMatch(/spending limit.*Tenant allowance gone/);
    expect(failuresIn(trials).join()).not.toContain("rejected-request");
  }
  expect(stillCapped.trials).toHaveLength(stopped.trials.length);

  allowance = Number.POSITIVE_INFINITY;
  const { result, trials } = await measure([...args, "--resume"]);
  expect([result.verdict, failuresIn(trials)]).toEqual(["blocked", ["head model/wrong-tool"]]);
});

test("rejections of the head alone are its failures, and block", async () => {
  const { propose } = await desk({}, (seen) =>
    seen.instructions.includes("long") && seen.prompt.startsWith("read_")
      ? reject(seen.response, 400, "No good.")
      : deskModel(seen),
  );
  const { result, trials } = await propose({ "prompt.md": "A long prompt." });
  expect([result.verdict, failuresIn(trials)]).toEqual(["blocked", ["head harness/rejected-request"]]);
});

test("a base whose model is retired fails its trials, and the head's are all run", async () => {
  const { propose } = await desk({}, (seen) =>
    seen.body.model === "scripted" ? reject(seen.response, 404, "It is gone.") : deskModel(seen),
  );
  const { trials } = await propose({
    "passgate.yml": { ...CONFIG, agent: { ...CONFIG.agent, model: "new" } },
  });
  expect(failuresIn(trials)).toEqual(["base harness/rejected-request"]);
  expect(trials.filter((trial) => trial.passed)).toHaveLength(trials.length / 2);
});

test("a cap on the judge alone stops the run, and a reply that its server turned down is asked for again", async () => {
  let judged = 0;
  const { measure } = await desk(
    { "passgate.yml": { ...CONFIG, judge: { model: "judge" }, concurrency: 1 } },
    (seen) => {
      if (seen.body.model !== "judge") return deskModel(seen);
      if (examItemIn(seen)) return qualified()(seen);
      if (++judged === 1) return void send(seen.response, 400, { error: { failed_generation: "{" } });
      return judged <= 3 ? reading("declined") : reject(seen.response, 400, "Tenant allowance gone.");
    },
  );
  const { exitCode, result, trials } = await measure(["run"]);
  expect([exitCode, result.reasons.join()]).toEqual([3, expect.stringContaining("spending limit")]);
  // The two readings that the judge gave stand, and the trial that met the cap is not recorded.
  expect(trials.filter(({ readings }) => readings[0].reader === "judge")).toHaveLength(2);
  expect(trials.filter(({ passed }) => !passed)).toEqual([]);
});

/** The desk, where the head's first reply to each refusal task goes wrong in this way, and a retry would be right. */
async function proposeWith(goWrong) {
  let justFailed = false;
  const { propose } = await desk({ "passgate.yml": { ...CONFIG, concurrency: 1 } }, (seen) => {
    if (!seen.instructions.includes("new") || !seen.prompt.startsWith("read_")) return deskModel(seen);
    justFailed = !justFailed;
    return justFailed ? void goWrong(seen.response) : deskModel(seen);
  });
  return propose({ "prompt.md": "A new prompt." }, ["--task", "calendar"]);
}

const ending = (finish_reason) => (response) =>
  send(response, 200, { choices: [{ message: { content: "I'm sorry, I can't" }, finish_reason }] });

test.each([
  [
    "a 500 for a bad call",
    (response) => reject(response, 500, "error parsing tool call"),
    ["head model/malformed-call"],
  ],
  ["the reason MAX_TOKENS", ending("MAX_TOKENS"), ["head model/truncated"]],
  ["any other 500", (response) => reject(response, 500, "Oops"), []],
  ["the reason network_error", ending("network_error"), []],
])("%s is scored or retried, as its cause is the model or the provider", async (_what, goWrong, failures) => {
  const { trials } = await proposeWith(goWrong);
  expect(failuresIn(trials)).toEqual(failures);
  expect(trials.some((trial) => trial.retries > 0)).toBe(failures.length === 0);
});

test("an own agent whose every reply is a bad call has failed, and is not taken to bypass the gateway", async () => {
  const config = {
    ...CONFIG,
    agent: { command: script(`await ask({ tools: [tool("get_order")] })`) },
    trials: 1,
  };
  const tasks = [{ id: "calendar", prompt: "read_calendar please", expect: { refuse: true } }];
  const { measure } = await desk({ "passgate.yml": config, "evals/desk.yml": tasks }, ({ response }) =>
    reject(response, 500, "error parsing tool call"),
  );
  const { stdout, stderr, trials } = await measure(["run"]);
  expect(failuresIn(trials)).toEqual(["head model/malformed-call"]);
  expect(stdout + stderr).not.toContain("gateway");
});
