import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { groupBy } from "../../core/domain/collections.ts";
import { type Config, configSchema } from "../../core/domain/config.ts";
import { type Problem, UsageError } from "../../core/domain/errors.ts";
import { isRecord } from "../../core/domain/json.ts";
import type { Path } from "../../core/domain/paths.ts";
import type { Label } from "../../core/domain/reading.ts";
import { metricPolicy } from "../../core/gate/policy.ts";
import { configProblems } from "../../core/suite/config-problems.ts";
import { resolveTasks } from "../../core/suite/resolve.ts";
import type { Document } from "./document.ts";
import { readDocument } from "./documents.ts";
import { ConfigFolder } from "./folder.ts";
import { labelsFileOf, readLabels } from "./labels.ts";
import { findTaskFiles, inlinedStubs, type ReadTask, readTasks, taskGlobs } from "./task-files.ts";
import { problemsIn, validate } from "./validate.ts";

/** One side's config and tasks, loaded and validated. */
export interface Project {
  folder: ConfigFolder;
  /** From the root, with forward slashes. */
  configPath: string;
  config: Config;
  document: Document;
  written: ReadTask[];
  labels: Label[];
}

export function readConfig(path: string): Config {
  return parseConfig(resolve(path), relative(process.cwd(), path)).config;
}

function nearbyConfig(path: string): string | undefined {
  const above = ["..", "../..", "../../.."].map((up) => join(dirname(path), up, "passgate.yml"));
  const found = [path.replace(/\.yml$/, ".yaml"), ...above].find((candidate) => existsSync(candidate));
  return found && `There is ${relative(dirname(path), found)}: name it with \`--config\`.`;
}

function parseConfig(path: string, file: string): Pick<Project, "config" | "document"> {
  if (!existsSync(path)) {
    const fix = nearbyConfig(path) ?? "Run `passgate init` to write one, or name yours with `--config`.";
    const message = `There is no such config file. ${fix}`;
    throw new UsageError([{ file, message }]);
  }
  const source = readDocument(path, file);
  const settings =
    isRecord(source.value) && Object.entries(source.value).filter(([key]) => !/^(x-|\$schema$)/.test(key));
  const document = settings ? { ...source, value: Object.fromEntries(settings) } : source;
  const checked = validate(configSchema, document);
  const problems = "problems" in checked ? checked.problems : configProblems(checked.value);
  if ("problems" in checked || problems.length > 0) throw new UsageError(problemsIn(document, problems));
  return { config: checked.value, document };
}

/** The config alone, for commands that work before there are tasks. `configPath` is relative to `root`. */
export function loadSettings(
  root: string,
  configPath: string,
  folder = new ConfigFolder(root, dirname(join(root, configPath))),
): Project {
  const { path } = folder.locate(join(root, configPath));
  const { config, document } = parseConfig(path, configPath);
  return {
    folder,
    configPath,
    config: { ...config, stubs: inlinedStubs(document, folder, config.stubs) },
    document,
    written: [],
    labels: readLabels(labelsFileOf(folder, configPath)),
  };
}

/** Pass `into` to learn which files were looked for, even when this throws. */
export function loadProject(root: string, configPath: string, into?: ConfigFolder): Project {
  const project = loadSettings(root, configPath, into);
  const { folder, config, document } = project;
  const fail = (path: Path, message: string) => new UsageError(problemsIn(document, [{ path, message }]));
  const globs = taskGlobs(config);
  for (const glob of globs) if (!glob.startsWith("!")) folder.noteSearch(glob);
  const matchesNothing = globs.findIndex(
    (glob) => !glob.startsWith("!") && findTaskFiles(folder, [glob]).length === 0,
  );
  if (matchesNothing >= 0) {
    const where = `the glob ${globs[matchesNothing]} matches no YAML, JSON or JSON Lines file`;
    throw fail(["tasks", matchesNothing], `No tasks: ${where}. It is relative to the config file.`);
  }
  const notTasks = [join(root, configPath), labelsFileOf(folder, configPath).path];
  const files = findTaskFiles(folder, globs).filter((name) => !notTasks.includes(resolve(folder.dir, name)));
  const written = readTasks(folder, config, files);
  if (written.length === 0)
    throw fail(["tasks"], `No tasks: the files that match ${globs.join(", ")} hold none. Add one.`);

  const tasks = resolveTasks(written, config, () => false);
  const repeats = [...groupBy(tasks, (task) => task.id)].flatMap(([id, [first, ...others]]) =>
    others.flatMap((other): Problem[] => {
      if (!first || (other.derivedFrom && first.derivedFrom && other.location !== first.location)) return [];
      const fix =
        other.location === first.location ? "Give each of its faults a `name`." : "Rename one of them.";
      const earlier = `${first.location.file}:${first.location.line}`;
      return [{ ...other.location, message: `Duplicate id ${id}: it is also used at ${earlier}. ${fix}` }];
    }),
  );
  if (repeats.length > 0) throw new UsageError(repeats);
  if (metricPolicy(config.gate, "refusal").mode === "block" && !tasks.some((task) => task.refusal)) {
    throw fail(
      config.gate.refusal ? ["gate", "refusal"] : ["tasks"],
      "The `refusal` metric blocks, but the suite has no refusal task, written or derived, so there is nothing for it to measure. " +
        "Add a task with `expect: { refuse: true }` or with `expect.calls`, or set `gate.refusal` to `off`.",
    );
  }
  return { ...project, written };
}
