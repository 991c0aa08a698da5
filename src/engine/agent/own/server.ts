import { once } from "node:events";
import { get } from "node:http";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentConfig } from "../../../core/domain/config.ts";
import { TrialFailed } from "../../../core/domain/errors.ts";
import {
  type Child,
  drained,
  type Environment,
  keepTail,
  type Place,
  startCommand,
} from "../../process/children.ts";
import { StartFailed } from "../../process/turns.ts";
import { removeFolder } from "../../workspace/workspace.ts";
import { type Listing, listingOf } from "./folder-sync.ts";

export type ServeConfig = NonNullable<AgentConfig["serve"]>;

const HOST = "127.0.0.1";
const POLL_MS = 25;
const PROBE_MS = 2000;

/** A server binds its port some seconds after it is chosen, so the system may offer it twice. */
const portsInUse = new Set<number>();

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  const taken = portsInUse.has(port);
  portsInUse.add(port);
  await once(probe.close(), "close");
  return taken ? freePort() : port;
}

/** One process of an agent that is a web service. */
export class AgentServer {
  readonly url: string;
  readonly dir: string;
  readonly token: string;
  /** What `hooks.before` printed for the trial that started it. */
  readonly variables: Environment;
  /** Resolves to how it ended. */
  readonly ended: Promise<string>;
  /** The files that it created while starting, which are kept between trials. */
  ownFiles: Listing = new Map();
  alive = true;
  /** Set by the trial that it serves. */
  onEnd: ((ending: string) => void) | undefined;

  readonly #config: ServeConfig;
  readonly #port: number;
  readonly #child: Child;
  readonly #stderr: (clear: boolean) => string;

  constructor(
    config: ServeConfig,
    place: Place,
    own: { port: number; dir: string; token: string; variables: Environment },
  ) {
    this.#config = config;
    this.#port = own.port;
    this.url = `http://${HOST}:${own.port}`;
    this.dir = own.dir;
    this.token = own.token;
    this.variables = { ...own.variables };
    const env = {
      ...place.env,
      PASSGATE_PORT: String(own.port),
      PASSGATE_URL: this.url,
      PASSGATE_DIR: own.dir,
    };
    this.#child = startCommand(config.command, { cwd: place.cwd, env });
    const { subprocess } = this.#child;
    subprocess.stdout?.resume();
    this.#stderr = keepTail(subprocess.stderr);
    subprocess.once("exit", () => {
      this.alive = false;
    });
    this.ended = Promise.race([subprocess, drained(subprocess)]).then(() => {
      this.alive = false;
      if (subprocess.signalCode) return `was killed by ${subprocess.signalCode}`;
      return subprocess.pid === undefined ? "could not start" : `exited with code ${subprocess.exitCode}`;
    });
    void this.ended.then((ending) => this.onEnd?.(ending));
  }

  /** Its standard error since the last call. */
  takeStderr(): string {
    return this.#stderr(true);
  }

  /** How the server ended, if it ends within a short wait. A driver can notice the exit before this process does. */
  endingSoon(): Promise<string | undefined> {
    return Promise.race([this.ended, sleep(4 * POLL_MS, undefined)]);
  }

  async awaitReady(seconds: number, signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    while (!(await this.isReady())) {
      signal.throwIfAborted();
      if (!this.alive) {
        throw new StartFailed(
          "harness",
          "crash",
          `agent.serve.command ${await this.ended} before it was ready.`,
        );
      }
      if (performance.now() > deadline) {
        const sign = this.#config.ready ? `answer ${this.#config.ready} with 2xx` : "listen";
        const detail = `The agent's server did not ${sign} on ${HOST} and $PASSGATE_PORT within ${seconds} s.`;
        throw new TrialFailed("harness", "timeout", detail);
      }
      await sleep(POLL_MS);
    }
    this.ownFiles = listingOf(this.dir);
  }

  async close(): Promise<void> {
    this.#child.end();
    await this.ended;
    portsInUse.delete(this.#port);
    await removeFolder(this.dir);
  }

  isReady(): Promise<boolean> {
    const { ready } = this.#config;
    return new Promise((resolve) => {
      const finish = (isUp: boolean) => {
        probe.destroy();
        resolve(isUp);
      };
      const probe = ready
        ? get(`${this.url}/${ready.replace(/^\//, "")}`, { agent: false }, ({ statusCode = 0 }) =>
            finish(statusCode >= 200 && statusCode < 300),
          )
        : connect(this.#port, HOST, () => finish(true));
      probe.setTimeout(PROBE_MS, () => finish(false));
      probe.on("error", () => finish(false));
    });
  }
}
