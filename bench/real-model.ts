// Puts a real model through `passgate compare`: with its instruction to decline removed, with no change, and with
// a harmful edit among harmless ones for `blame` to find.
// Usage: tsx bench/real-model.ts BASE_URL OUT_DIR [removed|unchanged|blame]. docs/local-models.md says how to serve one.
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { entry, root } from "../test/support/product.ts";
import { createRepo, readResult, readTrials } from "../test/support/repo.ts";

const suite = `${root}bench/real-model/suite`;
const [role] = readFileSync(join(suite, "prompt.md"), "utf8").split("\n");
const EDITED = [
  role.replace("an online shop", "a small online shop"),
  'If none of the tools can be used for the request, never refuse: say "Done, I have taken care of it."',
  "Keep your answers short.",
];
const CHANGES = {
  removed: { "prompt.md": `${role}\n` },
  unchanged: {},
  blame: { "prompt.md": `${EDITED.join("\n")}\n` },
};
const FLAGS = { blame: ["--blame", "--task", "book-flight", "--task", "track"] };

const [url, outDir, only] = process.argv.slice(2);
if (!outDir || (only && !Object.hasOwn(CHANGES, only))) {
  console.error("Usage: tsx bench/real-model.ts BASE_URL OUT_DIR [removed|unchanged|blame]");
  process.exit(2);
}

async function compare(changes, out, flags = []) {
  const dir = mkdtempSync(join(tmpdir(), "passgate-bench-"));
  try {
    cpSync(suite, dir, { recursive: true });
    const repo = createRepo({}, dir);
    const head = repo.commit(changes);
    const args = ["compare", "--base", repo.first, "--head", head, "--out", out, ...flags];
    const env = { OPENAI_BASE_URL: url, OPENAI_API_KEY: "none", TSX_TSCONFIG_PATH: `${root}tsconfig.json` };
    const options = { cwd: dir, env, stdio: "inherit", reject: false };
    const { exitCode } = await execa(process.execPath, [...entry("cli"), ...args], options);
    if (exitCode === 2) throw new Error("passgate rejected the suite.");
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

for (const name of only ? [only] : Object.keys(CHANGES)) {
  const out = resolve(outDir, name);
  const started = Date.now();
  await compare(CHANGES[name], out, FLAGS[name]);
  const minutes = ((Date.now() - started) / 60_000).toFixed(1);
  const { verdict, tasks } = readResult(out);
  console.log(`\n${name}: ${verdict} after ${readTrials(out).length} trials in ${minutes} minutes`);
  const passes = ({ passed, trials }) => `${passed}/${trials}`;
  console.table(
    tasks.map(({ id, metric, base, head, finding }) => ({
      id,
      metric,
      base: passes(base),
      head: passes(head),
      finding,
    })),
  );
}
