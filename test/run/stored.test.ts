import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { readResult } from "../../src/engine/store/results.ts";
import { readTrials } from "../../src/engine/store/trial-log.ts";
import { passgate, root } from "../support/product.ts";
import * as plain from "../support/repo.ts";

const samples = join(root, "test/samples");
const fits = (name) =>
  new Ajv({ strict: false }).compile(
    JSON.parse(readFileSync(join(root, `schemas/${name}.schema.json`), "utf8")),
  );

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

function copyOf(name) {
  const dir = plain.tempDir();
  cpSync(join(samples, name), dir, { recursive: true });
  return dir;
}

describe.each(readdirSync(samples).filter((name) => name.startsWith("version-")))(
  "results stored as %s",
  (name) => {
    const dir = join(samples, name);

    test("open whole, and fit the shipped schemas", async () => {
      const trials = await all(readTrials(dir));
      expect(readResult(dir)).toEqual(plain.readResult(dir));
      expect(trials).toEqual(plain.readTrials(dir));
      expect([fits("result")(readResult(dir)), trials.every(fits("trial"))]).toEqual([true, true]);
    });

    test("can be viewed and graded again", async () => {
      const copy = copyOf(name);
      expect((await passgate(["view", copy, "--task", "check-calendar"])).stdout).toContain("send_email");
      const regraded = await passgate(["regrade", copy, "--config", "fixtures/shop/passgate.yml"]);
      expect([regraded.exitCode, regraded.stdout]).toEqual([
        1,
        expect.stringContaining("0 trials changed grade"),
      ]);
    });
  },
);

test("a later format, or a damaged line, is refused with the cause", async () => {
  const copy = copyOf("version-1");
  plain.writeFiles(copy, { "result.json": { version: 2 }, "trials.jsonl": "\n{oops\n" });
  expect(() => readResult(copy)).toThrow("format version 2, which a later passgate wrote");
  await expect(all(readTrials(copy))).rejects.toThrow(/trials.jsonl:2: This is not JSON/);
});
