import { dirname, join } from "node:path";
import { TrialFailed } from "../../../core/domain/errors.ts";
import { sameJson } from "../../../core/domain/json.ts";
import { Pool } from "../../process/pool.ts";
import { PORT_TAKEN } from "../../process/turns.ts";
import { makeTempFolder } from "../../workspace/temp-folder.ts";
import type { AgentContext, TrialContext } from "../agent.ts";
import { carryChanges, listingOf, removeAllBut } from "./folder-sync.ts";
import type { Gateway, Handler } from "./gateway.ts";
import { AgentServer, freePort, type ServeConfig } from "./server.ts";
import { writeMessages, writeState } from "./trial-files.ts";

/** A server, while it serves one trial. */
export interface Lease {
  server: AgentServer;
  /** Brings the trial's files back to its own folder, and lets the next trial have the server if `reusable`. */
  release(reusable: boolean): Promise<void>;
}

/** A server may take this long to start even where a trial is given less. */
const START_SECONDS = 30;
const PORT_TRIES = 3;

/** One side's pool of servers. */
export class Servers {
  readonly #config: ServeConfig;
  readonly #context: AgentContext;
  readonly #gateway: Gateway;
  readonly #pool = new Pool<AgentServer>();
  #hasStarted = false;
  /** Remembers a startup timeout, because waiting for it again in every trial would take hours. */
  #neverReady: TrialFailed | undefined;

  constructor(config: ServeConfig, context: AgentContext, gateway: Gateway) {
    this.#config = config;
    this.#context = context;
    this.#gateway = gateway;
    context.turns?.include(this.#pool);
  }

  async lease(trial: TrialContext, handler: Handler): Promise<Lease> {
    const server = await this.#take(trial, handler);
    removeAllBut(server.dir, server.ownFiles);
    carryChanges(trial.scratch(), server.dir);
    const atStart = new Map([...listingOf(server.dir)].filter(([path]) => !server.ownFiles.has(path)));
    const revoke = this.#gateway.admit(server.token, handler);
    return {
      server,
      release: async (reusable) => {
        revoke();
        server.onEnd = undefined;
        trial.keepStderr(server.takeStderr());
        try {
          carryChanges(server.dir, trial.scratch(), atStart);
        } finally {
          if (reusable && server.alive) this.#pool.giveBack(server);
          else await server.close();
        }
      },
    };
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #take(trial: TrialContext, handler: Handler): Promise<AgentServer> {
    let isNew = false;
    const server = await this.#pool.take(() => {
      isNew = true;
      return this.#start(trial, handler);
    });
    // A running process cannot be given new variables, and with the previous trial's it would use that
    // trial's database.
    if (isNew || (sameJson(server.variables, trial.variables) && (await server.isReady()))) return server;
    await server.close();
    return this.#take(trial, handler);
  }

  async #start(trial: TrialContext, handler: Handler, tries = 1): Promise<AgentServer> {
    if (this.#neverReady && !this.#hasStarted) throw this.#neverReady;
    const { cwd, env, config } = this.#context;
    const { variables, signal } = trial;
    const token = this.#gateway.newToken();
    const dir = makeTempFolder(join(dirname(trial.scratch()), "x"));
    writeState(dir, trial.interceptor.state);
    writeMessages(dir, []);
    const place = { cwd, env: this.#gateway.environment({ ...env, ...variables }, token) };
    const server = new AgentServer(this.#config, place, { port: await freePort(), dir, token, variables });
    const revoke = this.#gateway.admit(token, handler);
    try {
      await server.awaitReady(Math.max(START_SECONDS, config.limits.trialSeconds), signal);
      this.#hasStarted = true;
      return server;
    } catch (error) {
      await server.close();
      const stderr = server.takeStderr();
      if (PORT_TAKEN.test(stderr) && tries < PORT_TRIES) return this.#start(trial, handler, tries + 1);
      trial.keepStderr(stderr);
      if (error instanceof TrialFailed && error.category === "timeout") this.#neverReady = error;
      throw error;
    } finally {
      revoke();
    }
  }
}
