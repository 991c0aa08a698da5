import { relative, resolve, sep } from "node:path";
import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import { parseJson } from "../../core/domain/json.ts";
import type { WrittenTask } from "../../core/domain/task-file.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { expectationFrom, idFor } from "../../core/suite/from-trial.ts";
import { buildSuite, taskOnSide } from "../../core/suite/suite.ts";
import { appendTask, fileForNewTasks } from "../config/append-task.ts";
import { loadSettings } from "../config/project.ts";
import { findTaskFiles, readTasks, taskGlobs } from "../config/task-files.ts";
import { wasRedacted } from "../process/secrets.ts";
import { subjectsOf } from "../run/side-suites.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest } from "../session/request.ts";
import { withSession } from "../session/session.ts";
import { findRepository } from "../workspace/repository.ts";
import { withoutRedacted } from "./redacted-expectation.ts";
import { runSingleTrial } from "./single-trial.ts";

export interface RecordOptions {
  prompt: string;
  id?: string;
  /** JSON, or a file's path from the current folder. */
  state?: string;
  /** The task file, from the current folder. */
  file?: string;
}

export interface Recording {
  trial: Trial;
  /** Absent when no expectation could be derived from the trial. */
  saved?: { task: WrittenTask; path: string; inSuite: boolean; notes: string[] };
}

/** Runs one trial of a prompt, and appends what it did to the user's tasks. */
export async function record(request: JobRequest, options: RecordOptions): Promise<Recording> {
  request.secrets.addCredentialsIn(request.env);
  const prompt = request.secrets.redact(options.prompt);
  if (!prompt.trim())
    throw new UsageError(
      'The prompt is empty. Give what a user would say: passgate record "Cancel order 7".',
    );
  const { root, configPath } = await findRepository(request.config);
  // The task goes to the user's checkout, even where the trial runs in a worktree.
  const project = loadSettings(root, configPath);
  const { folder, config } = project;
  const fromConfig = (path: string) => relative(folder.dir, resolve(path)).replaceAll(sep, "/");
  const taskFiles = () =>
    findTaskFiles(folder, taskGlobs(config)).filter((name) => folder.locate(name).file !== configPath);
  const existing = readTasks(folder, config, taskFiles());
  const taken = existing.map(({ task }) => task.id);
  if (options.id && taken.includes(options.id))
    throw new UsageError(`A task already has the id ${options.id}. Choose another.`);
  const name = options.file ? fromConfig(options.file) : fileForNewTasks(project);

  const state =
    options.state === undefined
      ? undefined
      : (parseJson(options.state) ?? { file: fromConfig(options.state) });
  const draft = { id: options.id ?? idFor(prompt, taken), prompt, ...(state !== undefined && { state }) };
  const open: WrittenTask = {
    ...draft,
    state: folder.inlined(state),
    expect: { extraCalls: "any" },
    probes: false,
  };
  const written = [{ task: open, location: { file: name, line: 1 } }];

  const { trial, rules } = await withSession(
    request,
    async (session) => {
      const { sides, upstreams } = await loadAlone(session);
      const suite = buildSuite(undefined, { ...subjectsOf(session, sides).head, written });
      const [task] = suite.tasks;
      if (!task) throw new Error("The prompt gave no task.");
      return {
        trial: await runSingleTrial(session, sides[0], upstreams, suite, task),
        ...taskOnSide(suite, task, "head"),
      };
    },
    loadSettings,
  );
  if (trial.unscored) throw new RunStopped(`Nothing was recorded. ${trial.unscored.detail}`);
  const expect = trial.error ? undefined : expectationFrom(trial, rules);
  if (!expect) return { trial };

  const task = { ...draft, expect: withoutRedacted(expect) };
  const notes = [
    prompt !== options.prompt &&
      "The prompt held a secret, so it was run and saved with [redacted] in its place.",
    wasRedacted(expect) &&
      "What the agent did held a secret, which is not saved. The task accepts any value in its place.",
  ].filter((note) => note !== false);
  const { path, file } = folder.locate(name);
  appendTask(path, file, task);
  return { trial, saved: { task, path, inSuite: taskFiles().includes(name), notes } };
}
