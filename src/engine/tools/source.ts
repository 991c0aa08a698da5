import type { ToolSpec } from "../../core/domain/tool.ts";
import type { Environment, Place } from "../process/children.ts";
import type { Turns } from "../process/turns.ts";

export interface ToolReturn {
  /** What the model is told. */
  text: string;
  isError: boolean;
  /** The state after the call, from a source that works on it. */
  state?: unknown;
  reads?: string[];
}

/** What a trial gives the code that runs in it. */
export interface TrialPlace {
  /** Aborts when the trial's time is up or the run stops. */
  signal: AbortSignal;
  /** The trial's scratch folder, made when first asked for. */
  scratch(): string;
  /** What `hooks.before` printed. */
  variables: Environment;
  /** Keeps text with the trial as its standard error. */
  keepStderr(text: string): void;
  /** Runs work that is passgate's own cost, such as starting a process, outside the trial's time. */
  untimed<T>(work: () => Promise<T>): Promise<T>;
  /** Waits until the trial may use a process, where trials have to take turns. */
  awaitTurn?(): Promise<void>;
}

/** One trial's use of a source. Nothing starts before the first call. */
export interface ToolSession {
  /** Throws `TrialFailed` with source `tool` when the tool dies, and the signal's reason when that aborts. */
  call(tool: string, args: Record<string, unknown>, state: unknown): Promise<ToolReturn>;
  close(): Promise<void>;
}

export interface ToolSource {
  tools: ToolSpec[];
  /** Added to the agent's instructions. */
  instructions?: string;
  open(trial: TrialPlace): ToolSession;
  close(): Promise<void>;
}

/** A loader throws an `Error` that names the cause when its tools do not load. */
export interface SourceContext extends Place {
  /** The config's `reuse`. */
  reuse: boolean;
  /** The time that loading may take. */
  seconds: number;
  signal: AbortSignal;
  turns?: Turns;
  /** Runs work between the side's hooks, for a server that cannot start without what `before` prints. */
  withHooks?(dir: string, work: (variables: Environment) => Promise<void>): Promise<void>;
}
