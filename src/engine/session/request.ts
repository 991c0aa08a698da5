import type { Acceptance } from "../../core/domain/assessment.ts";
import type { Config } from "../../core/domain/config.ts";
import type { Result } from "../../core/domain/result.ts";
import type { AcceptRequest } from "../../core/history/acceptance.ts";
import type { TaskFilter } from "../../core/suite/selection.ts";
import type { Diversion } from "../model/transport.ts";
import type { Environment } from "../process/children.ts";
import type { Secrets } from "../process/secrets.ts";

export interface Revision {
  /** A commit that the repository has. Without it: the working tree as it is. */
  sha?: string;
  label: string;
}

export const WORKING_TREE: Revision = { label: "working tree" };

export interface Progress {
  phase: "setup" | "screen" | "follow-up" | "blame" | "draft";
  /** Trials finished, and planned so far. */
  done: number;
  planned: number;
  secondsLeft?: number;
}

export interface JobRequest {
  /** The config file's absolute path in the user's checkout, which also names the repository. */
  config: string;
  /** Without it, the head runs alone. */
  base?: Revision;
  head: Revision;
  /** Why there is no base although a comparison was asked for, as for a first release. */
  nothingToCompare?: string;
  /** passgate's own environment, with the model keys. */
  env: Environment;
  /** Added for git alone: credentials for submodules. */
  gitEnv?: Environment;
  /** The same, with SSH URLs turned to HTTPS. A submodule is tried with this first. */
  submoduleEnv?: Environment;
  /** Already holds the caller's tokens; the job adds the model keys. */
  secrets: Secrets;
  signal: AbortSignal;
  /** Task ids, which may be globs, and tags. A task brings its probes. */
  filter?: TaskFilter;
  /** Only for a run with no base: run in the checkout itself, without `setup`. */
  skipSetup?: boolean;
  /** The absolute paths of the files that this command writes, which are left out of the working tree under test. */
  ownFiles?: string[];
  /** Names the suite's history in place of its config's path. */
  suiteName?: string;
  /** Fetch the history from origin before reading it, and push it after adding a record. */
  remoteHistory?: boolean;
  /** Answers every model request, so that none reaches a provider and no key is needed. */
  standIn?: Diversion;
  onProgress?(progress: Progress): void;
}

export interface MeasureOptions {
  /** Receives trials.jsonl and run.json. */
  out: string;
  /** Keep the trials that `out` holds, and run only the rest. */
  resume?: boolean;
  /** Run the first round of this share of the tasks. `index` counts from 1. */
  shard?: { index: number; count: number };
  /** The `out` folders of all shards: their trials are the first round. */
  shards?: string[];
  acceptance?: Acceptance;
}

export interface TrackOptions extends Pick<MeasureOptions, "out" | "shard" | "shards"> {
  accept?: AcceptRequest;
}

/** A job whose sides are checked out and whose files are read. None of the user's code has run yet. */
export interface Job {
  /** The grading config: the base's where that is valid, else the head's. */
  config: Config;
  /** The config's path from the repository's root. */
  configPath: string;
  /** Whether a watched file differs between the sides. True without `watch`. */
  touchesWatched(): Promise<boolean>;
  /** A hash of both sides' watched files, and of the quarantines in force. */
  fingerprint(): Promise<string>;
  /** Variables that must hold a model key and are empty. */
  missingKeys(): string[];
  /** A result with no trials, for a job that is not measured. */
  unmeasured(verdict: Result["verdict"], headline: string, reasons: string[]): Result;
  /** Throws only `UsageError`; every other ending is a verdict. */
  measure(options: MeasureOptions): Promise<Result>;
  /** Measures a head that has no base, tests it against the history, and adds its record. */
  track(options: TrackOptions): Promise<Result>;
  /** Searches for the cause of the block that `measure` returned, and adds it to that result. */
  blame(result: Result, out: string): Promise<Result>;
}
