import { TrialFailed } from "../../../core/domain/errors.ts";
import type { Command } from "../../../core/domain/task-file.ts";
import { listed } from "../../../core/domain/text.ts";
import { type Environment, type Finished, runCommand } from "../../process/children.ts";
import { StartFailed } from "../../process/turns.ts";
import { failure } from "../../workspace/setup.ts";
import type { AgentContext, AgentSession, TrialContext } from "../agent.ts";
import type { Gateway } from "./gateway.ts";
import type { Observed } from "./observed.ts";
import type { Lease, Servers } from "./servers.ts";
import { ENDED, Traffic } from "./traffic.ts";
import { type Message, readState, writeMessages, writeState } from "./trial-files.ts";

/** What the trials of one side share. */
export interface OwnSide {
  context: AgentContext;
  command: Command;
  gateway: Gateway;
  observed: Observed;
  servers: Servers | undefined;
}

/** The time that a server gets to finish what it is doing, which is cheaper than starting another. */
const WIND_DOWN_MS = 3000;
/** Linux limits an environment variable to 128 KiB. Standard input still gets the whole message. */
const PROMPT_BYTES = 100_000;

/** One trial of a user's own agent. */
export class OwnSession implements AgentSession {
  readonly #side: OwnSide;
  readonly #trial: TrialContext;
  readonly #traffic: Traffic;
  readonly #token: string;
  readonly #revoke: () => void;
  /** Kills the command. */
  readonly #halt = new AbortController();
  readonly #messages: Message[] = [];
  #lease: Lease | undefined;
  #isClosed = false;

  constructor(side: OwnSide, trial: TrialContext) {
    this.#side = side;
    this.#trial = trial;
    this.#traffic = new Traffic(trial, side.context, side.observed, () => {
      const read = readState(this.#dir);
      return "state" in read ? read.state : undefined;
    });
    this.#token = side.gateway.newToken();
    this.#revoke = side.gateway.admit(this.#token, this.#traffic.handle);
    this.#traffic.signal.addEventListener("abort", () => this.#onEnd());
  }

  async say(message: string): Promise<string | undefined> {
    const { interceptor, clock } = this.#trial;
    if (this.#messages.length === 0) await this.#prepare();
    this.#messages.push({ role: "user", content: message });
    writeMessages(this.#dir, this.#messages);
    this.#traffic.newTurn();
    clock.waitingFor = { source: "harness", what: "the agent" };

    const finished = await this.#run(message);
    if (this.#lease) await clock.paused(() => this.#traffic.quiet(WIND_DOWN_MS));
    const read = readState(this.#dir);
    if ("state" in read) interceptor.state = read.state;
    const { reason } = this.#traffic.signal;
    if (reason === ENDED) return undefined;
    if (reason || !finished) throw reason;

    await this.#throwIfFailed(finished);
    if ("problem" in read) throw read.problem;
    const answer = finished.stdout.trim();
    this.#messages.push({ role: "assistant", content: answer });
    return answer;
  }

  async close(): Promise<void> {
    const isIdle = !this.#halt.signal.aborted && this.#traffic.isQuiet;
    this.#isClosed = true;
    this.#traffic.end();
    this.#revoke();
    await this.#lease?.release(isIdle);
  }

  get #dir(): string {
    return this.#lease?.server.dir ?? this.#trial.scratch();
  }

  async #prepare(): Promise<void> {
    const { servers } = this.#side;
    const { clock, interceptor } = this.#trial;
    if (servers) {
      this.#lease = await clock.paused(() => servers.lease(this.#trial, this.#traffic.handle));
      // A driver could wait forever for a server that has died.
      this.#lease.server.onEnd = (ending) => this.#traffic.end(serverDied(ending));
    }
    writeState(this.#dir, interceptor.state);
  }

  /** `undefined` when the end of the trial killed it. */
  async #run(message: string): Promise<Finished | undefined> {
    const { context, command, gateway } = this.#side;
    const env: Environment = {
      ...gateway.environment({ ...context.env, ...this.#trial.variables }, this.#token),
      ...(this.#lease && { PASSGATE_URL: this.#lease.server.url }),
      PASSGATE_DIR: this.#dir,
      PASSGATE_PROMPT: Buffer.from(message.replaceAll("\0", "")).toString("utf8", 0, PROMPT_BYTES),
    };
    if (this.#traffic.signal.aborted) return undefined;
    const options = { input: message, signal: this.#halt.signal, onStderr: this.#trial.keepStderr };
    try {
      return await runCommand(command, { cwd: context.cwd, env }, options);
    } catch (error) {
      if (this.#halt.signal.aborted) return undefined;
      throw error;
    }
  }

  #onEnd(): void {
    if (this.#isClosed) return;
    const halt = () => this.#halt.abort(this.#traffic.signal.reason);
    // The server was sent an error instead of its reply. If the driver then exits, the server is idle and can
    // be reused.
    if (this.#lease?.server.alive && !this.#trial.signal.aborted) {
      this.#trial.clock.stop();
      setTimeout(halt, WIND_DOWN_MS).unref();
    } else halt();
  }

  async #throwIfFailed(finished: Finished): Promise<void> {
    const { answered, unanswered, lastTrouble } = this.#traffic;
    if (unanswered) throw unanswered;
    if (lastTrouble && (!finished.ok || !answered)) throw lastTrouble;
    if (!finished.ok) {
      const ending = await this.#lease?.server.endingSoon();
      if (ending) throw serverDied(ending);
      const isMissing = finished.exitCode === 127 || finished.ending.includes("ENOENT");
      const detail = `${isMissing ? NOT_FOUND : ""}${failure("agent.command", finished)}`;
      const hasStarted = this.#trial.interceptor.steps.some((step) => step.type !== "user");
      throw new (hasStarted || isMissing ? TrialFailed : StartFailed)("harness", "crash", detail);
    }
    const turns = this.#messages.filter((message) => message.role === "user").length;
    if (answered || turns < this.#trial.interceptor.task.turns.length) return;
    throw new TrialFailed(
      "harness",
      "crash",
      `The agent made no model request through the gateway. ${this.#whyNoRequest()}`,
    );
  }

  #whyNoRequest(): string {
    const unread = [...this.#traffic.unreadRoutes];
    const variables = this.#side.gateway.addressVariables.join(" or ");
    return unread.length > 0
      ? `It did send requests to ${listed(unread, 3)}, which passgate passes on but does not read. Use one of the APIs that it reads: Chat Completions, Responses, Messages, Gemini's generateContent or Bedrock's Converse.`
      : `It must take its base URL from ${variables}, and its key from the environment too. For Gemini or Bedrock, set \`upstreams: { gemini: true }\` or \`{ bedrock: true }\`.`;
  }
}

const NOT_FOUND =
  "A program was not found. Each side runs in a clean checkout, which lacks the files that git ignores, such as .venv and node_modules. Create them with `setup`, or put the program on PATH. ";

function serverDied(ending: string): TrialFailed {
  return new TrialFailed("harness", "crash", `The agent's server ${ending} during the trial.`);
}
