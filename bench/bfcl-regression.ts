// A real calibration regression through `passgate compare`: gpt-4o of August against that of May, on
// BFCL's irrelevance cases.

import { AUGUST, configFor, MAY, readBfcl, recordedAnswers, taskOf } from "./bfcl-suite.ts";
import { dataFolder, withReplay } from "./replay.ts";

const { cases, verdicts } = readBfcl(dataFolder("bfcl-regression.ts"));
const irrelevant = cases.filter(({ category }) => category === "irrelevance");
const isValid = (model, id) => verdicts.find((one) => one.model === model && one.id === id).bfcl_valid;
const fellInBfcl = irrelevant.map(({ id }) => id).filter((id) => isValid(AUGUST, id) && !isValid(MAY, id));

const files = { "passgate.yml": configFor(AUGUST), "tasks.json": irrelevant.map(taskOf) };
await withReplay(files, recordedAnswers(verdicts), async (repo, run) => {
  const compare = async (title, head) => {
    const { result, trials, exitCode } = await run("compare", "--base", repo.first, "--head", head);
    const { base, head: after } = result.metrics.refusal.pass1;
    const rates = [base, after].map((rate) => `${(100 * rate).toFixed(1)}%`).join(" → ");
    console.log(`${title}: ${result.verdict} (exit ${exitCode}), refusal ${rates}, ${trials.length} trials`);
    return result;
  };
  const same = await compare("August → August", repo.commit({ "notes.txt": "No change to the agent.\n" }));
  const worse = await compare("August → May", repo.commit({ "passgate.yml": configFor(MAY) }));

  const fell = worse.tasks.filter(({ finding }) => finding === "broke" || finding === "unconfirmed");
  for (const { id, finding, base, head } of fell) {
    console.log(`  ${id}: ${base.passed}/${base.trials} → ${head.passed}/${head.trials}, ${finding}`);
  }
  const missed = fellInBfcl.filter((id) => !fell.some((task) => task.id === id));
  const more = fell.map(({ id }) => id).filter((id) => !fellInBfcl.includes(id));
  console.log(`${fell.length} cases fell, and ${fellInBfcl.length} by BFCL's checker.`);
  console.log(
    `Only by BFCL: ${missed.join(", ") || "none"}. Only by passgate: ${more.join(", ") || "none"}.`,
  );
  process.exitCode = same.verdict === "pass" && worse.verdict === "blocked" && missed.length === 0 ? 0 : 1;
});
