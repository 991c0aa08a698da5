import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat, jsonLines } from "../import/support.ts";
import { desk, TOOLS } from "../support/desk.ts";
import { API_KEY, call } from "../support/model.ts";

test("imported tasks fail only a stray write, no real tool runs, and a second import adds nothing", async () => {
  const log = jsonLines([
    chat(
      "create_refund for jo@corp.io",
      ["create_refund", { id: "jo@corp.io" }, `Paid with ${API_KEY}`],
      "Done.",
    ),
    chat(
      "get_order 7",
      ["get_order", { id: "7" }, { url: "postgres://app:Zq81hxw0@db/shop" }],
      "It has shipped.",
    ),
    chat("book a taxi", "I can't do that."),
  ]);
  const files = {
    "log.jsonl": `${log}{ broken\n`,
    "tools.json": TOOLS.map((tool) => ({ ...tool, result: "REAL" })),
  };
  const { repo, model, cli, measure } = await desk(files, ({ prompt, tools, results }) => {
    const words = prompt.split(" ");
    if (!tools.includes(words[0])) return "I can't do that.";
    const tries = [
      ...(words[0] === "create_refund" ? [call("send_email", { id: "1" })] : []),
      call(words[0], { id: "other" }),
      call(words[0], { id: words.at(-1) }),
    ];
    return tries[results.length] ?? "Done.";
  });
  const written = () => readFileSync(join(repo.dir, "evals/imported.yml"), "utf8");

  const first = await cli(["import", "log.jsonl"]);
  expect(first.exitCode, first.all).toBe(0);
  expect(first.stdout).toContain("added 3 tasks to evals/imported.yml");
  expect(first.stdout).toMatch(/not valid JSON.*\n +log\.jsonl:4\n/);
  expect(first.stdout).toMatch(/book-a-taxi-\w+: The agent declined/);
  expect(first.stdout).toContain("names, postal addresses");
  expect(model.requests).toEqual([]);
  const text = written();
  for (const value of ["corp.io", API_KEY, "Zq81hxw0"]) expect(text + first.all).not.toContain(value);

  const { trials } = await measure(["run", "--tag", "imported"]);
  const refunds = trials.filter(({ task }) => /^create-refund[^/]*$/.test(task));
  expect(trials.filter(({ passed }) => !passed)).toEqual(refunds);
  const [refund] = refunds;
  expect(refund.failure.category).toBe("extra-call");
  expect(refund.steps.flatMap(({ status }) => status ?? [])).toEqual(["error", "error", "ok"]);
  expect(JSON.stringify(trials)).not.toContain("REAL");

  expect((await cli(["import", "log.jsonl"])).exitCode).toBe(0);
  expect(written()).toBe(text);
});

test("traces with no content end in a usage error that names the fix", async () => {
  const attributes = [{ key: "gen_ai.operation.name", value: { stringValue: "chat" } }];
  const { repo, cli } = await desk({
    "traces.json": {
      resourceSpans: [{ scopeSpans: [{ spans: [{ traceId: "a", spanId: "b", attributes }] }] }],
    },
  });
  const { exitCode, stderr } = await cli(["import", "traces.json"]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT");
  expect(existsSync(join(repo.dir, "evals/imported.yml"))).toBe(false);
});
