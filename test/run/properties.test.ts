import { once } from "node:events";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyChanges, jsonChanges } from "../../src/core/domain/json.ts";
import { keepTail } from "../../src/engine/process/children.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";

const SEEDED = { seed: 20261225, numRuns: 300 };
const key = fc.stringMatching(/^sk-[A-Za-z0-9+/=_.*$"\\-]{20,40}$/);

function secretsWith(value) {
  const secrets = new Secrets();
  secrets.add(value);
  return secrets;
}

test("a key is redacted wherever it stands, as it is and as JSON, URLs and base64 spell it", () => {
  fc.assert(
    fc.property(key, fc.string(), fc.string(), (secret, before, after) => {
      for (const form of [
        secret,
        JSON.stringify(secret).slice(1, -1),
        encodeURIComponent(secret),
        btoa(secret),
      ]) {
        const redacted = `${before} [redacted] ${after}`;
        const text = `${before} ${form} ${after}`;
        expect(secretsWith(secret).redactAll({ [text]: [text] })).toEqual({ [redacted]: [redacted] });
      }
    }),
    SEEDED,
  );
});

test("no part of a key survives a process's output, however it is chunked and wherever the cap cuts it", async () => {
  await fc.assert(
    fc.asyncProperty(
      key,
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 5, max: 80 }),
      async (secret, size, cap) => {
        const chunks = `starting with ${secret} and going on`.match(new RegExp(`.{1,${size}}`, "g"));
        const stream = Readable.from(
          chunks.map((chunk) => Buffer.from(chunk)),
          { objectMode: false },
        );
        const tail = keepTail(stream, cap);
        await once(stream, "end");
        expect(secretsWith(secret).redact(tail())).not.toContain(secret.slice(-6));
      },
    ),
    SEEDED,
  );
});

test("a state is rebuilt exactly from its start and its stored changes", () => {
  const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
  const shaped = fc.record(
    { list: fc.array(json, { maxLength: 4 }), "a/~b": json },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(shaped, shaped, (before, after) => {
      expect(applyChanges(before, JSON.parse(JSON.stringify(jsonChanges(before, after))))).toEqual(after);
    }),
    SEEDED,
  );
});
