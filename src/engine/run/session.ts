import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../core/domain/collections.ts";
import type { Config } from "../../core/domain/config.ts";
import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import { rejectPathsInto } from "../config/named-files.ts";
import { loadProject, loadSettings, type Project } from "../config/project.ts";
import { keyVariables, missingKeys } from "../model/endpoint.ts";
import type { Environment } from "../process/children.ts";
import { withoutRunner } from "../process/environment.ts";
import { currentCommit, findRepository, type Repository } from "../workspace/repository.ts";
import { snapshot } from "../workspace/snapshot.ts";
import { removeAbandonedWorktrees, Workspace } from "../workspace/workspace.ts";
import type { JobRequest, Revision } from "./request.ts";

/** One side's files. */
export interface Checkout {
  label: string;
  sha: string | null;
  dirty?: boolean;
  /** The commit that holds exactly these files. Absent when they are the user's own checkout. */
  commit?: string;
  project: Project;
}

/** What lives from the start of a command to its end. */
export interface Session {
  request: JobRequest;
  repository: Repository;
  workspace: Workspace;
  base?: Checkout;
  head: Checkout;
  /** Why the head runs alone although a comparison was asked for. */
  nothingToCompare?: string;
  /** The yardstick's own config. */
  config: Config;
  /** passgate's environment, less the runner's variables. */
  hostEnv: Environment;
  /** The variables that hold model keys. */
  keyVariables: string[];
  /** The one signal of the run. Its reason is always a `RunStopped`. */
  signal: AbortSignal;
  stop(reason: RunStopped): void;
  startedAt: number;
  /** Runs when the session ends, last added first. */
  defer(cleanUp: () => unknown): void;
}

type Load = typeof loadProject;

export async function withSession<T>(
  request: JobRequest,
  work: (session: Session) => Promise<T>,
  load: Load = loadProject,
): Promise<T> {
  const startedAt = performance.now();
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const cancel = () => {
    const { reason } = request.signal;
    controller.abort(reason instanceof RunStopped ? reason : new RunStopped("The run was cancelled."));
  };
  if (request.signal.aborted) cancel();
  request.signal.addEventListener("abort", cancel);
  request.secrets.addCredentialsIn(request.env);

  const workspace = new Workspace(signal, request.gitEnv);
  const cleanUps: (() => unknown)[] = [() => workspace.close()];
  try {
    const repository = await findRepository(request.config);
    const checkouts = await checkOutSides(request, repository, workspace, load);
    const configs = [checkouts.base, checkouts.head].flatMap((checkout) => checkout?.project.config ?? []);
    const keys = configs.flatMap((config) => keyVariables(config));
    for (const name of keys) request.secrets.add(request.env[name]);
    return await work({
      ...checkouts,
      request,
      repository,
      workspace,
      config: (checkouts.base ?? checkouts.head).project.config,
      hostEnv: withoutRunner(request.env),
      keyVariables: keys,
      signal,
      stop: (reason) => controller.abort(reason),
      startedAt,
      defer: (cleanUp) => void cleanUps.unshift(cleanUp),
    });
  } finally {
    request.signal.removeEventListener("abort", cancel);
    for (const cleanUp of cleanUps) await Promise.allSettled([cleanUp()]);
  }
}

async function checkOutSides(
  request: JobRequest,
  repository: Repository,
  workspace: Workspace,
  load: Load,
): Promise<Pick<Session, "base" | "head" | "nothingToCompare">> {
  const { root, configPath } = repository;
  const { base, head, nothingToCompare } = request;
  const checkOut = async ({ sha, label }: Revision) => {
    const { commit, dirty } = sha
      ? { commit: sha, dirty: false }
      : await snapshot(root, () => workspace.folder(), request.ownFiles);
    const path = await workspace.checkOut(root, commit);
    if (!sha && existsSync(join(root, configPath)) && !existsSync(join(path, configPath))) {
      throw new UsageError(`git ignores ${configPath}, so no side would have it. Take it out of .gitignore.`);
    }
    return {
      path,
      label,
      commit,
      sha: sha ?? (await currentCommit(repository)) ?? null,
      dirty: dirty || undefined,
    };
  };

  // With nothing to compare and nothing to set up, the checkout serves as it is, ignored files and all.
  if (
    !base &&
    !head.sha &&
    (request.skipSetup || repository.notGit || !loadSettings(root, configPath).config.setup)
  ) {
    const project = load(root, configPath);
    return {
      head: { label: head.label, sha: (await currentCommit(repository)) ?? null, project },
      nothingToCompare,
    };
  }

  await removeAbandonedWorktrees(root);
  const headFiles = await checkOut(head);
  const headSide = { ...headFiles, project: load(headFiles.path, configPath) };
  if (!base) return { head: headSide, nothingToCompare };
  rejectPathsInto(root, headSide.project);
  const baseFiles = await checkOut(base);
  if (!existsSync(join(baseFiles.path, configPath)))
    return { head: headSide, nothingToCompare: `The base has no ${configPath}.` };
  try {
    return { base: { ...baseFiles, project: load(baseFiles.path, configPath) }, head: headSide };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return {
      head: headSide,
      nothingToCompare: `The base's suite is not valid: ${error.message.split("\n", 1)[0]}`,
    };
  }
}

/** The empty key variables that these agents, and the yardstick's judge and simulated user, need. */
export function missingKeysOf(
  { config: { judge, user }, hostEnv }: Session,
  agents: readonly { config: Config }[],
): string[] {
  return unique(agents.flatMap(({ config }) => missingKeys({ ...config, judge, user }, hostEnv)));
}
