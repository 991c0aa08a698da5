// How a stream's events are written as bytes.
import { createParser } from "eventsource-parser";
import { isRecord, jsonText, parseJson } from "../../core/domain/json.ts";
import type { StreamEvent, WireFormat } from "../../core/wire/format.ts";

export interface Framing {
  contentType: string;
  /** `feed` throws if the bytes are damaged. */
  reader(onEvent: (event: StreamEvent) => void): { feed(chunk: Buffer): void; end(): void };
  write(event: StreamEvent): Uint8Array;
}

export async function framingOf({ framing }: WireFormat): Promise<Framing> {
  return framing === "aws-event-stream"
    ? (await import("./aws-event-stream.ts")).awsEventStream
    : serverSentEvents;
}

export const serverSentEvents: Framing = {
  contentType: "text/event-stream",
  reader(onEvent) {
    const decoder = new TextDecoder();
    let stray = "";
    const parser = createParser({
      onEvent,
      // Some servers write an error as bare JSON, which may span lines, or under `error:` in place of `data:`.
      onError({ line = "" }) {
        stray = /^(\{|error:)/.test(line) ? line : stray + line;
        const written = parseJson(stray.replace(/^error:/, ""));
        if (!isRecord(written) || !(written.error || stray.startsWith("error:"))) return;
        onEvent({ event: "error", data: jsonText({ type: "error", error: written.error ?? written }) });
      },
    });
    return {
      feed: (chunk) => parser.feed(decoder.decode(chunk, { stream: true })),
      // Some servers leave out the empty line after the last event.
      end: () => parser.feed("\n\n"),
    };
  },
  write: ({ event, data }) =>
    Buffer.from(`${event ? `event: ${event}\n` : ""}data: ${data.replaceAll("\n", "\ndata: ")}\n\n`),
};
