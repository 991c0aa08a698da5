import { rmSync } from "node:fs";
import { build } from "esbuild";
import { root } from "./product.ts";

const TEST_BUILD = ".test-build";

/** Runs once before the tests, so that the processes which they start are built from today's source. */
export default async function buildSource() {
  if (process.env.PASSGATE_ENTRY) return;
  process.env.PASSGATE_ENTRY = TEST_BUILD;
  rmSync(`${root}${TEST_BUILD}`, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: ["src/cli.ts", "src/action.ts", "src/worker.ts"],
    outdir: TEST_BUILD,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    // Some libraries are CommonJS, and require Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });
}
