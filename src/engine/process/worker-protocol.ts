import type { CheckContext } from "../../index.ts";
import type { Environment } from "./children.ts";

interface InTrial {
  dir: string;
  env: Environment;
}

/** What a worker can be asked, and what it answers. Modules are absolute paths. */
export interface WorkerCalls {
  load: {
    request: { modules: string[]; cacheDir: string };
    reply: null;
  };
  list: {
    request: { module: string };
    reply: unknown;
  };
  call: {
    request: InTrial & { module: string; tool: string; args: Record<string, unknown>; state: unknown };
    reply: { result?: unknown; thrown?: string; state: unknown; reads: string[] };
  };
  check: {
    request: { module: string; context: CheckContext<unknown> };
    reply: { passed: boolean; detail?: string };
  };
}

export type WorkerRequest = {
  [K in keyof WorkerCalls]: { type: K; request: WorkerCalls[K]["request"] };
}[keyof WorkerCalls];

/** The `passgate` key distinguishes replies from messages that users' code sends over the same channel. */
export type WorkerReply = { passgate: "reply"; reply: unknown } | { passgate: "error"; message: string };
