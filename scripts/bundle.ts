// Builds dist/, the same byte for byte on every supported Node. Given a folder, it builds an unminified copy there.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { minifySync } from "@swc/core";

const ENTRIES = ["cli", "action", "worker"];
const MOST_BYTES = 8_000_000;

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

// ncc takes one entry point. This one loads each of ours on demand, so that they share their chunks.
const loader = join(compiled, "passgate.js");
writeFileSync(
  loader,
  ENTRIES.map((name) => `export const ${name} = () => import("./${name}.js");\n`).join(""),
);
const options = {
  filename: "passgate.js",
  license: "licenses.txt",
  cache: false,
  quiet: true,
  assetBuilds: false,
};
const { code, assets } = await ncc(loader, options);

// ncc's own minifier leaves the chunks as they are. Names are kept, because libraries read those of their classes.
const MINIFY = { module: true, compress: false, mangle: { keep_classnames: true, keep_fnames: true } };
const minified = (name, source) =>
  name.endsWith(".js") && !folder ? minifySync(String(source), MINIFY).code : source;
const files = new Map(
  Object.entries({ ...assets, [options.filename]: { source: code } }).map(([name, { source }]) => [
    name,
    minified(name, source),
  ]),
);
for (const name of ENTRIES) {
  const shebang = name === "cli" ? "#!/usr/bin/env node\n" : "";
  files.set(`${name}.js`, `${shebang}import { ${name} } from "./passgate.js";\n\nawait ${name}();\n`);
}

rmSync(out, { recursive: true, force: true });
for (const [name, source] of files) {
  mkdirSync(dirname(join(out, name)), { recursive: true });
  writeFileSync(join(out, name), source, { mode: name === "cli.js" ? 0o755 : 0o644 });
}
copyFileSync(join(compiled, "index.d.ts"), join(out, "index.d.ts"));

const bytes = [...files.values()].reduce((total, source) => total + Buffer.byteLength(source), 0);
if (!folder && bytes > MOST_BYTES)
  throw new Error(
    `dist/ has grown to ${bytes} bytes, and every run of the Action downloads it. Keep it under 8 MB.`,
  );
