// Builds dist/, the same byte for byte on every supported Node. Given a folder, it builds an unminified copy there.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ncc = createRequire(import.meta.url)("@vercel/ncc");
const root = fileURLToPath(new URL("..", import.meta.url));
const [folder] = process.argv.slice(2);
const out = resolve(folder ?? join(root, "dist"));
const compiled = join(root, "build");

// ncc cannot read TypeScript 7 sources, so it bundles what tsc makes of them.
rmSync(compiled, { recursive: true, force: true });
execFileSync(join(root, "node_modules/.bin/tsc"), ["--declaration", "--noCheck"], {
  cwd: root,
  stdio: "inherit",
});

const files = new Map();
for (const entry of ["cli", "action", "worker"]) {
  const options = {
    filename: `${entry}.js`,
    license: `${entry}.licenses.txt`,
    minify: !folder,
    cache: false,
    quiet: true,
    assetBuilds: false,
  };
  const { code, assets } = await ncc(join(compiled, `${entry}.js`), options);
  files.set(options.filename, code);
  for (const [name, { source }] of Object.entries(assets)) files.set(name, source);
}

rmSync(out, { recursive: true, force: true });
for (const [name, source] of files) {
  mkdirSync(dirname(join(out, name)), { recursive: true });
  writeFileSync(join(out, name), source, { mode: name === "cli.js" ? 0o755 : 0o644 });
}
copyFileSync(join(compiled, "index.d.ts"), join(out, "index.d.ts"));
