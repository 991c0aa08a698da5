import { type ChildProcess, fork } from "node:child_process";
import { isRecord } from "../../core/domain/json.ts";
import { drained, keepTail, type Place } from "./children.ts";
import { superviseGroup } from "./groups.ts";
import { workerEntry } from "./installation.ts";
import { findProgram } from "./search-path.ts";
import { RUN_MARK } from "./watchdog.ts";
import { received, sendExactly } from "./worker-channel.ts";
import type { WorkerCalls, WorkerReply } from "./worker-protocol.ts";

/** A process that runs users' modules, one request at a time. */
export class Worker {
  readonly #child: ChildProcess;
  readonly #end: () => void;
  readonly #exited: Promise<unknown>;
  readonly #outputs: ((clear?: boolean) => string)[];
  #ending: string | undefined;
  #waiting: { resolve(reply: unknown): void; reject(error: unknown): void } | undefined;

  constructor({ cwd, env }: Place) {
    const { path, execArgv } = workerEntry();
    this.#child = fork(path, {
      cwd,
      env: { ...env, ...RUN_MARK },
      // The Action has a Node of its own, which cannot load the addons that `setup` builds for the one on PATH.
      execPath: findProgram("node", env) ?? process.execPath,
      execArgv,
      detached: true,
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.#end = superviseGroup(this.#child);
    this.#exited = drained(this.#child);
    this.#outputs = [keepTail(this.#child.stdout), keepTail(this.#child.stderr)];
    this.#child.on("message", (sent) => {
      const message = received(sent);
      if (!isRecord(message) || !("passgate" in message)) return;
      const answer = message as WorkerReply;
      if (answer.passgate === "reply") this.#waiting?.resolve(answer.reply);
      else this.#waiting?.reject(new Error(answer.message));
    });
    const fail = () => this.#waiting?.reject(new Error(this.#ending));
    this.#child.on("error", (error) => {
      this.#ending ??= `its process failed: ${error.message}`;
      if (this.#child.pid === undefined) fail();
    });
    this.#child.on("exit", (code, signal) => {
      this.#ending = signal ? `its process was killed by ${signal}` : `its process exited with code ${code}`;
    });
    void this.#exited.then(fail);
  }

  get alive(): boolean {
    return this.#ending === undefined;
  }

  /** Rejects when the process dies. When `signal` aborts, the process is killed and the reason is thrown. */
  async ask<K extends keyof WorkerCalls>(
    type: K,
    request: WorkerCalls[K]["request"],
    signal: AbortSignal,
  ): Promise<WorkerCalls[K]["reply"]> {
    signal.throwIfAborted();
    if (!this.alive) {
      await this.close();
      throw new Error(this.#ending);
    }
    const abort = () => {
      this.#waiting?.reject(signal.reason);
      this.close();
    };
    signal.addEventListener("abort", abort);
    try {
      return (await new Promise((resolve, reject) => {
        this.#waiting = { resolve, reject };
        sendExactly((message) => this.#child.send(message), { type, request });
      })) as WorkerCalls[K]["reply"];
    } finally {
      this.#waiting = undefined;
      signal.removeEventListener("abort", abort);
    }
  }

  /** What it has printed since this was last asked. */
  takeOutput(): string {
    return this.#outputs.map((output) => output(true)).join("");
  }

  /** Resolves once the process has gone, and its ports and locks are free. */
  async close(): Promise<void> {
    this.#ending ??= "its process was stopped";
    this.#end();
    if (this.#child.pid !== undefined) await this.#exited;
  }
}

/** A worker with its modules loaded. Throws what kept them from loading. */
export async function startWorker(
  place: Place,
  request: WorkerCalls["load"]["request"],
  { seconds, signal }: { seconds: number; signal: AbortSignal },
): Promise<Worker> {
  const worker = new Worker(place);
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    worker.close();
  }, seconds * 1000);
  try {
    await worker.ask("load", request, signal);
    return worker;
  } catch (error) {
    await worker.close();
    if (signal.aborted || !(error instanceof Error)) throw error;
    const cause = timedOut ? `it did not load within ${seconds} s` : error.message;
    throw new Error(`${cause}\n${worker.takeOutput()}`.trim());
  } finally {
    clearTimeout(timer);
  }
}
