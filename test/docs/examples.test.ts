import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Ajv } from "ajv";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { configSchema } from "../../src/core/domain/config.ts";
import { labelFileSchema } from "../../src/core/domain/reading.ts";
import { configProblems } from "../../src/core/suite/config-problems.ts";
import { taskProblems } from "../../src/core/suite/problems.ts";
import { writtenTaskSchema } from "../../src/core/suite/written-task.ts";
import { loadProject } from "../../src/engine/config/project.ts";
import { root } from "../support/product.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = ["README.md", ...globSync("docs/*.md", { cwd: root })];
const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```ya?ml\n(.*?)^```/gms)].map(([, text], index) => [page, index + 1, text]),
);
const shipped = (name) => new Ajv({ strict: false }).compile(JSON.parse(read(`schemas/${name}.schema.json`)));
const [fitsConfig, fitsTasks] = [shipped("config"), shipped("tasks")];
const LEAST = { agent: { model: "m" }, tasks: "evals/*.yml" };

test.each(examples)("%s: YAML example %i is valid", (_page, _index, text) => {
  const value = parse(text, { merge: true });
  if (text.startsWith("# passgate.yml")) {
    const whole = { ...LEAST, ...value };
    expect(configProblems(configSchema.parse(whole))).toEqual([]);
    expect(fitsConfig(whole) || fitsConfig.errors).toBe(true);
  } else if (text.startsWith("# evals/")) {
    const config = configSchema.parse({ ...LEAST, judge: { model: "m" } });
    expect(value.flatMap((task) => taskProblems(writtenTaskSchema.parse(task), config))).toEqual([]);
    expect(fitsTasks(value) || fitsTasks.errors).toBe(true);
  } else if (text.startsWith("# passgate.labels.yml")) {
    expect(labelFileSchema.parse(value).labels).not.toHaveLength(0);
  } else {
    expect(text).toMatch(/^# \.github\/workflows\//);
    const steps = Object.values(value.jobs).flatMap((job) => job.steps ?? []);
    const used = steps
      .filter((step) => step.uses?.includes("passgate"))
      .flatMap((step) => Object.keys(step.with ?? {}));
    expect(Object.keys(parse(read("action.yml")).inputs)).toEqual(expect.arrayContaining(used));
  }
});

test.each(globSync("fixtures/**/passgate.yml", { cwd: root, ignore: ["**/node_modules/**"] }))(
  "%s loads, and fits the shipped schemas",
  (path) => {
    const { written } = loadProject(root, path);
    expect(fitsConfig(parse(read(path))) || fitsConfig.errors).toBe(true);
    for (const { document } of written) expect(fitsTasks(document.value) || fitsTasks.errors).toBe(true);
  },
);

test.each(pages)("every link in %s leads to a file and a heading that exist", (page) => {
  const prose = read(page)
    .replace(/^```.*?^```/gms, "")
    .replace(/`[^`\n]*`/g, "");
  const broken = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(join(root, target))) return true;
    const slug = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w\- ]/g, "")
        .replaceAll(" ", "-");
    return (
      anchor && ![...read(target).matchAll(/^#+ (.*)$/gm)].some(([, heading]) => slug(heading) === anchor)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
