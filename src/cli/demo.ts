import { once } from "node:events";
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Command } from "commander";
import { withJob } from "../engine/commands/job.ts";
import { startCommand } from "../engine/process/children.ts";
import { packageRoot } from "../engine/process/installation.ts";
import { git } from "../engine/workspace/git.ts";
import { COMMITTER } from "../engine/workspace/snapshot.ts";
import { removeFolder } from "../engine/workspace/workspace.ts";
import { measureAndBlame } from "./compare.ts";
import { type OutputOptions, withExamples, withOutput } from "./options.ts";
import { finish, print } from "./output.ts";
import { withRequest } from "./request.ts";

const INTRODUCTION = `A shop's support agent gets a pull request that rewrites its instructions to finish more tasks.
The model is simulated, behind a real HTTP endpoint on this machine. All else is the real pipeline,
run in a temporary repository that is removed afterwards.
`;

export function registerDemo(program: Command): void {
  const command = program
    .command("demo")
    .description("run the whole job on a bundled example, with no key and no network");
  withExamples(withOutput(command), [
    "passgate demo",
    "passgate demo --out demo && passgate view demo",
  ]).action(demo);
}

async function demo(options: OutputOptions): Promise<void> {
  if (!options.json) print(INTRODUCTION);
  const fixtures = join(packageRoot(), "fixtures");
  const repo = mkdtempSync(join(tmpdir(), "passgate-demo-"));
  const model = startCommand([process.execPath, "model.mjs", "0"], { cwd: join(fixtures, "shop"), env: {} });
  const listening = firstLine(model.subprocess.stdout);
  try {
    await git(repo, ["init", "--quiet"]);
    const base = { sha: await commitFolder(repo, join(fixtures, "shop")), label: "main" };
    const head = { sha: await commitFolder(repo, join(fixtures, "shop-pr")), label: "pull request" };
    const url = await listening;
    if (!url) throw new Error(`The simulated model did not start: ${model.stderr()}`);
    const result = await withRequest({ config: join(repo, "passgate.yml") }, (request) => {
      const env = { PATH: request.env.PATH ?? "", OPENAI_BASE_URL: url };
      return withJob({ ...request, base, head, env }, (job) => measureAndBlame(job, options));
    });
    await finish(result, options);
    // The demo is expected to block this pull request, so that counts as success.
    if (result.verdict === "blocked") process.exitCode = 0;
  } finally {
    model.end();
    await removeFolder(repo);
  }
}

async function firstLine(input: NodeJS.ReadableStream | null): Promise<string | undefined> {
  if (!input) return undefined;
  const lines = createInterface({ input });
  const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  return line;
}

async function commitFolder(repo: string, folder: string): Promise<string> {
  cpSync(folder, repo, { recursive: true });
  await git(repo, ["add", "--all", "--force"]);
  const tree = await git(repo, ["write-tree"]);
  return git(repo, ["commit-tree", "--no-gpg-sign", "-m", "Shop agent", tree], { env: COMMITTER });
}
