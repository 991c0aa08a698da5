// These logs have the shape that Inspect writes. test/e2e/harnesses.test.ts runs Inspect itself, whose archives use Zstandard.
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { analyze } from "../../src/engine/commands/analyze.ts";
import { readTrials, tempDir, writeFiles } from "../support/repo.ts";
import { compared, countsOf, measured, saved, times } from "./support.ts";

/** A sample for each of the values, one an epoch. */
const epochs = (id, values, fields) =>
  [...values].map((value, index) => ({
    id,
    epoch: index + 1,
    input: `Question ${id}`,
    target: "yes",
    messages: [{ role: "assistant", content: `Answer ${index}` }],
    scores: { match: { value } },
    ...fields,
  }));

const log = (samples, run, header) => ({
  version: 2,
  status: "success",
  eval: { task: "shop", model: "openai/big", created: "2026-03-01T10:00:00+00:00", ...run },
  samples,
  ...header,
});

const archive = (entries) =>
  saved(
    Buffer.from(
      zipSync(
        Object.fromEntries(
          Object.entries(entries).map(([name, value]) => [name, strToU8(JSON.stringify(value))]),
        ),
      ),
    ),
    "log.eval",
  );

function folder(logs) {
  const dir = tempDir();
  writeFiles(
    dir,
    Object.fromEntries(Object.entries(logs).map(([name, value]) => [name, JSON.stringify(value)])),
  );
  return dir;
}

it("reads an archive, its summaries alone and a JSON log alike, and no reduced score", async () => {
  const { samples, ...header } = log(epochs("refund", "CIC"));
  const reductions = [{ scorer: "match", samples: [{ sample_id: "refund", value: 1 }] }];
  const entries = Object.fromEntries(samples.map((it) => [`samples/refund_epoch_${it.epoch}.json`, it]));
  for (const head of [
    archive({ "header.json": header, "reductions.json": reductions, ...entries }),
    archive({ "header.json": header, "summaries.json": samples }),
    saved({ ...header, samples, reductions }, "log.json"),
  ]) {
    const result = await analyze({ head });
    expect(countsOf(result)).toEqual({ refund: "2/3" });
    expect(result.head.read).toEqual({
      format: "inspect",
      task: "id",
      trial: "epoch",
      passed: "scores.match",
      model: "openai/big",
    });
  }
});

it("leaves errors and Python's NaN unscored, and keeps NaN in a text", async () => {
  const samples = [...epochs("NaN", [1, "bare"]), ...epochs("down", "I", { error: { message: "503" } })];
  const result = await measured(JSON.stringify(log(samples)).replace('"bare"', "NaN"));
  expect(result.tasks.map(({ id, head }) => [id, head])).toEqual([
    ["NaN", { passed: 1, trials: 1, unscored: 1 }],
    ["down", { passed: 0, trials: 0, unscored: 1 }],
  ]);
});

it("quotes a provider's error without the request that Inspect puts before it", async () => {
  const message = String.raw`ModelGenerateError('\nRequest:\n{\n  "model": "big"\n}\n\nBadRequestError(\'Too long\')')`;
  const { reasons } = await measured(log(epochs("refund", "I", { error: { message } })));
  expect(reasons.join()).toContain("ModelGenerateError('BadRequestError('Too long')')");
});

describe("scores", () => {
  it("fails a partial score with a warning, unless a threshold lets it pass", async () => {
    const file = log(epochs("refund", "CPN"));
    const strict = await measured(file);
    expect([countsOf(strict), strict.warnings]).toEqual([
      { refund: "1/3" },
      [expect.stringContaining("1 partial score")],
    ]);
    expect(countsOf(await measured(file, { passScore: 0.5 }))).toEqual({ refund: "2/3" });
  });

  const scores = { style: { value: { tone: 0.4, length: 1 } }, match: { value: "I" } };
  const file = log(epochs("refund", "C", { scores }), {}, { results: { headline: { scorer: "match" } } });

  it("reads the headline scorer, and names the others", async () => {
    const result = await measured(file);
    expect(countsOf(result)).toEqual({ refund: "0/1" });
    expect(result.warnings.join()).toContain("style.tone, style.length");
    expect(countsOf(await measured(file, { scorer: "style.length" }))).toEqual({ refund: "1/1" });
  });

  it.each([
    ["style", /several scores.*style.tone/],
    ["style.tone", /0.4 of sample refund.*--pass-score/],
    ["speed", /No sample has a score from "speed"/],
  ])("does not guess with the scorer %s", async (scorer, message) => {
    await expect(measured(file, { scorer })).rejects.toThrow(message);
  });
});

it("cannot pass a killed run, but blocks on what it shows", async () => {
  const base = saved(log(epochs("refund", "C".repeat(10))), "base.json");
  const killed = (value) =>
    archive({
      "_journal/start.json": { eval: log([]).eval },
      ...Object.fromEntries(epochs("refund", value.repeat(8)).map((it) => [`samples/${it.epoch}.json`, it])),
    });
  expect(await analyze({ base, head: killed("C") })).toMatchObject({
    verdict: "inconclusive",
    headline: "the harness did not finish",
  });
  expect((await analyze({ base, head: killed("I") })).verdict).toBe("blocked");
});

it("counts a cached answer as no trial, and a cached grader as nothing amiss", async () => {
  const read = { event: "model", cache: "read" };
  const result = await measured(
    log([
      ...epochs("stale", "C", { events: [read] }),
      ...epochs("fresh", "C", {
        events: [{ event: "model" }, { event: "span_begin", type: "scorers" }, read],
      }),
    ]),
  );
  expect([result.verdict, countsOf(result)]).toEqual(["inconclusive", { fresh: "1/1", stale: "0/0" }]);
});

it("matches numbered samples by their input after one is inserted", async () => {
  const numbered = (...questions) =>
    log(
      questions.flatMap((input, index) =>
        epochs(index + 1, (input === "Hard" ? "I" : "C").repeat(10), { input }),
      ),
    );
  const result = await compared(numbered("Easy", "Hard"), numbered("Hard", "New", "Easy"));
  expect([result.verdict, countsOf(result)]).toEqual(["pass", { Easy: "10/10", Hard: "0/10", New: "10/10" }]);
});

describe("a folder", () => {
  it("gives the latest log of each Inspect task", async () => {
    const head = folder({
      "b-old.json": log(epochs(1, "II")),
      "a-new.json": log(epochs(1, "CC"), { created: "2026-03-02T10:00:00+00:00" }),
      "more/travel.json": log(epochs(1, "CI"), { task: "travel" }),
      "eval-set.json": { tasks: [] },
    });
    const result = await analyze({ head });
    expect(countsOf(result)).toEqual({ "shop/1": "2/2", "travel/1": "1/2" });
    expect(result.warnings.join()).toContain("b-old.json");
  });

  it("is not pooled over models", async () => {
    const head = folder({
      "a.json": log(epochs(1, "C")),
      "b.json": log(epochs(1, "I"), { model: "openai/small" }),
    });
    await expect(analyze({ head })).rejects.toThrow(/2 models/);
    expect(countsOf(await analyze({ head, model: "small" }))).toEqual({ 1: "0/1" });
  });
});

it("stores a conversation with its calls, their results and its attachments", async () => {
  const calls = times(2, (index) => ({ id: `c${index}`, function: "refund", arguments: { order: index } }));
  const messages = [
    { role: "user", content: [{ type: "text", text: "attachment://abc" }] },
    { role: "assistant", content: "", tool_calls: calls },
    {
      role: "tool",
      tool_call_id: "c1",
      function: "refund",
      content: "",
      error: { message: "No such order" },
    },
    { role: "tool", tool_call_id: "c0", function: "refund", content: "Refunded" },
    { role: "assistant", content: "One is done." },
  ];
  const out = tempDir();
  await measured(log(epochs("refund", "I", { messages, attachments: { abc: "Refund both." } })), { out });
  expect(readTrials(out)[0].steps).toMatchObject([
    { type: "user", text: "Refund both." },
    { tool: "refund", args: { order: 0 }, status: "ok", result: "Refunded" },
    { tool: "refund", args: { order: 1 }, status: "error", result: "No such order" },
    { type: "answer", text: "One is done." },
  ]);
});

it.each([
  ["an archive of other files", () => archive({ "notes.json": {} }), /no header.json/],
  ["a cut archive", () => saved("PK\x03\x04 and no more", "log.eval"), /Copy the whole log again/],
  ["a log without samples", () => saved(log([]), "log.json"), /no samples.*--no-log-samples/],
  ["an empty folder", tempDir, /neither Inspect logs nor/],
])("names the cause for %s", async (_, make, message) => {
  await expect(analyze({ head: make() })).rejects.toThrow(message);
});
