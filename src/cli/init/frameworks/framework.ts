import type { Sources } from "../sources.ts";

export type Language = "python" | "node";

/** Where a driver finds the agent. */
export type Entry = { file: string } & (
  | { kind: "script" }
  /** `others` are the agents that were passed over. */
  | { kind: "value"; name: string; others: string[] }
  /** A factory returns the agent, and a function runs it. */
  | { kind: "factory" | "function"; name: string; isAsync: boolean; needsArguments: boolean }
);

export interface Target {
  entry: Entry;
  sources: Sources;
}

/** A provider whose client has no variable for its address, but which also serves Chat Completions. */
export interface Router {
  name: string;
  url: string;
  keyEnv: string;
}

export interface Framework {
  name: string;
  language: Language;
  /** A file that uses the framework. */
  imports: RegExp;
  /** An expression that makes an agent. */
  builds: RegExp;
  /** A call that runs one, if the driver can take such a call over. */
  runs?: RegExp;
  /** Switches telemetry off. */
  env: Record<string, string>;
  /** The provider that its agents call where the code names none, if that is not OpenAI. */
  provider?: "gemini";
  /** A large module, which loads several times faster before the loader for TypeScript is in place. */
  preload?: string;
  /** The entry that the framework's own conventions name. */
  declared?(sources: Sources): Entry | undefined;
  router?(sources: Sources): Router | undefined;
  /** The packages that the driver needs and the project lacks. */
  packages?(target: Target): string[];
  /** The driver's text, apart from its opening, which defines `messages`, `message` and `folder`. */
  driver(target: Target): string;
}
