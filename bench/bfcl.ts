// Replays BFCL's recorded answers through `passgate run`, and compares each grade with BFCL's own verdict.

import { AUGUST, configFor, MAY, readBfcl, recordedAnswers, taskOf } from "./bfcl-suite.ts";
import { dataFolder, printCounts, share, withReplay } from "./replay.ts";

const TARGET = 0.99;
const { cases, verdicts } = readBfcl(dataFolder("bfcl.ts"));

// passgate rejects a task that expects a tool which it does not offer. Such cases count as disagreements.
const tasks = cases
  .map(taskOf)
  .filter(({ tools, expect }) =>
    (expect.calls ?? []).every(({ tool }) => tools.some(({ name }) => name === tool)),
  );

const grades = new Map();
await withReplay({ "tasks.json": tasks }, recordedAnswers(verdicts), async (repo, run) => {
  for (const model of [MAY, AUGUST]) {
    repo.commit({ "passgate.yml": { ...configFor(model), trials: 1 } });
    for (const trial of (await run("run")).trials) grades.set(`${model} ${trial.task}`, trial);
  }
});

const graded = verdicts.map((verdict) => ({
  ...verdict,
  trial: grades.get(`${verdict.model} ${verdict.id}`),
}));
const differing = graded.filter(({ trial, bfcl_valid }) => trial?.passed !== bfcl_valid);
for (const { model, id, trial, bfcl_error } of differing) {
  const ours = trial?.failure ? `${trial.failure.category}: ${trial.failure.detail}` : "passed";
  console.log(`${id} (${model})\n  BFCL: ${bfcl_error ? JSON.stringify(bfcl_error).slice(0, 400) : "valid"}`);
  console.log(
    `  passgate: ${trial ? ours : "not graded: the accepted answer names a tool that is not offered"}`,
  );
}
console.log("\nFailures by category:");
printCounts(graded.flatMap(({ trial }) => trial?.failure?.category ?? []));
const agreed = graded.length - differing.length;
console.log(`\nAgreement with BFCL: ${share(agreed, graded.length)}`);
process.exitCode = agreed >= TARGET * graded.length ? 0 : 1;
