import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { runtimeToken } from "./artifacts.ts";
import { CHECK_PERMISSIONS, REPOSITORY, startGitHub } from "./github.ts";
import { cleanEnv, entry, SHORT_RUN } from "./product.ts";
import { createRepo, tempDir } from "./repo.ts";

export const COMMAND_PERMISSIONS = { "pull-requests": "write", statuses: "write", actions: "write" };

/** A real repository on the GitHub stand-in, with the events that it sends and a runner for the Action. */
export async function hostRepo(files, options) {
  const origin = createRepo(files);
  origin.git("config", "uploadpack.allowAnySHA1InWant", "true");
  const github = await startGitHub(origin.dir, options);
  const repository = { full_name: REPOSITORY, default_branch: "main" };
  const event = (name, sha, ref, payload) => ({
    name,
    sha,
    ref,
    payload: structuredClone({ repository, ...payload }),
  });

  const elsewhere = (start, work) => {
    origin.git("checkout", "--quiet", "--detach", start);
    const sha = work();
    origin.git("checkout", "--quiet", "main");
    return sha;
  };
  const mergeInto = (base, head) =>
    elsewhere(base, () => {
      origin.git("merge", "--quiet", "--no-ff", "--message", `Merge ${head}`, head);
      return origin.git("rev-parse", "HEAD");
    });

  function openPullRequest(changes, { fork = false, author = "author", ...fields } = {}) {
    const number = github.pulls.size + 1;
    const base = { sha: origin.git("rev-parse", "main"), ref: "main", repo: repository };
    const head = {
      sha: base.sha,
      ref: `change-${number}`,
      repo: fork ? { full_name: "stranger/agent" } : repository,
    };
    const live = { number, draft: false, labels: [], user: { login: author }, base, head, ...fields };
    github.pulls.set(number, live);
    const pullRequest = {
      number,
      live,
      push(more) {
        head.sha = elsewhere(head.sha, () => origin.commit(more));
        origin.git("update-ref", `refs/pull/${number}/head`, head.sha);
        return pullRequest.event();
      },
      /** With a test merge into the tip of main. `base.sha` stays as it was, as it does on GitHub. */
      event(name = "pull_request") {
        const payload = { action: "synchronize", number, pull_request: live };
        if (name !== "pull_request")
          return event(name, origin.git("rev-parse", "main"), "refs/heads/main", payload);
        const merge = mergeInto("main", head.sha);
        origin.git("update-ref", `refs/pull/${number}/merge`, merge);
        return event(name, merge, `refs/pull/${number}/merge`, payload);
      },
      comment(login, body) {
        const comment = github.addComment(number, login, body);
        const payload = { action: "created", issue: { number, pull_request: {} }, comment };
        return event("issue_comment", origin.git("rev-parse", "main"), "refs/heads/main", payload);
      },
      enqueue() {
        const base_sha = origin.git("rev-parse", "main");
        const head_sha = mergeInto(base_sha, head.sha);
        const head_ref = `refs/heads/gh-readonly-queue/main/pr-${number}-${base_sha}`;
        origin.git("update-ref", head_ref, head_sha);
        return event("merge_group", head_sha, head_ref, { merge_group: { base_sha, head_sha, head_ref } });
      },
    };
    pullRequest.push(changes);
    return pullRequest;
  }

  /** What actions/checkout leaves behind. */
  async function checkOut(sha, token, { persist = false, depth = 1 } = {}) {
    const dir = join(tempDir(), "work space");
    mkdirSync(dir);
    const git = (...args) => execa("git", args, { cwd: dir, env: cleanEnv, extendEnv: false });
    const header = [
      `http.${github.server}/.extraheader`,
      `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`,
    ];
    await git("init", "--quiet");
    await git("remote", "add", "origin", `${github.server}/${REPOSITORY}`);
    await git(
      "-c",
      header.join("="),
      "fetch",
      "--no-tags",
      ...(depth ? [`--depth=${depth}`] : []),
      "origin",
      `${sha}:refs/remotes/origin/checked-out`,
    );
    await git("checkout", "--quiet", "--detach", sha);
    if (persist) await git("config", ...header);
    return dir;
  }

  function startRun({ name, sha, payload }) {
    const head = payload.pull_request?.head;
    const run = {
      id: 100 + github.runs.size,
      event: name,
      head_sha: head?.sha ?? sha,
      head_branch: head?.ref,
      head_repository: head?.repo,
    };
    github.runs.set(run.id, run);
    return run.id;
  }

  /** One step of a job. `run` and `attempt` make it part of an earlier run; `onStart` gets the process. */
  async function runAction(given, options = {}) {
    const isCommand = given.name === "issue_comment";
    const {
      permissions = isCommand ? COMMAND_PERMISSIONS : CHECK_PERMISSIONS,
      run = startRun(given),
      attempt = 1,
    } = options;
    const token = github.token(permissions, options.login);
    const workspace =
      options.workspace ?? (isCommand ? tempDir() : await checkOut(given.sha, token, options.checkout));
    const temp = tempDir();
    const file = (name, content = "") => {
      writeFileSync(join(temp, name), content);
      return join(temp, name);
    };
    const inputs = Object.entries({ "github-token": token, ...options.inputs });
    const env = {
      ...cleanEnv,
      ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      GITHUB_ACTIONS: "true",
      GITHUB_ACTOR: options.actor ?? "author",
      GITHUB_EVENT_NAME: given.name,
      GITHUB_EVENT_PATH: file("event.json", JSON.stringify(given.payload)),
      GITHUB_SHA: given.sha,
      GITHUB_REF: given.ref,
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_SERVER_URL: github.server,
      GITHUB_API_URL: github.api,
      GITHUB_RUN_ID: String(run),
      GITHUB_RUN_ATTEMPT: String(attempt),
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: file("summary"),
      RUNNER_TEMP: temp,
      ACTIONS_RESULTS_URL: github.url,
      ACTIONS_RUNTIME_TOKEN: runtimeToken(run),
      ...options.env,
    };
    Object.assign(github.runs.get(run), { status: "in_progress", conclusion: null });
    const action = execa(process.execPath, [SHORT_RUN, ...(options.action ?? entry("action"))], {
      cwd: workspace,
      env,
      extendEnv: false,
      reject: false,
      all: true,
      stdin: "ignore",
    });
    options.onStart?.(action);
    const { exitCode, all: log } = await action;
    Object.assign(github.runs.get(run), {
      status: "completed",
      conclusion: exitCode ? "failure" : "success",
    });

    const written = readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
    const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
    // Node exits with 1 on a crash too, which must not pass for `blocked`.
    if (exitCode === 1 && !outputs.verdict) throw new Error(log);
    const resultPath = outputs["result-path"] ?? "";
    return {
      exitCode,
      log,
      outputs,
      summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"),
      result: existsSync(resultPath) ? JSON.parse(readFileSync(resultPath, "utf8")) : undefined,
      run,
      token,
      workspace,
    };
  }

  return {
    origin,
    github,
    openPullRequest,
    checkOut,
    startRun,
    runAction,
    event,
    push(changes) {
      const before = origin.git("rev-parse", "main");
      const after = origin.commit(changes);
      return event("push", after, "refs/heads/main", { before, after });
    },
    tag(name) {
      origin.git("tag", "--annotate", "--message", name, name);
      const payload = { before: "0".repeat(40), after: origin.git("rev-parse", name) };
      return event("push", origin.git("rev-parse", "main"), `refs/tags/${name}`, payload);
    },
  };
}
