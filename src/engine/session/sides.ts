import { toList, unique } from "../../core/domain/collections.ts";
import type { Config } from "../../core/domain/config.ts";
import { secondsAroundTrial } from "../../core/domain/limits.ts";
import type { Setup } from "../../core/domain/result.ts";
import type { TrialSummary } from "../../core/domain/trial.ts";
import type { AgentSetup } from "../agent/agent.ts";
import { createLoop } from "../agent/loop.ts";
import { takingTurns } from "../agent/taking-turns.ts";
import { hashOf } from "../config/folder.ts";
import { Upstreams } from "../model/upstreams.ts";
import { version } from "../process/installation.ts";
import type { Subject } from "../trial/assignment.ts";
import { betweenHooks } from "../trial/hooks.ts";
import type { Checkout, Session } from "./session.ts";
import type { Environments } from "./set-up.ts";

export interface Side extends Subject {
  name: string;
  checkout: Checkout;
}

export function openUpstreams(session: Session): Upstreams {
  const { limits, concurrency } = session.config;
  const { signal, stop, request } = session;
  const upstreams = new Upstreams({ limits, concurrency, signal, stop, standIn: request.standIn });
  session.defer(() => upstreams.close());
  return upstreams;
}

interface SideParts {
  name: string;
  checkout: Checkout;
  /** The checkout's own config, or a variant of it. */
  config: Config;
  environments: Environments;
  upstreams: Upstreams;
}

/** Loads a side's agent and tools. Throws what kept them from loading. */
export async function loadSide(
  session: Session,
  { name, checkout, config, environments, upstreams }: SideParts,
): Promise<Side> {
  const { hostEnv, signal, request, turns } = session;
  const { folder } = checkout.project;
  const { limits, concurrency } = session.config;
  const env = environments(config);
  const context = {
    side: name,
    cwd: folder.dir,
    env: env.agent,
    config: { ...config, limits, concurrency },
    hostEnv,
    upstreams,
    secrets: request.secrets,
    signal,
    turns,
  };
  const jobPlace = { cwd: folder.dir, env: env.job };
  const withHooks = betweenHooks(config.hooks, jobPlace, {
    seconds: secondsAroundTrial(limits),
    signal,
    secrets: request.secrets,
  });
  const agent = config.agent.command
    ? await (await import("../agent/own/own-agent.ts")).createOwnAgent(context)
    : await createLoop(context, { folder, withHooks, cacheDir: session.workspace.folder() });
  session.defer(() => agent.close());
  return { name, checkout, config, agent: takingTurns(agent, turns, !!config.agent.command), jobPlace };
}

/** What is known of a side before anything of it has run. */
export function bareSetup(session: Session, { sha, label, dirty, project }: Checkout): Setup {
  const { judge, limits, k, trials } = session.config;
  return {
    sha,
    label,
    dirty,
    model: project.config.agent.model,
    suiteHash: suiteHash(project),
    judge: judge === "auto" ? judge : judge?.model,
    limits,
    k: k ?? trials,
    passgate: version(),
    date: new Date().toISOString(),
  };
}

const suiteHashes = new WeakMap<object, string>();

export function suiteHash({ written }: Checkout["project"]): string {
  const byId = written.toSorted((a, b) => (a.task.id < b.task.id ? -1 : 1));
  const hash =
    suiteHashes.get(written) ?? hashOf(byId.map(({ task, checkHash }) => hashOf([task, checkHash])));
  suiteHashes.set(written, hash);
  return hash;
}

export function fullSetup(
  session: Session,
  side: Side,
  described: AgentSetup,
  trials: readonly TrialSummary[],
): Setup {
  return {
    ...bareSetup(session, side.checkout),
    ...described,
    answeredBy: unique(trials.flatMap((trial) => trial.models)).sort(),
    instructionsHash: hashOf(described.instructions ?? ""),
    toolsHash: hashOf(described.tools ?? []),
    codeHash: codeHash(side),
  };
}

export function codeHash({ config: { agent }, checkout }: Side): string | undefined {
  const { folder } = checkout.project;
  const commands = toList(agent.tools).map((source) =>
    "module" in source ? [source.module] : "mcp" in source && source.mcp.command,
  );
  const files = [agent.command, agent.serve?.command, ...commands].flatMap((command) =>
    command ? folder.filesIn(command) : [],
  );
  return files.length > 0 ? hashOf(files.map((name) => folder.hash(name))) : undefined;
}
