import { globSync } from "tinyglobby";
import { toList } from "../../core/domain/collections.ts";
import type { Config } from "../../core/domain/config.ts";
import { type Problem, UsageError } from "../../core/domain/errors.ts";
import { isRecord } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Path } from "../../core/domain/paths.ts";
import type { Check, Stubs } from "../../core/domain/task-file.ts";
import { unwrapTool } from "../../core/domain/tool-definition.ts";
import { taskProblems } from "../../core/suite/problems.ts";
import type { LocatedTask } from "../../core/suite/resolve.ts";
import { type WrittenTask, writtenTaskSchema } from "../../core/suite/written-task.ts";
import type { Document } from "./document.ts";
import { parseDocuments, partOf, readText } from "./documents.ts";
import { type ConfigFolder, hashOf } from "./folder.ts";
import { problemsIn, validate } from "./validate.ts";

/** Under a tool, one of these is a slip of indentation and must not be ignored. */
const TASK_KEYS = Object.keys(writtenTaskSchema.shape);

export interface ReadTask extends LocatedTask {
  document: Document;
}

export function taskGlobs(config: Config): string[] {
  return toList(config.tasks).map((glob) => glob.replaceAll("\\", "/"));
}

export function findTaskFiles(folder: ConfigFolder, globs: string[]): string[] {
  const found = globSync(globs, { cwd: folder.dir, ignore: ["**/node_modules/**"] });
  return found.filter((name) => /\.(ya?ml|json|jsonl|ndjson)$/i.test(name)).sort();
}

/** Both sides mostly have the same files, and parsing is the slow part of reading them. */
const parsed = new Map<string, Document[]>();

function taskDocuments(path: string, file: string): Document[] {
  const text = readText(path, file);
  const key = `${file}\n${hashOf(text)}`;
  const documents = parsed.get(key) ?? parseDocuments(text, file).flatMap(tasksIn);
  parsed.set(key, documents);
  return documents;
}

/** A document is a list of tasks, one task, or a list under `tasks` beside keys that hold anchors. */
function tasksIn(document: Document): Document[] {
  const { value } = document;
  const wrapped = isRecord(value) && Object.keys(value).every((key) => /^(tasks$|x-|\$schema$)/.test(key));
  const list = wrapped ? value.tasks : value;
  if (!Array.isArray(list)) return [document];
  return list.flatMap((item, index) =>
    item === null ? [] : partOf(document, item, wrapped ? ["tasks", index] : [index]),
  );
}

export function readTasks(folder: ConfigFolder, config: Config, files: string[]): ReadTask[] {
  const problems: Problem[] = [];
  const tasks: ReadTask[] = [];
  const taskFiles = new Map(files.map((name) => folder.locate(name)).map(({ path, file }) => [file, path]));
  for (const [file, path] of taskFiles) {
    const documents = collecting(problems, () => taskDocuments(path, file)) ?? [];
    if (tasks.length + documents.length > LIMITS.tasks) {
      const message = `The suite has more than ${LIMITS.tasks.toLocaleString("en-US")} tasks. Split it into several.`;
      throw new UsageError([{ file, message }]);
    }
    for (const document of documents) {
      const task = collecting(problems, () => readTask(document, folder, config));
      if (task) tasks.push(task);
    }
  }
  // A glob such as evals/* may also catch the states and results that the tasks name.
  const real = problems.filter(({ file }) => !taskFiles.has(file) || !folder.holdsData(file));
  if (real.length > 0) throw new UsageError(real);
  return tasks;
}

function collecting<T>(problems: Problem[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    problems.push(...error.problems);
    return undefined;
  }
}

/** `folder.inlined`, with a missing file reported at the line that names it. */
export function inlinedAt(document: Document, folder: ConfigFolder, value: unknown, path: Path): unknown {
  try {
    return folder.inlined(value);
  } catch (error) {
    if (!(error instanceof UsageError) || error.problems.length > 0) throw error;
    throw new UsageError(problemsIn(document, [{ path, message: error.message }]));
  }
}

export function inlinedStubs(document: Document, folder: ConfigFolder, stubs: Stubs): Stubs {
  const entries = Object.entries(stubs).map(([tool, { result, cases }]) => [
    tool,
    {
      result: inlinedAt(document, folder, result, ["stubs", tool]),
      cases: cases?.map((each, index) => ({
        ...each,
        result: inlinedAt(document, folder, each.result, ["stubs", tool, "cases", index]),
      })),
    },
  ]);
  return Object.fromEntries(entries);
}

function readTask(source: Document, folder: ConfigFolder, config: Config): ReadTask {
  const raw = source.value;
  const hasTools = isRecord(raw) && Array.isArray(raw.tools);
  const document = hasTools
    ? { ...source, value: { ...raw, tools: toList(raw.tools).map((tool) => unwrapTool(tool, TASK_KEYS)) } }
    : source;
  const prefix = isRecord(raw) && raw.id !== undefined ? `Task ${String(raw.id)}: ` : "";
  const checked = validate(writtenTaskSchema, document);
  if ("problems" in checked) throw new UsageError(problemsIn(document, checked.problems, prefix));

  const written = checked.value;
  const problems = taskProblems(written, config);
  const check = written.expect?.check;
  if (check && "module" in check && !folder.has(check.module)) {
    const message = `There is no file ${folder.locate(check.module).file}. Paths are relative to the config file.`;
    problems.push({ path: ["expect", "check"], message });
  }
  if (problems.length > 0) throw new UsageError(problemsIn(document, problems, prefix));

  const task: WrittenTask = {
    ...written,
    state: inlinedAt(document, folder, written.state, ["state"]),
    stubs: written.stubs && inlinedStubs(document, folder, written.stubs),
  };
  const location = {
    file: document.file,
    // Finding a line can mean parsing the file again, and few are ever shown.
    get line() {
      return document.lineOf([]);
    },
  };
  return { task, location, document, checkHash: check && checkHash(check, folder) };
}

function checkHash(check: Check, folder: ConfigFolder): string {
  return hashOf(
    folder.filesIn("module" in check ? [check.module] : check.command).map((name) => folder.hash(name)),
  );
}
