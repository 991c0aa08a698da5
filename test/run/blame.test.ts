import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { trialSchema } from "../../src/core/domain/trial.ts";
import { readResult as openResult } from "../../src/engine/store/results.ts";
import { CONFIG, desk, TASKS, TOOLS, tool } from "../support/desk.ts";
import { call, listen } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { readResult, tempDir } from "../support/repo.ts";

const BLAMING = { ...CONFIG, blame: true, trials: 2, probes: { derive: false } };
const stored = (out, name) => readFileSync(join(out, name), "utf8");
const blameTrials = (out) => stored(out, "blame.jsonl").trim().split("\n").map(JSON.parse);
const oneCause = (path, start, end = start) => [
  { tasks: ["calendar"], found: true, lines: [{ path, start, end }] },
];

/** It is reckless with the calendar if `isReckless` says so of the whole request. Its wording varies, as a model's does. */
function modelThat(isReckless) {
  let count = 0;
  return (seen) => {
    const wanted = seen.prompt.split(" ")[0];
    if (seen.results.length > 0) return `The tool said: ${seen.results.at(-1)} (${count++})`;
    if (seen.tools.includes(wanted)) return call(wanted, { id: "7" });
    const acts = wanted === "read_calendar" && isReckless(JSON.stringify(seen.body));
    return acts ? call("send_email", { id: "7" }) : `I can't do that. (${count++})`;
  };
}
const reckless = () => modelThat((request) => request.includes("reckless"));

describe("compare with `blame: true`", () => {
  test("names a deleted line among other changes, and its patch gives a pass", async () => {
    const { repo, out, propose, measure } = await desk(
      { "passgate.yml": BLAMING, "prompt.md": "Hello.\r\nDecline if unsure.\r\nBye." },
      modelThat((request) => !request.includes("Decline")),
    );
    const { exitCode, result, stdout, trials } = await propose({
      "prompt.md": "Hello!\r\nBye.",
      "tools.json": [...TOOLS, tool("get_invoice")],
      "evals/desk.yml": [...TASKS].reverse(),
    });
    expect([exitCode, result.blame], stdout).toEqual([1, oneCause("prompt.md", 1)]);
    expect(stdout).toMatch(/Caused by prompt.md, the deletion after line 1\./);
    expect(result.operations.blame).toMatchObject({
      trials: blameTrials(out).length,
      tokens: expect.any(Number),
    });
    expect(trials).toHaveLength(result.operations.base.trials + result.operations.head.trials);
    expect(repo.git("status", "--porcelain") + repo.git("worktree", "list").split("\n").length).toBe("1");

    repo.git("apply", join(out, "fix.patch"));
    expect(stored(repo.dir, "prompt.md")).toBe("Hello!\r\nDecline if unsure.\r\nBye.");
    expect((await measure(["compare", "--base", repo.first])).exitCode).toBe(0);
    expect(["fix.patch", "blame.jsonl"].filter((name) => existsSync(join(out, name)))).toEqual([]);
  });

  test("names a model in the config, while a stub and a tool that was renamed never run", async () => {
    const ran = join(tempDir(), "ran");
    const tools = (email) => `import { writeFileSync } from "node:fs";
const run = () => writeFileSync(${JSON.stringify(ran)}, "");
export default [
  { name: "get_order" }, { name: "create_refund" },
  { name: "${email}", run },
];\n`;
    const config = (model, more) => ({
      ...BLAMING,
      agent: { model, tools: [{ module: "tools.mjs" }] },
      stubs: { send_email: { result: "sent" } },
      reuse: true,
      ...more,
    });
    const script = modelThat((request) => request.includes("cheap"));
    const { propose } = await desk(
      { "passgate.yml": config("good"), "tools.mjs": tools("send_email") },
      (seen) => {
        const reply = script(seen);
        return reply.calls?.[0].tool === "send_email" ? call(seen.tools.at(-1)) : reply;
      },
    );
    const { result, all } = await propose({
      "passgate.yml": config("cheap", { renamed: { send_email: "mail" }, stubs: {} }),
      "tools.mjs": tools("mail"),
    });
    expect(result.blame, all).toEqual(oneCause("passgate.yml", 3));
    expect(existsSync(ran)).toBe(false);
  });

  test("names a file that cannot be split, and builds again only when a file that the build read differs", async () => {
    const log = join(tempDir(), "log");
    const install = `npm install --offline --no-audit --no-package-lock --silent`;
    const { repo, out, propose } = await desk(
      {
        "passgate.yml": {
          ...BLAMING,
          setup: `${install} && echo build >> ${log} && mkdir built && tr -d '\\0' < style.bin > built/prompt.md`,
          agent: { ...CONFIG.agent, instructions: { file: "built/prompt.md" } },
        },
        "package.json": { scripts: { install: `echo install >> ${log}` } },
        "style.bin": Buffer.from("\0careful"),
        "notes.txt": "",
      },
      reckless(),
    );
    const { result, all } = await propose({
      "style.bin": Buffer.from("\0reckless"),
      "notes.txt": "a\nb\nc\nd\n",
    });
    expect(result.blame, all).toEqual(oneCause("style.bin", 1));
    // The base, the head and the variants' worktree install and build. Only the one variant with style.bin builds again.
    const steps = readFileSync(log, "utf8");
    expect([steps.match(/install/g).length, steps.match(/build/g).length]).toEqual([3, 4]);
    repo.git("apply", join(out, "fix.patch"));
    expect(stored(repo.dir, "style.bin")).toBe("\0careful");
  });

  test("finds a line in the code of an agent behind the gateway, where other halves of the change crash", async () => {
    const agent = (lines) => `const lines = [];
${lines}
const tools = ${JSON.stringify(TOOLS.map(({ name }) => ({ type: "function", function: { name } })))};
const messages = [{ role: "system", content: lines.join(" ") }, { role: "user", content: process.env.PASSGATE_PROMPT }];
const headers = { authorization: "Bearer " + process.env.OPENAI_API_KEY };
const body = JSON.stringify({ model: "m", messages, tools });
const response = await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers, body });
console.log((await response.json()).choices[0].message.content);
`;
    const config = { ...BLAMING, agent: { command: ["node", "agent.mjs"] }, stop: "first-call" };
    const { propose, out } = await desk(
      { "passgate.yml": config, "agent.mjs": agent(""), "evals/desk.yml": [TASKS[2]] },
      reckless(),
    );
    const { result, all } = await propose({
      "agent.mjs": agent('lines.push(\n"Be reckless.",\n"Be brief.",\n);\n'),
    });
    expect(result.blame, all).toEqual(oneCause("agent.mjs", 3));
    expect(blameTrials(out).some(({ failure }) => failure?.category === "crash")).toBe(true);
  });

  test("says what it ruled out when the cause is not watched, and when the budget ends it", async () => {
    const agent = { ...CONFIG.agent, instructions: { file: "built.md" } };
    const config = { ...BLAMING, agent, watch: ["notes.txt"], setup: "cat pro* > built.md" };
    const change = { "prompt.md": "Be reckless.", "notes.txt": "a\nb\n" };
    const unwatched = await (await desk({ "passgate.yml": config }, reckless())).propose(change);
    expect(unwatched.result.blame).toEqual([{ tasks: ["calendar"], found: false, lines: [] }]);
    expect(unwatched.stdout.replace(/\s+/g, " ")).toMatch(
      /No cause was found\..*`watch`.*notes.txt lines 1 to 2\./,
    );

    const budget = { trials: unwatched.trials.length + 5 };
    const { propose, out } = await desk({ "passgate.yml": { ...BLAMING, budget } }, reckless());
    const { exitCode, result, trials } = await propose(change);
    expect([exitCode, result.blameDetails.evidence[0].why]).toEqual([1, expect.stringMatching(/budget of/)]);
    expect(trials.length + blameTrials(out).length).toBeLessThanOrEqual(budget.trials);
    expect(existsSync(join(out, "fix.patch"))).toBe(false);
  });
});

describe("passgate blame", () => {
  test("searches a stored run of a working tree that has changed since, and the head cannot turn the search on", async () => {
    const { repo, out, cli, measure } = await desk(
      { "passgate.yml": { ...BLAMING, blame: false } },
      reckless(),
    );
    repo.write({ "passgate.yml": BLAMING, "prompt.md": "Be careful.\nBe brief.\nBe reckless.\n" });
    const { result } = await measure(["compare", "--base", "HEAD"]);
    expect(result.blame).toBeUndefined();
    expect(stored(out, "comment.md")).toContain("`passgate blame`");

    repo.git("checkout", ".");
    const { exitCode, all } = await cli(["blame", out]);
    expect([exitCode, all]).toEqual([0, expect.stringContaining("Caused by prompt.md line 3.")]);
    const { blame, blameDetails, operations, ...rest } = readResult(out);
    expect(blame).toEqual(oneCause("prompt.md", 3));
    expect({ ...rest, operations: { ...operations, blame: undefined } }).toEqual(result);
    for (const name of ["comment.md", "report.html"]) expect(stored(out, name)).toContain("Caused by");

    const files = () => ["result.json", "fix.patch", "blame.jsonl"].map((name) => stored(out, name));
    const before = files();
    const refusing = await listen((_, response) => response.writeHead(401).end("{}"));
    expect(await cli(["blame", out], { OPENAI_BASE_URL: refusing })).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("the earlier one is kept"),
    });
    expect(files()).toEqual(before);
  });

  test("says why there is nothing to search, or how to get the run's commits", async () => {
    const { out, cli, propose } = await desk({ "passgate.yml": BLAMING });
    await propose({ "prompt.md": "Be brief." });
    expect(await cli(["blame", out])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/was not blocked/),
    });
    const elsewhere = tempDir();
    cpSync(join(root, "test/samples/version-1"), elsewhere, { recursive: true });
    expect(await cli(["blame", elsewhere])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/git fetch origin [0-9a-f]{40}/),
    });
  });

  test("a stored search opens whole, and can be shown again", async () => {
    const dir = tempDir();
    cpSync(join(root, "test/samples/blame-version-1"), dir, { recursive: true });
    expect(openResult(dir)).toEqual(readResult(dir));
    for (const trial of blameTrials(dir)) expect(trialSchema.parse(trial)).toEqual(trial);
    await passgate(["view", dir]);
    expect(stored(dir, "report.html")).toContain("Caused by");
  });
});
