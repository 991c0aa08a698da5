import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { UsageError } from "../../core/domain/errors.ts";
import type { WrittenTask } from "../../core/suite/written-task.ts";
import { appendTask, fileForNewTasks } from "../config/append-task.ts";
import { loadSettings, type Project } from "../config/project.ts";
import { findTaskFiles, readTasks, taskGlobs } from "../config/task-files.ts";
import { findRepository } from "../workspace/repository.ts";

/** The file in the user's checkout to which a command adds tasks. */
export interface TaskDestination {
  project: Project;
  /** The tasks that the suite has already. */
  existing: WrittenTask[];
  /** The file, from the config's folder. */
  name: string;
  /** A path from the current folder, as a path from the config's folder. */
  fromConfig(path: string): string;
  /** `inSuite` is false if the config's globs do not match the file. */
  append(tasks: object[]): { path: string; inSuite: boolean };
}

/** The file is the user's `--file`, or else one that the config's globs match and that is named after `stem`. */
export async function taskDestination(
  configOption: string,
  fileOption: string | undefined,
  stem: string,
): Promise<TaskDestination> {
  const { root, configPath } = await findRepository(configOption);
  const project = loadSettings(root, configPath);
  const { folder, config } = project;
  const fromConfig = (path: string) => relative(folder.dir, resolve(path)).replaceAll(sep, "/");
  const taskFiles = () =>
    findTaskFiles(folder, taskGlobs(config)).filter((name) => folder.locate(name).file !== configPath);
  const existing = readTasks(folder, config, taskFiles()).map(({ task }) => task);
  const name = fileOption ? fromConfig(fileOption) : fileForNewTasks(project, stem);
  if (folder.locate(name).file === configPath) throw cannotHoldTasks(name);
  requireWritable(folder.locate(name));
  return {
    project,
    existing,
    name,
    fromConfig,
    append(tasks) {
      const { path, file } = folder.locate(name);
      appendTask(path, file, ...tasks);
      return { path, inSuite: taskFiles().includes(name) };
    },
  };
}

export function cannotHoldTasks(name: string): UsageError {
  return new UsageError(`${name} cannot hold the suite's tasks. Name another file with --file.`);
}

export function requireWritable({ path, file }: { path: string; file: string }): void {
  let nearest = path;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (statSync(nearest).isDirectory() === (nearest === path))
    throw new UsageError(`${file} is a folder, or lies under a file. Name a task file with --file.`);
  try {
    accessSync(nearest, constants.W_OK);
  } catch {
    throw new UsageError(`${file} cannot be written, so the new tasks would be lost. Check its permissions.`);
  }
}
