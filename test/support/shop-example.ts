import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { root } from "./product.ts";

/** A fixture's files by path, as `createRepo` and `commit` take them. */
export function fixtureFiles(name, prefix = "") {
  const dir = join(root, "fixtures", name);
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((path) => [prefix + relative(dir, path), readFileSync(path)]));
}

/** The shop's simulated model, until the test ends. Returns its base URL. */
export async function startShopModel() {
  const model = execa(process.execPath, [join(root, "fixtures/shop/model.mjs"), "0"], { reject: false });
  onTestFinished(() => void model.kill());
  const [url] = await once(createInterface({ input: model.stdout }), "line");
  return url;
}
