// The real promptfoo and Inspect, run by the example workflows' own commands against a scripted model on loopback.
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CHECK_PERMISSIONS } from "../support/github.ts";
import { hostRepo } from "../support/hosted-repo.ts";
import { API_KEY, listen, startModel } from "../support/model.ts";
import { cleanEnv, root } from "../support/product.ts";
import { tempDir } from "../support/repo.ts";
import { CAREFUL, EAGER, inspectFiles, promptfooFiles, shopModel } from "./harnesses/projects.ts";

const INSTALLED = `${root}.ci/tools/harnesses`;
if (!existsSync(INSTALLED))
  throw new Error("The harnesses are not installed. Run: test/e2e/harnesses/install");

/** promptfoo reports even that its telemetry is off, so whatever is not for loopback goes to a proxy that refuses it. */
async function offline() {
  const proxy = await listen((_, response) => response.writeHead(403).end());
  return {
    HOME: tempDir(),
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    NO_PROXY: "127.0.0.1",
    AWS_EC2_METADATA_DISABLED: "true",
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
    PROMPTFOO_DISABLE_SHARING: "1",
    PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
}

test.each([
  ["promptfoo", promptfooFiles],
  ["inspect", inspectFiles],
])(
  "the %s workflow blocks a pull request that breaks one task, and shows the call",
  async (name, filesOf) => {
    const model = await startModel(shopModel());
    const { github, openPullRequest, checkOut, runAction } = await hostRepo(filesOf(CAREFUL));
    const pullRequest = openPullRequest(filesOf(EAGER));
    const event = pullRequest.event();

    const { steps } = parse(readFileSync(`${root}examples/workflows/${name}.yml`, "utf8")).jobs.agent;
    const [harness, gate] = steps.slice(-2);
    const temp = tempDir();
    const context = { "runner.temp": temp, "secrets.OPENAI_API_KEY": API_KEY };
    const filled = (values) =>
      Object.fromEntries(
        Object.entries(values).map(([key, value]) => [
          key,
          value.replace(/\$\{\{ (\S+) }}/g, (_, it) => context[it]),
        ]),
      );
    const depth = steps[0].with["fetch-depth"];
    const workspace = await checkOut(event.sha, github.token(CHECK_PERMISSIONS), { depth });
    symlinkSync(`${INSTALLED}/node_modules`, join(workspace, "node_modules"));
    await execa("bash", ["-e", "-c", harness.run], {
      cwd: workspace,
      extendEnv: false,
      stdin: "ignore",
      timeout: 240_000,
      env: {
        ...cleanEnv,
        ...(await offline()),
        ...filled(harness.env),
        PATH: `${INSTALLED}/python/bin${delimiter}${cleanEnv.PATH}`,
        OPENAI_BASE_URL: model.url,
        RUNNER_TEMP: temp,
        GITHUB_SHA: event.sha,
      },
    });
    const step = await runAction(event, { workspace, inputs: filled(gate.with) });

    expect(step.exitCode, step.log).toBe(1);
    expect(step.result.head.read.format).toBe(name);
    expect(step.result.causes).toMatchObject([{ kind: "tasks", tasks: ["address"] }]);
    expect(step.result.tasks.filter(({ role }) => role === "kept")).toMatchObject(
      expect.arrayContaining([
        expect.objectContaining({
          id: "refund",
          finding: "within-noise",
          head: { passed: 10, trials: 10, unscored: 0 },
        }),
        expect.objectContaining({
          id: "address",
          finding: "broke",
          head: { passed: 0, trials: 10, unscored: 0 },
        }),
      ]),
    );
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");
    expect(step.summary).toMatch(/Head called `create_refund`/);
    expect(step.summary).toContain("Always use a tool.");

    const report = readFileSync(step.outputs["report-path"], "utf8");
    expect(report).toMatch(/Base and head diverge here.*I have no tool for that.*create_refund/s);
    expect(report).not.toContain("<script>alert");
    const stored = readFileSync(join(workspace, "passgate-results/trials.jsonl"), "utf8");
    expect(stored).toContain("[redacted]");
    expect(report + stored + step.summary + JSON.stringify(step.result)).not.toContain(API_KEY);
  },
);
