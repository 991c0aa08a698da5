// Has a real model draft a suite for the demo's shop, which it also plays the agent of, and audits the result.
// Usage: tsx bench/real-draft.ts BASE_URL OUT_DIR. docs/local-models.md says how to serve a model.
import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { execa } from "execa";
import { entry, root } from "../test/support/product.ts";
import { createRepo } from "../test/support/repo.ts";

const [baseUrl, outDir] = process.argv.slice(2);
if (!outDir) {
  console.error("Usage: tsx bench/real-draft.ts BASE_URL OUT_DIR");
  process.exit(2);
}

const cwd = resolve(outDir);
cpSync(`${root}fixtures/shop`, cwd, { recursive: true, filter: (path) => !path.includes("shop/evals") });
const agent = {
  model: "local",
  baseUrl,
  parameters: { temperature: 0.7, max_tokens: 200 },
  instructions: { file: "prompts/system.md" },
  tools: [{ module: "src/tools.ts" }],
};
const limits = { steps: 4, trialSeconds: 1800, requestSeconds: 900, outageSeconds: 900 };
createRepo({ "passgate.yml": { version: 1, agent, tasks: "evals/*.yml", readOnly: ["get_*"], limits } }, cwd);

for (const command of ["draft", "audit"]) {
  const started = Date.now();
  await execa(process.execPath, [...entry("cli"), command], { cwd, stdio: "inherit", reject: false });
  console.log(`\n${command} took ${Math.round((Date.now() - started) / 1000)} s.\n`);
}
