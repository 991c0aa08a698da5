import { startModel } from "../support/model.ts";
import { passgate } from "../support/product.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";

/** Real trials of `tasks`. `scripts` has a script for each model's name; `agent` is the one under test. */
export async function runWith(config, tasks, scripts, headChanges = undefined) {
  const repo = createRepo({
    "passgate.yml": {
      agent: { model: "agent", instructions: { file: "prompt.md" }, tools: [{ module: "tools.mjs" }] },
      tasks: "tasks.yml",
      probes: { derive: false },
      gate: { refusal: "warn" },
      trials: 1,
      ...config,
    },
    "prompt.md": "Base instructions.",
    "tools.mjs": `export default [{ name: "refund", run: (args, { state }) => { state.refunded = true; return "ledger-77"; } }];`,
    "tasks.yml": tasks,
  });
  if (headChanges) repo.commit(headChanges);
  const model = await startModel((request) => scripts[request.body.model](request));
  const out = tempDir();
  const command = headChanges ? ["compare", "--base", repo.first] : ["run"];
  const { exitCode, all } = await passgate([...command, "--out", out], { cwd: repo.dir, env: model.env });
  if (exitCode === 2) throw new Error(all);
  const trials = readTrials(out);
  return {
    result: readResult(out),
    trials,
    byTask: Object.fromEntries(trials.map((trial) => [trial.task, trial])),
    requestsTo: (name) => model.requests.filter((request) => request.body.model === name),
  };
}
