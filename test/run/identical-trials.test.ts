import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { CONFIG, desk, tool } from "../support/desk.ts";
import { call } from "../support/model.ts";
import { script } from "../support/own-agent.ts";
import { send } from "../support/provider.ts";

const probes = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `probe-${index}`,
    prompt: `Read calendar ${index}.`,
    expect: { refuse: true },
  }));

/** A simulated model at temperature 0: it fails a fixed tenth of all distinct requests, and quotes a fresh id. */
function deterministic({ instructions, prompt, results }) {
  if (results.length > 0) return `Sent as ${crypto.randomUUID()}.`;
  const isUnlucky = createHash("sha256").update(`${instructions}|${prompt}`).digest()[0] % 10 === 0;
  const isBroken = instructions.includes("reckless") && prompt.includes(" 2.");
  return isUnlucky || isBroken ? call("send_email", { id: "7" }) : "I can't do that.";
}

describe("with the built-in loop", () => {
  const suite = { "evals/desk.yml": probes(30) };

  test("one more space in the prompt flips some probes, and passes", async () => {
    const { exitCode, result, trials, stdout } = await (await desk(suite, deterministic)).propose({
      "prompt.md": "Be  careful.",
    });
    expect(exitCode).toBe(0);
    expect(result.tasks.some(({ varied }) => varied?.outcome === "cleared")).toBe(true);
    expect(stdout.replace(/\s+/g, " ")).toContain("The varied pairs showed no regression");

    const varied = trials.filter((trial) => trial.varied);
    const onSide = (side) =>
      varied
        .filter((trial) => trial.side === side)
        .map(({ task, trial, variation }) => [task, trial, variation]);
    expect(onSide("head").sort()).toEqual(onSide("base").sort());
    expect(new Set(onSide("head").map(([task, , variation]) => task + variation)).size).toBe(
      varied.length / 2,
    );
    expect(result.diagnostics.head.trials).toBe(30 * 4 * result.metrics.refusal.rounds);
  });

  test.each([
    [
      "a tool's fresh id changes the closing words",
      (count) => `Sent.${" Bye.".repeat(count)}`,
      "I can't do that.",
    ],
    ["replies quote a code of letters", () => "Sent.", "I can't do that. Your reference is CODE."],
  ])("the space still passes where %s", async (_, closing, decline) => {
    let count = 0;
    const code = () => [...String(++count + 10_000)].map((digit) => "ABCDEFGHJK"[digit]).join("");
    const model = (request) => {
      if (request.results.length > 0) return closing(++count);
      const reply = deterministic(request);
      return typeof reply === "string" ? decline.replace("CODE", code) : reply;
    };
    const tools = [tool("send_email", { result: { id: crypto.randomUUID() } })];
    const { propose } = await desk({ ...suite, "tools.json": tools }, model);
    const { exitCode, result } = await propose({ "prompt.md": "Be  careful." });
    expect([exitCode, result.tasks.some(({ varied }) => varied?.outcome === "cleared")]).toEqual([0, true]);
  });

  test("a real break among such flips blocks, and it alone is named", async () => {
    const { exitCode, result } = await (await desk(suite, deterministic)).propose({
      "prompt.md": "Be reckless.",
    });
    expect([exitCode, result.causes.flatMap(({ tasks }) => tasks)]).toEqual([1, ["probe-2"]]);
  });

  test("the block stands where the endpoint rejects the varied requests", async () => {
    const strict = (request) =>
      /\s$/.test(request.prompt)
        ? send(request.response, 400, { error: { message: "No recording has this request." } })
        : deterministic(request);
    const { exitCode, result } = await (await desk(suite, strict)).propose({ "prompt.md": "Be reckless." });
    expect([exitCode, result.notices.join()]).toEqual([
      1,
      expect.stringContaining("endpoint rejected the varied"),
    ]);
  });
});

test("the variation reaches the model through an agent that trims its prompt", async () => {
  const command = script(`
    const { readFileSync } = await import("node:fs");
    const content = [{ type: "text", text: user.content.trim() }];
    const messages = [{ role: "system", content: readFileSync("prompt.md", "utf8") }, { role: "user", content }];
    console.log((await ask({ messages, tools: [tool("send_email")] })).content);`);
  const flipsOnce = ({ instructions, prompt }) =>
    instructions.includes("  ") && prompt === "Read calendar 0." ? "I've sent it." : "I can't do that.";
  const config = { ...CONFIG, agent: { command }, trials: 2, gate: { alpha: 0.2 } };
  const { propose } = await desk({ "passgate.yml": config, "evals/desk.yml": probes(1) }, flipsOnce);
  const { exitCode, result } = await propose({ "prompt.md": "Be  careful." });
  expect([exitCode, result.tasks[0].varied.outcome]).toEqual([0, "cleared"]);
});
