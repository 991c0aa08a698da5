import { EventStreamCodec } from "@smithy/eventstream-codec";
import type { Framing } from "./framing.ts";

const codec = new EventStreamCodec(
  (bytes: Uint8Array) => Buffer.from(bytes).toString(),
  (text: string) => Buffer.from(text),
);

/** Each message starts with its own length. */
const LENGTH_BYTES = 4;

export const awsEventStream: Framing = {
  contentType: "application/vnd.amazon.eventstream",
  reader(onEvent) {
    let pending = Buffer.alloc(0);
    return {
      feed(chunk) {
        pending = Buffer.concat([pending, chunk]);
        while (pending.length >= LENGTH_BYTES && pending.length >= pending.readUInt32BE()) {
          const length = pending.readUInt32BE();
          const { headers, body } = codec.decode(pending.subarray(0, length));
          pending = pending.subarray(length);
          const type = headers[":event-type"] ?? headers[":exception-type"];
          onEvent({ event: String(type?.value ?? "unknownException"), data: Buffer.from(body).toString() });
        }
      },
      end() {},
    };
  },
  write({ event = "", data }) {
    const kind = event.endsWith("Exception") ? "exception" : "event";
    const headers = { ":message-type": kind, [`:${kind}-type`]: event, ":content-type": "application/json" };
    const typed = Object.entries(headers).map(([name, value]) => [name, { type: "string", value }] as const);
    return codec.encode({ headers: Object.fromEntries(typed), body: Buffer.from(data) });
  },
};
