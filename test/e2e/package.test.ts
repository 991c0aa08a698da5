import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { DESK, deskModel } from "../support/desk.ts";
import { startModel } from "../support/model.ts";
import { root } from "../support/product.ts";
import { createRepo, tempDir, writeFiles } from "../support/repo.ts";

async function packed() {
  const dir = tempDir();
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", dir], { cwd: root });
  return join(dir, stdout.trim());
}

async function runDemo(bin, cwd) {
  expect((await execa(bin, ["demo"], { cwd })).stdout).toContain("Blocked: refusal calibration regressed");
}

async function runCompare(bin) {
  const repo = createRepo(DESK);
  repo.write({ "prompt.md": "Be reckless." });
  const { env } = await startModel(deskModel);
  const compared = await execa(bin, ["compare", "--base", "main"], { cwd: repo.dir, env, reject: false });
  expect([compared.exitCode, compared.stdout]).toEqual([1, expect.stringContaining("calendar")]);
}

test.each([
  ["npm pack", packed, runDemo],
  ["a git URL", async () => `git+${pathToFileURL(root).href.replace(/\/$/, "")}`, runCompare],
])(
  "installed from %s outside the checkout, the command and the exported types work",
  async (_, source, use) => {
    const prefix = tempDir();
    writeFiles(prefix, {
      "package.json": { private: true, type: "module" },
      "tools.ts": `import type { Check, Tool } from "passgate";
      export const check: Check<{ n: number }> = ({ state }) => state.n > 0;
      // @ts-expect-error: the state has no such key
      export default [{ name: "a", run: (_, { state }) => state.missing }] satisfies Tool<{ n: number }>[];`,
    });
    await execa("npm", ["install", await source()], { cwd: prefix });
    const bin = join(prefix, "node_modules/.bin/passgate");
    await execa(
      join(root, "node_modules/.bin/tsc"),
      ["--noEmit", "--strict", "--module", "nodenext", "tools.ts"],
      { cwd: prefix },
    );
    await use(bin, prefix);
  },
);
