import { ProtocolError } from "@modelcontextprotocol/client";
import type { McpConfig } from "../../core/domain/config.ts";
import { messageOf } from "../../core/domain/errors.ts";
import { type Environment, expand, type Place } from "../process/children.ts";
import { type Deadline, McpConnection, type Negotiation } from "./mcp-connection.ts";
import { mcpFetch } from "./mcp-fetch.ts";
import { HttpTransport, ProcessTransport, type ServerTransport } from "./mcp-transports.ts";

/** Some older servers die or fall silent at a request that comes before `initialize`. */
const PROBE_SECONDS = 5;
const VARIABLE = /\$\{?([A-Za-z_]\w*)/g;

/** A server as its config describes it: how to name it, and how to get a session with it. */
export class McpServer {
  /** Built from the config's text without expanding variables, because their values may be secrets. */
  readonly title: string;
  /** The variables that its command, URL and headers name. */
  readonly variables: string[];

  readonly #config: McpConfig;
  #negotiation: Negotiation | undefined;

  constructor(config: McpConfig) {
    const { command, url, headers = {}, name } = config;
    this.#config = config;
    this.title = `The MCP server \`${name ?? command?.join(" ") ?? url?.replace(/(?<=\/\/)[^/]*@|\?.*/g, "")}\``;
    const texts = command ?? [url ?? "", ...Object.values(headers)];
    this.variables = texts.flatMap((text) =>
      [...text.matchAll(VARIABLE)].map(([, variable = ""]) => variable),
    );
  }

  /** The first session detects which protocol generation the server speaks, and later sessions reuse the answer. */
  async connect(place: Place, deadline: Deadline): Promise<McpConnection> {
    const known = this.#negotiation ?? (this.#config.url ? "auto" : undefined);
    const connection = await (known ? this.#open(place, known, deadline) : this.#probe(place, deadline));
    this.#negotiation = connection.negotiation;
    return connection;
  }

  /** Adds the server's name and its latest standard error to an error from `connection`. */
  failure(error: unknown, connection: McpConnection): Error {
    const stderr = connection.takeStderr().trim();
    const cause = error instanceof Error ? error.cause : undefined;
    return new Error(`${this.title} ${messageOf(error)}.${stderr && `\n${stderr}`}`, { cause });
  }

  async #probe(place: Place, deadline: Deadline): Promise<McpConnection> {
    try {
      return await this.#open(place, "auto", {
        ...deadline,
        seconds: Math.min(PROBE_SECONDS, deadline.seconds),
      });
    } catch {
      deadline.signal.throwIfAborted();
    }
    try {
      return await this.#open(place, "legacy", deadline);
    } catch (error) {
      // The server rejected the legacy handshake, so it is a newer server that was slow to start.
      if (error instanceof Error && error.cause instanceof ProtocolError)
        return this.#open(place, "auto", deadline);
      throw error;
    }
  }

  async #open(place: Place, negotiation: Negotiation, deadline: Deadline): Promise<McpConnection> {
    const connection = new McpConnection(this.#transport(place), negotiation);
    try {
      await connection.connect(deadline);
      return connection;
    } catch (error) {
      await connection.close();
      deadline.signal.throwIfAborted();
      throw this.failure(error, connection);
    }
  }

  #transport(place: Place): ServerTransport {
    const { command, url = "", headers = {} } = this.#config;
    if (command) return new ProcessTransport(command, place);
    const unset = this.unsetIn(place.env);
    if (unset) {
      throw new Error(
        `${this.title} needs $${unset}. Set it and list it under \`agent.env\`, or print it from \`hooks.before\`.`,
      );
    }
    const address = expand(url, place.env);
    if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
      throw new Error(`${this.title} has a \`url\` that is not an http or https URL.`);
    }
    const sent = Object.entries(headers).map(([header, value]) => [header, expand(value, place.env)]);
    return new HttpTransport(new URL(address), {
      fetch: mcpFetch,
      requestInit: { headers: Object.fromEntries(sent) },
    });
  }

  unsetIn(env: Environment): string | undefined {
    return this.variables.find((variable) => env[variable] === undefined);
  }
}
