// The hashes by which the history tells whether a run's setup changed, and whether the repository changed it.
import picomatch from "picomatch";
import { toList } from "../../core/domain/collections.ts";
import type { Setup } from "../../core/domain/result.ts";
import { hashOf } from "../config/folder.ts";
import { commandsOf, namedFiles } from "../config/named-files.ts";
import type { Project } from "../config/project.ts";
import { hashWatched, watchedBy } from "../workspace/watch.ts";

/** Files that are for people, and that reach an agent only if the config names them. */
const isForPeople = picomatch(
  ["**/{README,CHANGELOG,CONTRIBUTING,LICENSE,CODEOWNERS}{,.md,.rst,.txt}", ".github/**", "**/.gitignore"],
  { dot: true, nocase: true },
);

export function setupHashes(setup: Setup, { config, labels }: Project): Record<string, string> {
  const { judge, user, replies, readOnly, allow, outputTools, equivalent, limits, hooks, upstreams } = config;
  const parts = {
    command: setup.command,
    model: setup.model,
    // A server on this machine gets a new port each time that it starts.
    endpoint: setup.endpoint?.replace(/^(https?:\/\/(127\.0\.0\.1|localhost)):\d+/, "$1"),
    API: setup.api,
    parameters: setup.parameters,
    instructions: setup.instructionsHash,
    tools: setup.toolsHash,
    code: setup.codeHash,
    environment: [config.setup, config.agent.env, config.agent.serve, limits, hooks, upstreams],
    grading: [judge, user, replies, readOnly, allow, outputTools, equivalent, labels],
    "passgate version": setup.passgate,
  };
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, hashOf([part])]));
}

/**
 * A hash of what a commit gives the agent. Without code of its own, that is the config and the files which it names.
 * With code, it is any watched file. Task files are left out, since each task has a version of its own.
 */
export async function filesHash(root: string, commit: string, project: Project): Promise<string> {
  const { config, configPath, written, labels } = project;
  const hasCode =
    commandsOf(config).length > 0 || toList(config.agent.tools).some((source) => "module" in source);
  const named = new Set(namedFiles(project));
  const apart = new Set([configPath, ...written.map(({ location }) => location.file)]);
  const isWatched = watchedBy([project]);
  const matters = (file: string) =>
    !apart.has(file) && (named.has(file) || (hasCode && isWatched(file) && !isForPeople(file)));
  const {
    name,
    tasks,
    watch,
    when,
    variants,
    trials,
    k,
    concurrency,
    budget,
    prices,
    gate,
    blame,
    history,
    ...given
  } = config;
  return hashOf([await hashWatched(root, commit, matters), given, labels]);
}
