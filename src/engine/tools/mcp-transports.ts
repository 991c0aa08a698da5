import {
  type JSONRPCMessage,
  ReadBuffer,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { LIMITS } from "../../core/domain/limits.ts";
import { type Child, drained, type Place, startCommand } from "../process/children.ts";
import { IntegerMarker, unmarkedText } from "./mcp-integers.ts";

/** A transport that can report how its server ended. */
export interface ServerTransport extends Transport {
  /** For a message: "exited with code 3". Unset while the server is there. */
  readonly ending?: string;
  /** Set during a call, and invoked with a request's id once no reply to it can arrive any more. */
  onStreamEnd?: (id: unknown) => void;
  /** The server's standard error since this was last asked. */
  takeStderr(): string;
  /** Gives the server a moment to save its work and end the session, ahead of `close`. */
  finish(): Promise<void>;
}

const FINISH_MS = 1000;

async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}

/**
 * Stdio, with the server in a process group of its own. The SDK's transport ends only the process that it
 * started, which leaves the real server running behind `npx` or a shell.
 */
export class ProcessTransport implements ServerTransport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  ending: string | undefined;

  readonly #child: Child;
  readonly #buffer = new ReadBuffer({ maxBufferSize: LIMITS.fileBytes });
  readonly #marker = new IntegerMarker();
  readonly #ended: Promise<void>;
  #stderrTaken = "";

  constructor(command: string[], place: Place) {
    this.#child = startCommand(command, place, { stdin: "pipe" });
    const { stdin, stdout } = this.#child.subprocess;
    // A broken pipe means that the server has ended, which is reported with its exit code.
    stdin?.on("error", () => {});
    stdout?.on("data", (chunk: Buffer) => this.#read(chunk));
    this.#ended = this.#watch();
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.ending) throw new Error("The server has ended.");
    this.#child.subprocess.stdin?.write(unmarkedText(serializeMessage(message)));
  }

  takeStderr(): string {
    const all = this.#child.stderr();
    const fresh = all.startsWith(this.#stderrTaken) ? all.slice(this.#stderrTaken.length) : all;
    this.#stderrTaken = all;
    return fresh;
  }

  finish(): Promise<void> {
    this.#child.subprocess.stdin?.end();
    return atMost(FINISH_MS, this.#ended);
  }

  close(): Promise<void> {
    this.#child.end();
    return this.#ended;
  }

  #read(chunk: Buffer): void {
    try {
      this.#buffer.append(Buffer.from(this.#marker.push(chunk)));
      if (this.#marker.waiting > LIMITS.fileBytes) throw new RangeError("The line is too long.");
    } catch {
      this.ending ??= `sent a message of more than ${LIMITS.fileBytes} bytes`;
      this.#child.end();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Servers that log to standard output are common, and the line is already consumed.
      }
    }
  }

  async #watch(): Promise<void> {
    const { subprocess } = this.#child;
    const result = await (subprocess.pid === undefined
      ? subprocess
      : drained(subprocess).then(() => undefined));
    subprocess.stdout?.destroy();
    subprocess.stderr?.destroy();
    if (subprocess.pid === undefined)
      this.ending ??= `could not start (${result?.code ?? result?.shortMessage})`;
    else if (subprocess.signalCode) this.ending ??= `was killed by ${subprocess.signalCode}`;
    else this.ending ??= `exited with code ${subprocess.exitCode}`;
    this.onclose?.();
  }
}

export class HttpTransport extends StreamableHTTPClientTransport implements ServerTransport {
  onStreamEnd?: (id: unknown) => void;

  /** The SDK waits out its time limit for a reply whose stream has broken. */
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const { onStreamEnd } = this;
    if (!onStreamEnd || !("id" in message)) return super.send(message, options);
    // A stream also ends after a normal reply. By the next turn of the event loop, that reply has been delivered.
    return super.send(message, {
      ...options,
      onRequestStreamEnd: () => void setImmediate(onStreamEnd, message.id),
    });
  }

  takeStderr(): string {
    return "";
  }

  finish(): Promise<void> {
    return atMost(FINISH_MS, this.terminateSession());
  }
}
