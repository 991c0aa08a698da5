import { messageOf, RunStopped, TrialFailed, UsageError } from "../../core/domain/errors.ts";
import { nestsDeeperThan } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { resultText } from "../../core/domain/tool.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { readToolList } from "../config/tool-list.ts";
import { Pool } from "../process/pool.ts";
import { StartFailed } from "../process/turns.ts";
import { startWorker, type Worker } from "../process/worker.ts";
import type { SourceContext, ToolSession, ToolSource, TrialPlace } from "./source.ts";

/** A side's tool modules. They share one worker in a trial, as they would share one process in the agent. */
export class ToolModules {
  readonly #folder: ConfigFolder;
  readonly #context: SourceContext;
  readonly #load: { modules: string[]; cacheDir: string };
  readonly #pool = new Pool<Worker>();
  readonly #inTrial = new WeakMap<TrialPlace, Promise<Worker>>();

  constructor(names: string[], folder: ConfigFolder, context: SourceContext, cacheDir: string) {
    this.#folder = folder;
    this.#context = context;
    this.#load = { modules: names.map((name) => folder.locate(name).path), cacheDir };
    context.turns?.include(this.#pool);
  }

  async source(name: string): Promise<ToolSource> {
    const { path, file } = this.#folder.locate(name);
    if (!this.#folder.has(name)) throw new UsageError([{ file, message: "There is no such file." }]);
    return {
      tools: await this.#list(path, file),
      open: (trial) => this.#session(path, trial),
      close: () => this.#pool.close(),
    };
  }

  async #list(module: string, file: string): Promise<ToolSpec[]> {
    let worker: Worker | undefined;
    try {
      worker = await startWorker(this.#context, { ...this.#load, modules: [module] }, this.#context);
      const value = await worker.ask("list", { module }, this.#context.signal);
      return readToolList({ file, value, lineOf: () => 0 });
    } catch (error) {
      if (error instanceof UsageError || this.#context.signal.aborted) throw error;
      const missing = /Cannot find (module|package)/.test(messageOf(error));
      const hint = missing
        ? "\nEach side is a clean checkout: install its packages with `setup`, such as `setup: npm ci`."
        : "\nIf it needs an environment variable, list it under `agent.env`: tools do not inherit the job's other variables.";
      throw new Error(`${file} did not load: ${messageOf(error)}${hint}`);
    } finally {
      await worker?.close();
    }
  }

  #session(module: string, trial: TrialPlace): ToolSession {
    return {
      call: async (tool, args, state) => {
        await trial.awaitTurn?.();
        let worker: Worker | undefined;
        try {
          const request = { module, tool, args, state, dir: trial.scratch(), env: trial.variables };
          worker = await this.#workerFor(trial);
          const reply = await worker.ask("call", request, trial.signal);
          if (nestsDeeperThan(reply.state, LIMITS.nesting))
            throw new Error(`it nested the state more than ${LIMITS.nesting} deep`);
          const text = reply.thrown ?? resultText(reply.result);
          return { text, isError: reply.thrown !== undefined, state: reply.state, reads: reply.reads };
        } catch (error) {
          trial.signal.throwIfAborted();
          if (error instanceof RunStopped) throw error;
          throw new (worker ? TrialFailed : StartFailed)(
            "tool",
            "crash",
            `The tool ${tool} failed: ${messageOf(error)}`,
          );
        }
      },
      close: async () => {
        const starting = this.#inTrial.get(trial);
        this.#inTrial.delete(trial);
        const worker = await starting?.catch(() => undefined);
        if (!worker) return;
        trial.keepStderr(worker.takeOutput());
        if (this.#context.reuse && worker.alive) this.#pool.giveBack(worker);
        else await worker.close();
      },
    };
  }

  #workerFor(trial: TrialPlace): Promise<Worker> {
    const { cwd, env, seconds } = this.#context;
    const start = () =>
      trial.untimed(() =>
        startWorker({ cwd, env: { ...env, ...trial.variables } }, this.#load, {
          seconds,
          signal: trial.signal,
        }),
      );
    const worker = this.#inTrial.get(trial) ?? this.#pool.take(start);
    this.#inTrial.set(trial, worker);
    return worker;
  }
}
