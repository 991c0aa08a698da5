import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import { parseJson } from "../../core/domain/json.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { expectationFrom, idFor } from "../../core/suite/from-trial.ts";
import { proposeReadOnly } from "../../core/suite/read-only.ts";
import type { WrittenTask } from "../../core/suite/written-task.ts";
import { loadSettings } from "../config/project.ts";
import { wasRedacted } from "../process/secrets.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest } from "../session/request.ts";
import { withSession } from "../session/session.ts";
import { withoutRedacted } from "./redacted-expectation.ts";
import { runPrompt } from "./single-trial.ts";
import { taskDestination } from "./task-destination.ts";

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
  // The task goes to the user's checkout, even where the trial runs in a worktree.
  const destination = await taskDestination(request.config, options.file, "recorded");
  const { project, existing, name, fromConfig } = destination;
  const taken = existing.map(({ id }) => id);
  if (options.id && taken.includes(options.id))
    throw new UsageError(`A task already has the id ${options.id}. Choose another.`);

  const state =
    options.state === undefined
      ? undefined
      : (parseJson(options.state) ?? { file: fromConfig(options.state) });
  const draft = { id: options.id ?? idFor(prompt, taken), prompt, ...(state !== undefined && { state }) };
  const open = { ...draft, state: project.folder.inlined(state) };

  const {
    trial,
    rules,
    tools = [],
  } = await withSession(
    request,
    async (session) => {
      const loaded = await loadAlone(session);
      return {
        ...(await runPrompt(session, loaded, open, name)),
        tools: loaded.sides[0].agent.describe().tools,
      };
    },
    loadSettings,
  );
  if (trial.unscored) throw new RunStopped(`Nothing was recorded. ${trial.unscored.detail}`);
  const expect = trial.error ? undefined : expectationFrom(trial, rules);
  if (!expect) return { trial };

  const task = { ...draft, expect: withoutRedacted(expect) };
  const lookups = proposeReadOnly(tools).reads.filter((tool) => !rules.isReadOnly(tool));
  const notes = [
    prompt !== options.prompt &&
      "The prompt held a secret, so it was run and saved with [redacted] in its place.",
    wasRedacted(expect) &&
      "What the agent did held a secret, which is not saved. The task accepts any value in its place.",
    lookups.length > 0 &&
      request.secrets.redact(
        `These tools seem to only read. If they do, add them to \`readOnly\` in the config: ${lookups.join(", ")}.`,
      ),
  ].filter((note) => note !== false);
  return { trial, saved: { task, notes, ...destination.append([task]) } };
}
