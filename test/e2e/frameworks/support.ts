import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import { parse, stringify } from "yaml";
import { passgate, root } from "../../support/product.ts";
import { createRepo, tempDir } from "../../support/repo.ts";

export const EXAMPLES = `${root}fixtures/agents`;
export const NODE_MODULES = `${root}.ci/tools/frameworks/node_modules`;
const PYTHON = `${root}.ci/tools/frameworks/python/bin`;

if (!existsSync(PYTHON))
  throw new Error("The frameworks are not installed. Run: test/e2e/frameworks/install");

/** Runs passgate with the installed frameworks. Package installers need the job's own settings for their registries. */
export function run(args, cwd, provider = { env: {} }) {
  const job = Object.entries(process.env).filter(
    ([name]) => !/^(OPENAI|ANTHROPIC|GEMINI|GOOGLE|AWS)_/.test(name),
  );
  const env = { ...Object.fromEntries(job), PATH: PYTHON + delimiter + process.env.PATH, ...provider.env };
  return passgate(args, { cwd, env: { ...env, NO_COLOR: "1" } });
}

/** The same, for a command that must end with this code. Returns what it printed. */
export async function runTo(code, ...args) {
  const { exitCode, all } = await run(...args);
  expect(exitCode, all).toBe(code);
  return all;
}

/** A repository whose checkout has its packages installed, as a developer's does. */
export function installedRepo(files, dir = tempDir()) {
  symlinkSync(NODE_MODULES, join(dir, "node_modules"));
  return createRepo({ ".gitignore": "node_modules\n__pycache__\n", ...files }, dir);
}

export function exampleRepo(name, leftOut = []) {
  const dir = tempDir();
  const filter = (path) => !leftOut.some((file) => path === join(EXAMPLES, name, file));
  cpSync(join(EXAMPLES, name), dir, { recursive: true, filter });
  return installedRepo({}, dir);
}

export function readConfig(dir) {
  return parse(readFileSync(join(dir, "passgate.yml"), "utf8"));
}

export function editConfig(dir, changes) {
  writeFileSync(join(dir, "passgate.yml"), stringify({ ...readConfig(dir), ...changes }));
}
