import type { Config } from "../../core/domain/config.ts";
import type { Setup } from "../../core/domain/result.ts";
import type { HelperConfig } from "../model/helper-config.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Environment, Place } from "../process/children.ts";
import type { TrialClock } from "../process/clock.ts";
import type { Secrets } from "../process/secrets.ts";
import type { Turns } from "../process/turns.ts";
import type { TrialPlace } from "../tools/source.ts";
import type { Interceptor } from "./interceptor.ts";

/** What a side's agent is made from. `cwd` is the config's folder in that side's worktree. */
export interface AgentContext extends Place {
  /** The side's name. */
  side: string;
  /** The side's own config, except for `limits` and `concurrency`, which come from the grading config. */
  config: Config;
  /** passgate's own environment, with the real keys. The agent gets only `env`. */
  hostEnv: Environment;
  upstreams: Upstreams;
  secrets: Secrets;
  signal: AbortSignal;
  turns?: Turns;
}

export interface TrialContext extends TrialPlace {
  interceptor: Interceptor;
  clock: TrialClock;
}

export interface AgentSession {
  /**
   * One turn: the answer, or `undefined` when the interceptor ended the trial first. The caller records the
   * `user` and `answer` steps. Throws `TrialFailed`, `TrialUnscored` or `RunStopped`.
   */
  say(message: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export type AgentSetup = Pick<
  Setup,
  "command" | "model" | "api" | "endpoint" | "parameters" | "instructions" | "tools"
>;

/** The agent under test on one side. */
export interface Agent {
  /** For a user's own agent, this is what its traffic has shown so far. */
  describe(): AgentSetup;
  /** The model that it acts with. For a user's own agent, that is unknown until a request has been answered. */
  model(): HelperConfig | undefined;
  start(trial: TrialContext): Promise<AgentSession>;
  close(): Promise<void>;
}
