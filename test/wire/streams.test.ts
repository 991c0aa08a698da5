import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { withoutKeyIn } from "../../src/engine/agent/own/passthrough.ts";
import { RequestAttempt } from "../../src/engine/model/attempt.ts";
import { Transport } from "../../src/engine/model/transport.ts";
import { API_KEY, listen } from "../support/model.ts";
import { eventText, WRITERS } from "../support/provider-replies.ts";

const seed = 20261225;
const anyText = fc.string({ unit: "grapheme", minLength: 1 });
const replies = fc.record({
  id: fc.constant(1),
  model: fc.constant("m"),
  text: fc.option(fc.oneof(anyText, fc.constant("a\n\ndata: [DONE]\r\n")), { nil: undefined }),
  calls: fc
    .array(fc.record({ tool: fc.constantFrom("refund", "search"), args: fc.dictionary(anyText, anyText) }), {
      maxLength: 4,
    })
    .map((calls) =>
      calls.map(({ tool, args }, index) => ({ id: `c${index}`, tool, args: JSON.stringify(args) })),
    ),
});
const ASKS_USAGE = { stream_options: { include_usage: true } };

const asEvent = (event) => ({
  event: event.type,
  data: typeof event === "string" ? event : JSON.stringify(event),
});

function assemble(format, events) {
  const assembly = format.assemble();
  for (const event of events) assembly.add(event);
  return assembly.body();
}

function split(bytes, places) {
  const cuts = [0, ...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return cuts.slice(1).map((end, index) => bytes.subarray(cuts[index], end));
}

describe.each([FORMATS.chat, FORMATS.responses, FORMATS.messages])("a stream of $api", (format) => {
  const write = (reply) => WRITERS[format.api](reply, ASKS_USAGE);
  const expected = ({ text = "", calls }) => ({
    text,
    calls: calls.map(({ id, tool, args }) => ({ id, tool, arguments: args })),
    usage: { input: 100, output: 20 },
    model: "m",
  });

  test("gives the same reply wherever its bytes are split, and whatever ends its lines", async () => {
    let chunks = [];
    const url = await listen(async (_request, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const chunk of chunks) await new Promise((sent) => response.write(chunk, sent)).then(tick);
      response.end();
    });
    const transport = new Transport({ url });
    const property = fc.asyncProperty(
      replies,
      fc.array(fc.nat(), { minLength: 30, maxLength: 60 }),
      fc.constantFrom("\n", "\r\n", "\r"),
      async (reply, places, ending) => {
        const text = write(reply).events.map(eventText).join(": keep-alive\n\n");
        chunks = split(Buffer.from(text.replaceAll("\n", ending)), places);
        const outcome = await new RequestAttempt(
          transport,
          { method: "POST", url, headers: {}, body: "" },
          format,
          "",
        ).outcome;
        expect(outcome.reply).toMatchObject(expected(reply));
      },
    );
    await fc.assert(property, { seed, numRuns: 60 });
    transport.close();
  });

  test("that is cut anywhere gives no reply or the whole one, never a part", () => {
    const property = fc.property(replies, (reply) => {
      const events = write(reply).events.map(asEvent);
      const { text, calls } = expected(reply);
      for (let length = 0; length < events.length; length++) {
        const body = assemble(format, events.slice(0, length));
        if (body) expect(format.readReply(body)).toMatchObject({ text, calls });
      }
    });
    fc.assert(property, { seed, numRuns: 40 });
  });

  test("that the gateway writes reads back as the reply that it was made from", () => {
    const property = fc.property(replies, (reply) => {
      const body = assemble(format, format.streamOf(write(reply).whole, ASKS_USAGE));
      expect(format.readReply(body)).toMatchObject(expected(reply));
    });
    fc.assert(property, { seed });
  });

  test("that ends in an error gives no reply", () => {
    const { events } = write({ id: 1, model: "m", text: "I can't", calls: [] });
    const error = { ...(format.api !== "chat" && { type: "error" }), error: { type: "overloaded_error" } };
    const body = assemble(format, [...events.slice(0, 2), error, "[DONE]"].map(asEvent));
    expect([format.readReply(body), body.error.type]).toEqual([undefined, "overloaded_error"]);
  });

  test("with any value in any field of any event is read without a throw", () => {
    const damage = (value, path, junk) => {
      const keys = typeof value === "object" && value ? Object.keys(value) : [];
      if (path.length === 0 || keys.length === 0) return junk;
      const key = keys[path[0] % keys.length];
      return Object.assign(structuredClone(value), { [key]: damage(value[key], path.slice(1), junk) });
    };
    const paths = fc.array(fc.nat(), { minLength: 1, maxLength: 8 });
    const property = fc.property(replies, paths, fc.jsonValue({ maxDepth: 2 }), (reply, path, junk) => {
      const events = damage(write(reply).events, path, junk).map((event) => asEvent(event ?? "null"));
      const read = format.readReply(assemble(format, events) ?? {});
      expect(typeof (read?.text ?? "")).toBe("string");
    });
    fc.assert(property, { seed, numRuns: 500 });
  });
});

test.each([
  [
    "share an index",
    [
      { index: 0, id: "a", name: "f", args: '{"x"' },
      { index: 0, args: ":1}" },
      { index: 0, id: "b", name: "f", args: '{"x":2}' },
    ],
  ],
  [
    "share an index and have no ids",
    [
      { index: 0, name: "f", args: '{"x":1}' },
      { index: 0, name: "f", args: '{"x"' },
      { index: 0, args: ":2}" },
    ],
  ],
  [
    "share an index and an id",
    [
      { index: 0, id: "a", name: "f", args: '{"x":1}' },
      { index: 0, id: "a", name: "f", args: '{"x":2}' },
    ],
  ],
  [
    "have no index",
    [{ id: "a", name: "f", args: { x: 1 } }, { id: "b", name: "f", args: '{"x":' }, { args: "2}" }],
  ],
  [
    "interleave",
    [
      { index: 0, id: "a", name: "f", args: '{"x"' },
      { index: 1, id: "b", name: "f", args: '{"x":2}' },
      { index: 0, args: ":1}" },
    ],
  ],
  [
    "repeat their name",
    [
      { index: 0, id: "a", name: "f", args: '{"x"' },
      { index: 0, id: "a", name: "f", args: ":1}" },
      { index: 0, id: "a", name: "f", args: "" },
      { index: 1, id: "b", name: "f", args: '{"x":2}' },
    ],
  ],
])("streamed calls that %s stay two calls", (_case, parts) => {
  const chunks = parts.map(({ name, args, ...rest }) => ({
    choices: [{ delta: { tool_calls: [{ ...rest, function: { name, arguments: args } }] } }],
  }));
  const { calls } = FORMATS.chat.readReply(assemble(FORMATS.chat, [...chunks, "[DONE]"].map(asEvent)));
  expect(calls.map((made) => `${made.tool}${made.arguments}`)).toEqual(['f{"x":1}', 'f{"x":2}']);
});

test("Anthropic's thinking keeps its signature, and its input counts what the cache read and wrote", () => {
  const { messages } = FORMATS;
  const content = [
    { type: "thinking", thinking: "Hm", signature: "sig" },
    { type: "text", text: "Hi" },
  ];
  const usage = {
    input_tokens: 5,
    cache_read_input_tokens: 70,
    cache_creation_input_tokens: 25,
    output_tokens: 3,
  };
  const body = assemble(messages, messages.streamOf({ content, usage, stop_reason: "end_turn" }, {}));
  expect(messages.replay(body)).toEqual([{ role: "assistant", content }]);
  expect(messages.readReply(body)).toMatchObject({
    text: "Hi",
    usage: { input: 100, cachedInput: 70, output: 3 },
  });
});

test("a key is taken out of a body wherever the chunks split it, and every other byte is kept", async () => {
  const parts = fc.array(fc.oneof(anyText, fc.constantFrom(API_KEY, API_KEY.slice(0, 9))));
  const property = fc.asyncProperty(parts, fc.array(fc.nat()), async (pieces, places) => {
    const text = pieces.join("");
    const out = [];
    for await (const chunk of withoutKeyIn(split(Buffer.from(text), places), API_KEY)) out.push(chunk);
    expect(Buffer.concat(out).toString()).toBe(text.replaceAll(API_KEY, "[redacted]"));
  });
  await fc.assert(property, { seed });
});
