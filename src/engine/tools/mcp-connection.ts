import {
  type CallToolResult,
  Client,
  type ClientOptions,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import { messageOf } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import { excerpt } from "../../core/domain/text.ts";
import { resultText } from "../../core/domain/tool.ts";
import { schemaError } from "../../core/match/schema.ts";
import { marked, unmarked } from "./mcp-integers.ts";
import { withStandardTools } from "./mcp-listing.ts";
import type { ServerTransport } from "./mcp-transports.ts";
import type { ToolReturn } from "./source.ts";

/**
 * `legacy` opens with the `initialize` handshake. `auto` tries `server/discover` first, and falls back to the
 * handshake.
 */
export type Negotiation = "auto" | "legacy";

export interface Deadline {
  seconds: number;
  signal: AbortSignal;
}

/** Our own signals bound every request, in place of the SDK's 60 s. This is the longest that a timer can wait. */
const NO_TIMEOUT = 2 ** 31 - 1;
const MOST_PAGES = 10_000;

const CLIENT_OPTIONS: ClientOptions = {
  listMaxPages: MOST_PAGES,
  // A server that is still at work answers `input_required` with only its state, and the SDK asks again until the
  // trial's time is up. A real request for input fails, since the client has no handlers.
  inputRequired: { autoFulfill: true, maxRounds: Number.MAX_SAFE_INTEGER },
  // Results are checked like arguments: in either dialect, with each schema compiled once in a run.
  jsonSchemaValidator: {
    getValidator:
      <T>(schema: object) =>
      (data: unknown) => {
        const errorMessage = schemaError(
          unmarked(schema) as Record<string, unknown>,
          unmarked(data),
        )?.replace(/(?<=^|; )arguments/g, "result");
        return errorMessage === undefined
          ? { valid: true, data: data as T, errorMessage }
          : { valid: false, data: undefined, errorMessage };
      },
  },
};

/**
 * One session with one server. It throws either the signal's reason or a message phrased to follow "The MCP
 * server …".
 */
export class McpConnection {
  readonly #transport: ServerTransport;
  readonly #client: Client;
  /** The requests of the current call that have had their reply. */
  readonly #answered = new Set<unknown>();
  #sound = true;

  constructor(transport: ServerTransport, mode: Negotiation) {
    this.#transport = transport;
    this.#client = new Client(
      { name: "passgate", version: "1" },
      { ...CLIENT_OPTIONS, versionNegotiation: { mode } },
    );
  }

  /** False once the server has died, or may still be busy with a call that nobody waits for. */
  get alive(): boolean {
    return this.#sound && this.#transport.ending === undefined;
  }

  /** How to open the next session with this server. */
  get negotiation(): Negotiation {
    return this.#client.getProtocolEra() === "modern" ? "auto" : "legacy";
  }

  get instructions(): string | undefined {
    return this.#client.getInstructions();
  }

  async connect(deadline: Deadline): Promise<void> {
    await this.#within(deadline, () => this.#client.connect(this.#transport, { timeout: NO_TIMEOUT }));
    const deliver = this.#transport.onmessage;
    this.#transport.onmessage = (message, extra) => {
      if (!("method" in message)) this.#answered.add(message.id);
      deliver?.(withStandardTools(message, this.negotiation === "legacy"), extra);
    };
  }

  async listTools(deadline: Deadline): Promise<Tool[]> {
    const { tools } = await this.#within(deadline, () =>
      this.#client.listTools(undefined, { timeout: NO_TIMEOUT }),
    );
    return unmarked(tools);
  }

  /** Sends the call once: a write whose reply was lost may have taken effect. */
  async call(tool: Tool, args: Record<string, unknown>, signal: AbortSignal): Promise<ToolReturn> {
    this.#answered.clear();
    const lost = new Promise<never>((_, reject) => {
      this.#transport.onStreamEnd = (id) => {
        if (!this.#answered.has(id)) reject(new SdkError(SdkErrorCode.ConnectionClosed, "No reply came."));
      };
    });
    const ask = async () => {
      const options = { toolDefinition: marked(tool), timeout: NO_TIMEOUT, signal };
      try {
        const result = await this.#client.callTool({ name: tool.name, arguments: marked(args) }, options);
        return { text: textOf(result), isError: result.isError === true };
      } catch (error) {
        if (!(error instanceof ProtocolError) || asksForInput(error)) throw error;
        return { text: error.message, isError: true };
      }
    };
    try {
      return await this.#within({ signal }, () => Promise.race([ask(), lost]));
    } finally {
      this.#transport.onStreamEnd = undefined;
    }
  }

  takeStderr(): string {
    return this.#transport.takeStderr();
  }

  async close(): Promise<void> {
    if (this.alive || this.#transport.sessionId) await this.#transport.finish();
    this.#sound = false;
    await this.#transport.close();
  }

  async #within<T>(
    { seconds, signal }: { seconds?: number; signal: AbortSignal },
    work: () => Promise<T>,
  ): Promise<T> {
    let giveUp = () => {};
    const givenUp = new Promise<never>((_, reject) => {
      giveUp = () => reject(new SdkError(SdkErrorCode.RequestTimeout, `did not answer within ${seconds} s`));
    });
    const timer = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
    signal.addEventListener("abort", giveUp);
    try {
      signal.throwIfAborted();
      return await Promise.race([work(), givenUp]);
    } catch (error) {
      this.#sound = false;
      signal.throwIfAborted();
      throw new Error(this.#transport.ending ?? whatWentWrong(error), { cause: error });
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
  }
}

function asksForInput(error: unknown): boolean {
  if (error instanceof SdkError)
    return [SdkErrorCode.UnsupportedResultType, SdkErrorCode.CapabilityNotSupported].includes(error.code);
  const codes: number[] = [
    ProtocolErrorCode.MissingRequiredClientCapability,
    ProtocolErrorCode.UrlElicitationRequired,
  ];
  return error instanceof ProtocolError && codes.includes(error.code);
}

function whatWentWrong(error: unknown): string {
  if (asksForInput(error)) {
    return "asked for input (elicitation, sampling or roots), which nobody can give in a trial. Put the tool under `stubs`, or have it take that input as an argument";
  }
  if (error instanceof SdkHttpError) {
    const hint = [401, 403].includes(error.status) ? ". Give its credentials under `mcp.headers`" : "";
    return `answered HTTP ${error.status}${hint}`;
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) return error.message;
  if (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed)
    return "dropped the connection";
  return `failed: ${excerpt(messageOf(rootCause(error)), 1000)}`;
}

/** `fetch` says only "fetch failed", and keeps the reason underneath. */
function rootCause(error: unknown): unknown {
  const cause = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
  return cause instanceof Error ? rootCause(cause) : error;
}

/** Model APIs take a tool's result as text, so anything else is only named. */
function textOf({ content = [], structuredContent, isError }: CallToolResult): string {
  const parts = content.map((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return `[${block.name}](${block.uri})`;
    if (block.type !== "resource") return `[${block.mimeType}, not shown]`;
    return "text" in block.resource ? block.resource.text : `[${block.resource.uri}, not shown]`;
  });
  const hasText = content.some((block) => block.type === "text" && block.text !== "");
  if (!hasText && structuredContent !== undefined) parts.unshift(jsonText(unmarked(structuredContent)));
  if (parts.length > 0) return parts.filter(Boolean).join("\n");
  return isError ? "The tool reported an error." : resultText(undefined);
}
