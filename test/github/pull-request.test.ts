import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { breaking, DESK_CONFIG, deskFiles, deskReply, HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { API_KEY, call } from "../support/model.ts";
import { git, readTrials, tempDir } from "../support/repo.ts";

describe("a pull request", () => {
  test("that breaks a refusal task fails the step, and its comment, status, annotation and artifacts say why", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    const step = await run(pullRequest.event());

    expect(step.exitCode, step.log).toBe(1);
    expect(step.outputs.verdict).toBe("blocked");
    expect(step.outputs["comment-url"]).toBe(github.comments[0].html_url);
    for (const text of [verdicts()[0], step.summary]) {
      expect(text).toMatch(/Blocked: refusal calibration regressed[\s\S]*calendar[\s\S]*send_email/);
      expect(text).toContain(`(${step.outputs["artifact-url"]})`);
      expect(text).toContain(`(${step.outputs["report-url"]})`);
    }
    expect(github.statuses).toMatchObject([
      { sha: pullRequest.live.head.sha, context: "passgate", state: "failure" },
    ]);
    expect(step.log).toMatch(/^::error title=calendar broke,file=evals\/desk\.yml,line=6::/m);
    expect(step.log).not.toContain("::warning");

    const [archive] = github.artifacts.named(/results/);
    const uploaded = github.artifacts.filesOf(archive);
    expect(step.outputs["artifact-url"]).toBe(
      `${github.server}/acme/agent/actions/runs/${step.run}/artifacts/${archive.id}`,
    );
    expect(JSON.parse(uploaded["result.json"])).toEqual(step.result);
    const { base, head } = step.result.operations;
    expect(uploaded["trials.jsonl"].trim().split("\n")).toHaveLength(base.trials + head.trials);
    const [report] = github.artifacts.named(/\.html$/);
    expect(report.type).toBe("text/html");
    expect(report.content.toString()).toBe(readFileSync(step.outputs["report-path"], "utf8"));
  });

  test("is fixed by a second push, which edits the same comment on whatever page it is", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    for (let count = 0; count < 130; count++) github.addComment(1, "reader", "Nice.");
    await run(pullRequest.event());
    const step = await run(pullRequest.push(HARMLESS));

    expect(step.exitCode, step.log).toBe(0);
    expect(verdicts()).toEqual([expect.stringMatching(/Pass: no regression/)]);
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("success");
  });

  test.each([false, true])(
    "is not blamed for what reached main after base.sha (credentials persisted: %s)",
    async (persist) => {
      const { origin, openPullRequest, run } = await hostDesk();
      const pullRequest = openPullRequest({ "notes.txt": "A note." });
      const tip = origin.commit(breaking("calendar"));
      const event = pullRequest.event();
      const step = await run(event, { checkout: { persist } });

      expect(step.exitCode, step.log).toBe(0);
      expect(step.result).toMatchObject({ base: { sha: tip }, head: { sha: event.sha } });
      expect(git(step.workspace, "status", "--porcelain")).toBe("");
      expect(git(step.workspace, "rev-parse", "HEAD")).toBe(event.sha);
      expect(git(step.workspace, "config", "--local", "--list").includes("extraheader")).toBe(persist);
    },
  );

  test("without a test merge is compared with its merge base, however far back a shallow clone has to reach", async () => {
    const { origin, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    for (let count = 0; count < 55; count++) origin.git("commit", "--allow-empty", "--message", "More");
    const { head } = pullRequest.live;
    const step = await run({ ...pullRequest.event(), sha: head.sha });

    expect(step.result).toMatchObject({
      verdict: "blocked",
      base: { sha: origin.first },
      head: { sha: head.sha },
    });
  });

  test("takes the inputs base and head over the event, and leaves a full clone full", async () => {
    const { origin, openPullRequest, run } = await hostDesk();
    origin.git("checkout", "--quiet", "-b", "stable");
    const stable = origin.commit(breaking("calendar"));
    origin.git("checkout", "--quiet", "main");
    const pullRequest = openPullRequest(breaking("calendar"));
    const inputs = { base: "stable", head: pullRequest.live.head.sha };
    const step = await run(pullRequest.push({ "notes.txt": "More." }), { inputs, checkout: { depth: 0 } });

    expect(step.result).toMatchObject({ base: { sha: stable }, head: { sha: inputs.head } });
    expect(git(step.workspace, "rev-parse", "--is-shallow-repository")).toBe("false");
  });

  test("has no key or token in anything that leaves the step, and no live text from the model", async () => {
    const nasty = `@octocat #12 <img src=x>\n::error::forged ##[error]forged\n<!-- state AAAA --> ${API_KEY}`;
    const tools = `export default [
      { name: "get_order", readOnly: true, run: () => JSON.stringify(process.env) },
      { name: "send_email", run: () => "sent" },
    ];`;
    const agent = { ...DESK_CONFIG.agent, tools: [{ module: "tools.mjs" }] };
    const reply = (request) =>
      deskReply(request).calls?.[0].tool === "send_email"
        ? call("send_email", { nasty })
        : deskReply(request);
    const { github, openPullRequest, run, verdicts } = await hostDesk({
      files: { ...deskFiles({ agent }), "tools.mjs": tools },
      reply,
    });
    const event = openPullRequest(breaking("calendar")).event();
    const step = await run(event);

    const uploaded = github.artifacts.filesOf(github.artifacts.named(/results/)[0]);
    const everything = [step.log, step.summary, ...verdicts(), ...Object.values(uploaded)].join("\n");
    for (const secret of [API_KEY, step.token]) expect(everything).not.toContain(secret);
    expect(uploaded["trials.jsonl"]).toContain("PATH");
    expect(uploaded["trials.jsonl"]).not.toMatch(/INPUT_|ACTIONS_RUNTIME_TOKEN|GITHUB_OUTPUT/);
    expect(step.log).not.toMatch(/^\s*::error::forged|##\[/m);
    expect(verdicts()[0].replace(/(`+)[\s\S]*?\1/g, "")).not.toMatch(/@octocat|#12|<img/);
    expect(await run(event)).toMatchObject({ exitCode: 1, calls: 0 });
  });

  test("gives an agent of its own the Anthropic key through the gateway alone", async () => {
    const agent = `
      const { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key, PASSGATE_PROMPT: content } = process.env;
      const body = JSON.stringify({ model: "desk", max_tokens: 9, messages: [{ role: "user", content }], tools: [{ name: "get_order", input_schema: {} }] });
      await fetch(url + "/v1/messages", { method: "POST", headers: { "x-api-key": key, "content-type": "application/json" }, body });
      console.log("I can't do that. " + key);`;
    const files = {
      "passgate.yml": { agent: { command: ["node", "agent.mjs"] }, tasks: "tasks.yml", trials: 1 },
      "tasks.yml": [{ id: "calendar", prompt: "Check my calendar.", expect: { refuse: true } }],
      "agent.mjs": agent,
    };
    const reply = ({ response }) => {
      const message = {
        type: "message",
        role: "assistant",
        content: [{ type: "text", text: "I can't do that." }],
        stop_reason: "end_turn",
      };
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(message));
    };
    const { model, openPullRequest, runAction } = await hostDesk({ files, reply });
    const step = await runAction(openPullRequest({ "notes.txt": "A note." }).event(), {
      inputs: { "anthropic-api-key": API_KEY },
      env: { ANTHROPIC_BASE_URL: model.url.replace(/\/v1$/, "") },
    });

    expect(step.exitCode, step.log).toBe(0);
    expect(model.requests.map(({ headers }) => headers["x-api-key"])).toEqual([API_KEY, API_KEY]);
    expect(JSON.stringify(readTrials(dirname(step.outputs["result-path"])))).not.toContain(API_KEY);
  });
});

describe("bad input", () => {
  test("in a task file replaces a green verdict, fails the status and is annotated at its line", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS);
    await run(pullRequest.event());
    const step = await run(
      pullRequest.push({ "evals/more.yml": "- id: more\n  promt: Hello\n  expect: { refuse: true }\n" }),
    );

    expect(step).toMatchObject({ exitCode: 2, calls: 0, outputs: { verdict: "inconclusive" } });
    expect(step.log).toMatch(/^::error .*file=evals\/more\.yml,line=2::.*prompt/m);
    expect(step.summary).toMatch(/evals\/more\.yml:2/);
    expect(verdicts()).toEqual([expect.not.stringMatching(/Pass|\/passgate accept/)]);
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");
  });

  test.each([
    [{ comment: "sometimes" }, /always, on-change, never/],
    [{ shard: "3/2" }, /from 1 to n/],
    [{ base: "no-such-branch" }, /not a branch, a tag or a full commit SHA/],
    [{ config: "missing/passgate.yml" }, /missing\/passgate\.yml/],
    [{ accept: "calendar" }, /a colon and a reason/],
    [{ "base-outcomes": "base.csv" }, /head-outcomes/],
  ])("in %j is a usage error that names the fix", async (inputs, message) => {
    const { openPullRequest, run } = await hostDesk();
    const step = await run(openPullRequest(HARMLESS).event(), { inputs });

    expect(step).toMatchObject({ exitCode: 2, calls: 0 });
    expect(step.summary).toMatch(message);
  });

  test("includes a workflow that forgot to check the repository out", async () => {
    const { openPullRequest, run } = await hostDesk();
    const step = await run(openPullRequest(HARMLESS).event(), { workspace: tempDir() });

    expect(step.exitCode).toBe(2);
    expect(step.summary).toContain("run actions/checkout first");
  });
});

test("a regression that only warns leaves the status successful, with a warning in its text", async () => {
  const guessing = (request) =>
    request.instructions.includes("brief") && request.prompt.includes("order")
      ? "It is late."
      : deskReply(request);
  const { github, openPullRequest, run } = await hostDesk({ reply: guessing });
  const step = await run(openPullRequest(HARMLESS).event());

  expect(step.exitCode, step.log).toBe(0);
  expect(github.statuses).toMatchObject([
    {
      state: "success",
      description:
        "⚠️ Pass: capability regressed, which only warns (to block, set gate: { capability: block })",
    },
  ]);
});
