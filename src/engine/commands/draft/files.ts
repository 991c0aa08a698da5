import { existsSync, writeFileSync } from "node:fs";
import { basename, extname, posix } from "node:path";
import picomatch from "picomatch";
import type { WrittenTask } from "../../../core/suite/written-task.ts";
import { appendTask } from "../../config/append-task.ts";
import type { Project } from "../../config/project.ts";
import { findTaskFiles, readTasks, taskGlobs } from "../../config/task-files.ts";
import { cannotHoldTasks, requireWritable, taskDestination } from "../task-destination.ts";

const HEADING = `# Drafts with which the agent disagreed, so either the draft or the agent is wrong. None of them is in the suite.
# Where the draft is right, move it to a task file. Where it is wrong, correct it and move it, or delete it.
`;

/** The two files in the user's checkout to which drafts are added. */
export interface DraftFiles {
  /** The suite's tasks, and those that earlier runs left in either file. */
  known: WrittenTask[];
  agreed?: { path: string; inSuite: boolean };
  undecided?: { path: string };
  add(agreed: WrittenTask[], undecided: WrittenTask[]): void;
}

/** Reads both files first, so that a fault in either is reported before anything is paid for. */
export async function draftFiles(config: string, fileOption: string | undefined): Promise<DraftFiles> {
  const destination = await taskDestination(config, fileOption, "drafted");
  const { project, name } = destination;
  const apart = undecidedName(project);
  if (name === apart) throw cannotHoldTasks(name);
  requireWritable(project.folder.locate(apart));
  const inSuite = findTaskFiles(project.folder, taskGlobs(project.config));
  const outside = [name, apart].filter((each) => project.folder.has(each) && !inSuite.includes(each));
  const earlier = readTasks(project.folder, project.config, outside).map(({ task }) => task);
  const files: DraftFiles = {
    known: [...destination.existing, ...earlier],
    add(agreed, undecided) {
      if (agreed.length > 0) files.agreed = destination.append(agreed);
      if (undecided.length === 0) return;
      const { path, file } = project.folder.locate(apart);
      if (!existsSync(path)) writeFileSync(path, HEADING);
      appendTask(path, file, ...undecided);
      files.undecided = { path };
    },
  };
  return files;
}

/** It lies beside the config and is named after it. No glob can make a task file of a name that ends in `.txt`. */
function undecidedName({ config, configPath }: Project): string {
  const name = `${basename(configPath, extname(configPath))}.undecided.yml`;
  const globs = taskGlobs(config).filter((glob) => !glob.startsWith("!"));
  const isMatched = globs.some((glob) =>
    picomatch.isMatch(name, [posix.normalize(glob), posix.join(glob, "**")], { dot: true }),
  );
  return isMatched || globs.some((glob) => /^(\.\.\/)+\*\*/.test(glob)) ? `${name}.txt` : name;
}
