import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../core/domain/collections.ts";
import type { Config } from "../../core/domain/config.ts";
import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import { rejectPathsInto } from "../config/named-files.ts";
import { loadProject, loadSettings, type Project } from "../config/project.ts";
import { keyVariables, missingKeys } from "../model/endpoint.ts";
import type { Environment } from "../process/children.ts";
import { withoutRunner } from "../process/environment.ts";
import { Turns } from "../process/turns.ts";
import { ProjectCode } from "../workspace/project-code.ts";
import { currentCommit, findRepository, type Repository } from "../workspace/repository.ts";
import { snapshot } from "../workspace/snapshot.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import { removeAbandonedWorktrees, Workspace } from "../workspace/workspace.ts";
import { readBaseSuite } from "./base.ts";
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

/** The state that lasts from the start of a command to its end. */
export interface Session {
  request: JobRequest;
  repository: Repository;
  workspace: Workspace;
  base?: Checkout;
  head: Checkout;
  /** Why the head runs alone although a comparison was asked for. */
  nothingToCompare?: string;
  /** Why the base's suite, which may well exist, cannot be read here. Nothing is measured then. */
  unfetched?: string;
  /** The project's own code, which the sides must not share. Absent when there is no base. */
  projectCode?: ProjectCode;
  turns: Turns;
  /** The grading config, by which both sides are measured: the base's, if there is a base. */
  config: Config;
  /** passgate's environment without the runner's variables. */
  hostEnv: Environment;
  /** The variables that hold model keys. */
  keyVariables: string[];
  /** The run's only abort signal. Its reason is always a `RunStopped`. */
  signal: AbortSignal;
  stop(reason: RunStopped): void;
  startedAt: number;
  /** The date in UTC, by which quarantines are in force or have ended. */
  today: string;
  /** Runs when the session ends, last added first. */
  defer(cleanUp: () => unknown): void;
}

type Load = typeof loadProject;

const TAKING_TURNS =
  "A process of the agent or its tools failed to start while other trials ran, so that trial was run again and trials " +
  "took turns from then on, which is slower. If it binds a fixed port or takes a lock, give each process its own.";

export function checkoutsOf({ base, head }: Session): Checkout[] {
  return base ? [base, head] : [head];
}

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

  const workspace = new Workspace(signal, request);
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
      turns: new Turns(() => workspace.warn(TAKING_TURNS)),
      signal,
      stop: (reason) => controller.abort(reason),
      startedAt,
      today: new Date().toISOString().slice(0, 10),
      defer: (cleanUp) => void cleanUps.unshift(cleanUp),
    });
  } catch (error) {
    throw explainFullDisk(error) ?? error;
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
): Promise<Pick<Session, "base" | "head" | "nothingToCompare" | "unfetched" | "projectCode">> {
  const { root, configPath } = repository;
  const { base, head, nothingToCompare } = request;
  const checkOut = async ({ sha, label }: Revision) => {
    const { commit, dirty } = sha
      ? { commit: sha, dirty: false }
      : await snapshot(root, () => workspace.folder(), [workspace.dir, ...(request.ownFiles ?? [])]);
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

  // With no base and no `setup`, run in the user's checkout as it is, including its ignored files.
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
  const headFiles = await checkOut(head).catch((error) => {
    if (error instanceof UsageError || error instanceof RunStopped || explainFullDisk(error)) throw error;
    throw new RunStopped(`The head could not be checked out. git said: ${messageOf(error)}`);
  });
  const headSide = { ...headFiles, project: load(headFiles.path, configPath) };
  if (!base) return { head: headSide, nothingToCompare };
  rejectPathsInto(root, headSide.project);

  let baseFiles: typeof headFiles;
  try {
    baseFiles = await checkOut(base);
  } catch (error) {
    if (error instanceof RunStopped || explainFullDisk(error)) throw error;
    const fix =
      "A partial clone and Git LFS need access to their server for that: fetch the base's files, and run again.";
    return {
      head: headSide,
      unfetched: `The base could not be checked out. ${fix} git said: ${messageOf(error)}`,
    };
  }
  // git lists the commits' files while the base's suite is parsed.
  const [projectCode, suite] = await Promise.all([
    ProjectCode.read(root, [baseFiles.commit, headSide.commit], workspace.dir),
    readBaseSuite(workspace, baseFiles, headSide),
  ]);
  if (!("project" in suite)) return { head: headSide, ...suite };
  return { base: { ...baseFiles, ...suite }, head: headSide, projectCode };
}

/** The empty key variables that these agents, and the grading config's judge and simulated user, need. */
export function missingKeysOf(
  { config: { judge, user }, hostEnv }: Session,
  agents: readonly { config: Config }[],
): string[] {
  return unique(agents.flatMap(({ config }) => missingKeys({ ...config, judge, user }, hostEnv)));
}
