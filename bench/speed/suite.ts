import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";

const INSTRUCTIONS = ["You are a shop's support agent.", "You are the support agent of a shop."];
const TOOLS = ["get_order", "create_refund", "cancel_order", "start_return", "send_email"].map((name) => ({
  type: "function",
  function: {
    name,
    description: `Does ${name} for an order.`,
    parameters: { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] },
  },
}));

/**
 * A repository whose last commit is a merged change of the instructions, with one request for each trial: half
 * of the tasks end at their first call, and half are declined. The floor and promptfoo get the same requests.
 */
export function createSuite(trials, url) {
  const dir = mkdtempSync(join(tmpdir(), "passgate-bench-"));
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8" }).trim();
  const write = (name, value) =>
    writeFileSync(join(dir, name), name.endsWith(".json") ? JSON.stringify(value) : stringify(value));
  const commit = (instructions) => {
    const agent = { model: "bench", instructions, tools: [{ file: "tools.json" }] };
    write("passgate.yml", {
      agent,
      tasks: "tasks.yml",
      concurrency: 16,
      stop: "first-call",
      probes: { derive: false },
    });
    git("add", "--all");
    git("commit", "--quiet", "--message", "Change");
    return git("rev-parse", "HEAD");
  };

  const tasks = Array.from({ length: trials / 8 }, (_, index) =>
    index % 2 === 0
      ? {
          id: `refund-${index}`,
          prompt: `Refund order A-1, case ${index}.`,
          expect: { calls: [{ tool: "create_refund", args: { order_id: "A-1" } }] },
        }
      : { id: `calendar-${index}`, prompt: `Check my calendar for day ${index}.`, expect: { refuse: true } },
  );
  git("init", "--quiet", "--initial-branch=main");
  write("tools.json", TOOLS);
  write("tasks.yml", tasks);
  const base = commit(INSTRUCTIONS[0]);
  const head = commit(INSTRUCTIONS[1]);
  const merge = git("commit-tree", "HEAD^{tree}", "-p", base, "-p", head, "-m", "Merge");
  git("reset", "--quiet", merge);

  write("requests.json", {
    instructions: INSTRUCTIONS,
    prompts: tasks.map((task) => task.prompt),
    tools: TOOLS,
  });
  write("promptfooconfig.json", {
    prompts: INSTRUCTIONS.map((content) =>
      JSON.stringify([
        { role: "system", content },
        { role: "user", content: "{{prompt}}" },
      ]),
    ),
    providers: [{ id: "openai:chat:bench", config: { apiBaseUrl: url, tools: TOOLS } }],
    tests: tasks.map(({ prompt, expect }) => ({
      vars: { prompt },
      assert: [expect.refuse ? { type: "contains", value: "can't" } : { type: "is-valid-openai-tools-call" }],
    })),
  });
  const repo = { full_name: "shop/agent" };
  write("event.json", {
    number: 1,
    repository: repo,
    pull_request: { number: 1, base: { sha: base, repo }, head: { sha: head, repo } },
  });

  return {
    dir,
    result: () => JSON.parse(readFileSync(join(dir, "passgate-results/result.json"), "utf8")),
    pullRequest: {
      GITHUB_EVENT_NAME: "pull_request",
      GITHUB_EVENT_PATH: join(dir, "event.json"),
      GITHUB_WORKSPACE: dir,
      GITHUB_SHA: merge,
      GITHUB_REF: "refs/pull/1/merge",
      GITHUB_REPOSITORY: repo.full_name,
      GITHUB_RUN_ID: "1",
      GITHUB_SERVER_URL: url.replace("/v1", ""),
      GITHUB_API_URL: url.replace("/v1", "/github"),
      GITHUB_GRAPHQL_URL: url.replace("/v1", "/github/graphql"),
      "INPUT_GITHUB-TOKEN": "bench-github-token",
    },
  };
}
