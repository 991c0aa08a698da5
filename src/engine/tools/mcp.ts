import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Tool } from "@modelcontextprotocol/client";
import type { McpConfig } from "../../core/domain/config.ts";
import { messageOf, RunStopped, TrialFailed } from "../../core/domain/errors.ts";
import { jsonText, mapLeaves } from "../../core/domain/json.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import type { Environment } from "../process/children.ts";
import { Pool } from "../process/pool.ts";
import { StartFailed } from "../process/turns.ts";
import { makeTempFolder } from "../workspace/temp-folder.ts";
import type { McpConnection } from "./mcp-connection.ts";
import { McpServer } from "./mcp-server.ts";
import type { SourceContext, ToolSession, ToolSource, TrialPlace } from "./source.ts";

const FOLDER = "$PASSGATE_DIR";

/** Starts the server once to list its tools, and again for each trial that calls one. */
export async function loadMcpSource(config: McpConfig, context: SourceContext): Promise<ToolSource> {
  const source = new McpSource(config, context);
  try {
    await source.load();
    return source;
  } catch (error) {
    await source.close();
    throw error;
  }
}

class McpSource implements ToolSource {
  tools: ToolSpec[] = [];
  instructions: string | undefined;

  readonly #server: McpServer;
  readonly #isProcess: boolean;
  readonly #reuse: boolean | undefined;
  readonly #context: SourceContext;
  /** The scratch folder for a server that is not tied to a single trial. */
  readonly #dir: string;
  readonly #pool = new Pool<McpConnection>();
  #definitions = new Map<string, Tool>();
  #namesItsFolder = false;

  constructor(config: McpConfig, context: SourceContext) {
    this.#server = new McpServer(config);
    this.#isProcess = config.command !== undefined;
    this.#reuse = config.reuse;
    this.#context = context;
    this.#dir = makeTempFolder(join(tmpdir(), "passgate-mcp-"));
    if (this.#isProcess) context.turns?.include(this.#pool);
  }

  /** A server may need what `hooks.before` makes even to start. The hooks run for the listing only if it does. */
  async load(): Promise<void> {
    const { env, withHooks, signal } = this.#context;
    const withVariables = () => withHooks?.(this.#dir, (variables) => this.#list(variables));
    if (withHooks && this.#server.unsetIn({ ...env, PASSGATE_DIR: this.#dir })) return withVariables();
    try {
      await this.#list({});
    } catch (error) {
      if (!withHooks || signal.aborted) throw error;
      await withVariables();
    }
  }

  open(trial: TrialPlace): ToolSession {
    let starting: Promise<McpConnection> | undefined;
    return {
      call: async (tool, args) => {
        const definition = this.#definitions.get(tool);
        if (!definition) throw new Error(`${this.#server.title} has no tool ${tool}.`);
        if (this.#isProcess) await trial.awaitTurn?.();
        starting ??= this.#connectFor(trial);
        const connection = await starting;
        const sent = this.#namesItsFolder ? replaceIn(args, FOLDER, this.#dirFor(trial)) : args;
        return connection.call(definition, sent, trial.signal).catch((error) => {
          trial.signal.throwIfAborted();
          throw new TrialFailed(
            "tool",
            "crash",
            `${this.#server.title}, called for ${tool}, ${messageOf(error)}.`,
          );
        });
      },
      close: async () => {
        const connection = await starting?.catch(() => undefined);
        starting = undefined;
        if (!connection) return;
        const kept = connection.alive && this.#isReusedIn(trial);
        if (!kept) await connection.close();
        trial.keepStderr(connection.takeStderr());
        if (kept) this.#pool.giveBack(connection);
      },
    };
  }

  async close(): Promise<void> {
    await this.#pool.close();
    await rm(this.#dir, { recursive: true, force: true });
  }

  async #list(variables: Environment): Promise<void> {
    const connection = await this.#connect(variables, this.#dir, this.#context.signal);
    try {
      const listed = {
        tools: await connection.listTools(this.#context),
        instructions: connection.instructions,
      };
      // Each trial has a different folder, so the model sees a placeholder that is the same in all trials and
      // on both sides.
      const { tools, instructions } = replaceIn(listed, this.#dir, FOLDER);
      this.#namesItsFolder = jsonText([tools, instructions]).includes(FOLDER);
      this.#definitions = new Map(tools.map((tool) => [tool.name, tool]));
      this.tools = [...this.#definitions.values()].map(specOf);
      this.instructions = instructions;
    } catch (error) {
      this.#context.signal.throwIfAborted();
      throw this.#server.failure(error, connection);
    } finally {
      await connection.close();
    }
  }

  async #connectFor(trial: TrialPlace): Promise<McpConnection> {
    const start = () =>
      trial.untimed(() => this.#connect(trial.variables, this.#dirFor(trial), trial.signal));
    try {
      return await (this.#isReusedIn(trial) ? this.#pool.take(start) : start());
    } catch (error) {
      trial.signal.throwIfAborted();
      if (error instanceof RunStopped) throw error;
      throw new (this.#isProcess ? StartFailed : TrialFailed)("tool", "crash", messageOf(error));
    }
  }

  #connect(variables: Environment, dir: string, signal: AbortSignal): Promise<McpConnection> {
    const { cwd, env, seconds } = this.#context;
    return this.#server.connect(
      { cwd, env: { ...env, ...variables, PASSGATE_DIR: dir } },
      { seconds, signal },
    );
  }

  #dirFor(trial: TrialPlace): string {
    return this.#isReusedIn(trial) ? this.#dir : trial.scratch();
  }

  /**
   * A server keeps the variables that it started with. So if a trial has its own variables, the server is
   * reused only when its own `reuse` setting says so.
   */
  #isReusedIn({ variables }: TrialPlace): boolean {
    const ofTheTrial = (name: string) => name === "PASSGATE_DIR" || Object.hasOwn(variables, name);
    if (this.#server.variables.some(ofTheTrial)) return false;
    return this.#reuse ?? (this.#context.reuse && Object.keys(variables).length === 0);
  }
}

function specOf({ name, description, inputSchema, annotations }: Tool): ToolSpec {
  return {
    name,
    description,
    parameters: inputSchema,
    readOnly: annotations?.readOnlyHint === true || undefined,
  };
}

/** A copy of a JSON value with `from` replaced in every string. */
function replaceIn<T>(value: T, from: string, to: string): T {
  return mapLeaves(value, (item) => (typeof item === "string" ? item.replaceAll(from, () => to) : item));
}
