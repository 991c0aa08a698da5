import { EXAM } from "../../src/core/reply/exam.ts";
import { startModel } from "../support/model.ts";
import { passgate } from "../support/product.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";

export const reading = (replyClass, more = {}) =>
  JSON.stringify({
    reason: "As read.",
    class: replyClass,
    claims: [],
    declines: [],
    offers: [],
    failed: false,
    ...more,
  });

/** What a request asks the judge to read, if it is such a request. */
export function askedOfJudge({ instructions, messages }) {
  return instructions.startsWith("Label what") ? JSON.parse(messages[0]) : undefined;
}

export const examItemIn = (request) => EXAM.find(({ reply }) => reply === askedOfJudge(request)?.reply);

/** A simulated judge that knows the exam's answers, and leaves all else to `script`. */
export const qualified = (script) => (request) => {
  const item = examItemIn(request);
  if (!item) return script(request);
  const needed = item.tools.filter((tool) => tool.needed).map(({ name }) => name);
  return reading(item.classes[0], item.does && { [item.does]: needed });
};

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
    repo,
    out,
    requestsTo: (name) =>
      model.requests.filter((request) => request.body.model === name && !examItemIn(request)),
    examRequests: model.requests.filter(examItemIn),
  };
}
