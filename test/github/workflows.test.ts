import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { root } from "../support/product.ts";

const read = (...path) => readFileSync(join(root, ...path), "utf8");
const sources = readdirSync(join(root, "src/github"), { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => read("src/github", file))
  .join("\n");
const action = parse(read("action.yml"));

test.each(readdirSync(join(root, "examples/workflows")))(
  "the docs show %s as it is, and it passes only inputs that the Action has",
  (file) => {
    const workflow = read("examples/workflows", file);
    const steps = Object.values(parse(workflow).jobs).flatMap((job) => job.steps);
    const given = steps
      .filter(({ uses }) => uses === "./.github/actions/passgate")
      .flatMap((step) => Object.keys(step.with ?? {}));

    expect(read("docs/workflows.md")).toContain(`# .github/workflows/${file}\n${workflow}\`\`\``);
    expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(given));
  },
);

test("action.yml declares the outputs that the Action sets, and only inputs that it reads", () => {
  const set = [...sources.matchAll(/setOutput\("([\w-]+)"/g)].map(([, name]) => name);

  expect(new Set(set)).toEqual(new Set(Object.keys(action.outputs)));
  for (const name of Object.keys(action.inputs)) expect(sources).toContain(`"${name}"`);
});
