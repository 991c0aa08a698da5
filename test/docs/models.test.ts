import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { DEFAULT_MODEL } from "../../src/cli/init/default-model.ts";
import { root } from "../support/product.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const sdkTypes = read("node_modules/openai/resources/shared.d.ts");

// The SDK lists them in comments, as: - "a", "b": Announced shutdown date: …
const deprecated = [...sdkTypes.matchAll(/Deprecated values:(.*?)\*\//gs)].flatMap(([, list]) =>
  [...list.matchAll(/"([\w.-]+)"/g)].map(([, name]) => name),
);

/** These pages credit public data to the models that produced it. Only their examples recommend a model. */
const CREDITS = ["docs/analyze.md", "docs/taxonomy.md"];

test("the default model is one that the SDK knows, and its deprecations can be read", () => {
  expect(/type ChatModel = .*/.exec(sdkTypes)[0]).toContain(`'${DEFAULT_MODEL}'`);
  expect(deprecated).toContain("gpt-5-mini");
});

test("no model that passgate names is deprecated in the installed SDK", () => {
  const files = globSync(["*.{md,yml}", "docs/*.md", "{src,schemas,examples,fixtures,scripts,.github}/**"], {
    cwd: root,
    ignore: ["**/node_modules/**", "**/*lock*"],
  });
  const named = files.flatMap((file) => {
    const text = CREDITS.includes(file) ? (read(file).match(/^```.*?^```/gms) ?? []).join() : read(file);
    const words = new Set(text.match(/\w[\w.-]*\w/g));
    return deprecated.filter((model) => words.has(model)).map((model) => `${file}: ${model}`);
  });

  expect(named).toEqual([]);
});
