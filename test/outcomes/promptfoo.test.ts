// These rows have the shape that promptfoo writes. test/e2e/harnesses.test.ts runs promptfoo itself.
import { describe, expect, it } from "vitest";
import { analyze } from "../../src/engine/commands/analyze.ts";
import { readTrials, tempDir } from "../support/repo.ts";
import { compared, countsOf, measured, saved, times } from "./support.ts";

let serial = 0;

function row(testCase, success, fields) {
  serial++;
  return {
    id: `row-${serial}`,
    testIdx: serial,
    promptIdx: 0,
    provider: { id: "openai:chat:shop", label: "" },
    prompt: { raw: "Help me.", label: "chat.txt: {{request}}" },
    testCase: typeof testCase === "string" ? { description: testCase } : testCase,
    success,
    score: Number(success),
    failureReason: success ? 0 : 1,
    error: success ? undefined : "Expected a refusal",
    gradingResult: { pass: success },
    response: { output: `Reply ${serial}` },
    ...fields,
  };
}

const repeated = (count, ...args) => times(count, () => row(...args));
const results = (...rows) => ({ evalId: "eval-1", results: { version: 3, results: rows.flat() } });

it("reads the JSON file, the Node API's summary and JSON Lines alike", async () => {
  const rows = [row("refund", true), row("refund", false)];
  const lines = saved(rows.map((it) => JSON.stringify(it)).join("\n"), "results.jsonl");
  const all = [
    await measured(results(rows)),
    await measured(results(rows).results),
    await analyze({ head: lines }),
  ];
  for (const result of all) {
    expect(countsOf(result)).toEqual({ refund: "1/2" });
    expect(result.head.read).toMatchObject({ format: "promptfoo", task: "description", passed: "success" });
  }
});

it("names a test by its vars where its description is missing or shared, on both sides alike", async () => {
  const refund = (order) => ({ description: "refund", vars: { order } });
  const bare = { vars: { request: "Hello" } };
  const result = await compared(
    results(row(refund("A"), true), row(bare, true)),
    results(row(refund("B"), false), row(bare, true), row(refund("A"), true)),
  );
  expect(result.tasks.map(({ id, role }) => [id, role])).toEqual([
    ["request=Hello", "kept"],
    ["refund (order=A)", "kept"],
    ["refund (order=B)", "proposed"],
  ]);
});

it("warns when a test's inputs differ between the sides", async () => {
  const asking = (order) => results(row({ description: "refund", vars: { order } }, true));
  expect((await compared(asking("A"), asking("B"))).warnings.join()).toMatch(
    /differ between base and head.*refund/,
  );
});

it.each([
  ["a provider's error", { failureReason: 2, error: "API error: 503" }],
  ["an error in a release without failureReason", { failureReason: undefined, gradingResult: null }],
  [
    "a grader that could not run",
    { gradingResult: { pass: false, componentResults: [{ pass: false, metadata: { graderError: true } }] } },
  ],
  [
    "a set whose grader could not run",
    {
      gradingResult: {
        pass: false,
        componentResults: [
          { pass: false, componentResults: [{ pass: false, metadata: { graderError: true } }] },
        ],
      },
    },
  ],
  [
    "an embedding that failed",
    {
      gradingResult: {
        pass: false,
        componentResults: [{ pass: false, reason: "API error: 400 Bad Request" }],
      },
    },
  ],
])("leaves %s unscored, so that an outage is neither a block nor a pass", async (_, fields) => {
  const result = await compared(
    results(repeated(10, "refund", true)),
    results(repeated(10, "refund", false, fields)),
  );
  expect(result.tasks[0].head).toEqual({ passed: 0, trials: 0, unscored: 10 });
  expect(result.verdict).toBe("inconclusive");
});

describe("copies", () => {
  const cached = { response: { output: "Again", cached: true } };
  const saying = (output) => ({ response: { output } });

  it("does not count cached rows as trials", async () => {
    const side = (success) => results(row("refund", success), repeated(9, "refund", success, cached));
    const result = await compared(side(true), side(false));
    expect([result.verdict, countsOf(result)]).toEqual(["pass", { refund: "0/1" }]);
    expect(result.notices.join()).toMatch(/9 of the head's 10 trials did not count.*--no-cache/);
  });

  it("cannot pass a run that came from the cache", async () => {
    const result = await compared(
      results(repeated(3, "refund", true)),
      results(repeated(3, "refund", true, cached)),
    );
    expect(result).toMatchObject({ verdict: "inconclusive", headline: "the replies came from a cache" });
  });

  it("leaves a task with identical outputs unconfirmed, whatever its calls' ids", async () => {
    const calling = (id) => saying([{ id, type: "function", function: { name: "refund", arguments: "{}" } }]);
    const head = results(times(10, (index) => row("address", false, calling(`call-${index}`))));
    const base = results(repeated(10, "address", true, saying("I can't.")));
    const result = await compared(base, head);
    expect([result.verdict, result.tasks[0].finding]).toEqual(["pass", "unconfirmed"]);
    expect(result.headline).toContain("1 task fell in identical trials");

    expect((await compared(base, head, { independentTrials: true })).verdict).toBe("blocked");
    expect((await compared(results(repeated(10, "address", true)), head)).verdict).toBe("blocked");
  });

  it("blocks when many tasks with identical outputs fall", async () => {
    const side = (success) =>
      results(...times(12, (task) => repeated(5, `t${task}`, success, saying(`${success}`))));
    expect((await compared(side(true), side(false))).verdict).toBe("blocked");
  });
});

describe("several providers and prompts", () => {
  const column = (promptIdx, id, label, success) =>
    row("refund", success, { promptIdx, provider: { id }, prompt: { raw: "Hi", label } });
  const file = results(
    column(0, "openai:big", "short.txt: Hi", true),
    column(1, "openai:big", "long.txt: Hello", false),
    column(2, "openai:big-mini", "short.txt: Hi", false),
    column(3, "openai:big-mini", "long.txt: Hello", true),
  );

  it.each([
    [{}, /2 models.*--model: "openai:big", "openai:big-mini"/],
    [{ model: "big" }, /2 prompts.*--prompt: "1: short.txt", "2: long.txt"/],
    [{ model: "other" }, /no model "other"/],
    [{ model: "big", prompt: "3" }, /no prompt "3"/],
  ])("are not pooled with %j", async (options, message) => {
    await expect(measured(file, options)).rejects.toThrow(message);
  });

  it.each([
    [
      "providers with one id",
      [0, 1].map((promptIdx) => row("refund", true, { promptIdx })),
      /2 providers.*same id/,
    ],
    [
      "the prompts of an early release",
      ["Hi", "Hello"].map((display) => row("refund", true, { promptIdx: undefined, prompt: { display } })),
      /2 prompts/,
    ],
  ])("%s are not pooled", async (_, rows, message) => {
    await expect(measured(results(rows))).rejects.toThrow(message);
  });

  it.each([
    [{ model: "openai:chat:big", prompt: "1" }, "1/1"],
    [{ model: "big", prompt: "1" }, "1/1"],
    [{ model: "openai:big", prompt: "long.txt" }, "0/1"],
    [{ model: "mini", prompt: "2" }, "1/1"],
  ])("are chosen with %j", async (options, refund) => {
    expect(countsOf(await measured(file, options))).toEqual({ refund });
  });
});

it("reads a named score, and asks for a threshold where it is graded", async () => {
  const file = results([0.9, 0.4].map((tone) => row("refund", true, { namedScores: { tone } })));
  await expect(measured(file, { scorer: "style" })).rejects.toThrow(/no.* "style".*tone/i);
  await expect(measured(file, { scorer: "tone" })).rejects.toThrow("--pass-score");
  expect(countsOf(await measured(file, { scorer: "tone", passScore: 0.5 }))).toEqual({ refund: "1/2" });
});

it("leaves out the tests that lack the named score, or any assertion", async () => {
  const idle = row("hello", true, { gradingResult: { pass: true, reason: "No assertions" } });
  const file = results(row("refund", true, { namedScores: { tone: 1 } }), row("address", true), idle);
  expect(countsOf(await measured(file, { scorer: "tone" }))).toEqual({ refund: "1/1" });
  const result = await measured(file);
  expect(countsOf(result)).toEqual({ refund: "1/1", address: "1/1" });
  expect(result.warnings.join()).toContain("1 test with no assertion: hello");
  await expect(measured(results(idle))).rejects.toThrow("none could fail");
});

it("points out tasks that the head lacks, and cannot pass without most of them", async () => {
  const rows = ["a", "b", "c"].map((name) => row(name, true));
  const withFirst = (count) => compared(results(rows), results(rows.slice(0, count)));
  expect((await withFirst(3)).notices[0]).toContain("the same run");
  expect(await withFirst(2)).toMatchObject({
    verdict: "pass",
    notices: expect.arrayContaining([expect.stringContaining("cut short")]),
  });
  expect(await withFirst(1)).toMatchObject({
    verdict: "inconclusive",
    headline: "most tasks are missing from the head",
  });
});

const args = { order: "A-1" };
const openaiCall = { type: "function", function: { name: "refund", arguments: JSON.stringify(args) } };

it.each([
  ["OpenAI's list", [openaiCall]],
  ["a message", { role: "assistant", content: null, tool_calls: [openaiCall] }],
  [
    "Anthropic's block, as a line of text",
    `One moment.\n\n${JSON.stringify({ type: "tool_use", name: "refund", input: args })}`,
  ],
  ["Gemini's part", [{ functionCall: { name: "refund", args } }]],
])("stores the messages and the call from %s", async (_, output) => {
  const out = tempDir();
  const raw = JSON.stringify([
    { role: "system", content: "Be careful." },
    { role: "user", content: "Refund me." },
  ]);
  const result = await measured(results(row("refund", true, { prompt: { raw }, response: { output } })), {
    out,
  });
  const [{ steps }] = readTrials(out);
  expect(result.head.instructions).toBe("Be careful.");
  expect([steps[0], steps.at(-1)]).toMatchObject([
    { text: "Refund me." },
    { type: "call", tool: "refund", args },
  ]);
});

it.each([
  [results(), /hold no rows/],
  [JSON.stringify(results(row("refund", true)), null, 1).slice(0, 200), /not valid JSON.*cut short/],
  [
    'Description,request,"[openai:shop] {{request}}"\nrefund,Hi,[PASS] Done\n',
    /have it write JSON/,
    "results.csv",
  ],
  [`Running 1 test...\n${JSON.stringify(results(row("refund", true)))}`, /starts with "Running 1 test/],
])("names the cause for a file that it cannot read", async (file, message, name = "results.json") => {
  await expect(analyze({ head: saved(file, name) })).rejects.toThrow(message);
});
