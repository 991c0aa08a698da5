import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { context } from "@actions/github";
import { PROVIDERS } from "../engine/model/providers.ts";
import { currentEnvironment } from "../engine/process/environment.ts";
import { DEFAULT_OUT } from "../engine/store/results.ts";
import { DEFAULT_CONFIG, slugOf } from "../engine/store/slug.ts";
import { type Api, createOctokit } from "./api.ts";
import type { Event, Trigger } from "./event/event.ts";
import { type CommentMode, commentMode, input } from "./event/inputs.ts";
import { say, secrets } from "./log.ts";
import { type SuiteName, suiteNameOf } from "./suite-name.ts";

/**
 * This run of the Action. Optional fields are set as soon as they are known, so that an error can be reported
 * in as many places as possible.
 */
export interface Step {
  event: Event;
  trigger?: Trigger;
  suite: SuiteName;
  /** The commit under test. */
  commit?: string;
  api: Api;
  token?: string;
  server: string;
  workspace: string;
  /** Relative to the workspace, with forward slashes. */
  config: string;
  out: string;
  comment: CommentMode;
  run: { id: number; attempt: number; url: string };
  signal: AbortSignal;
}

const RUNNER_TOKENS = ["GITHUB_TOKEN", "GH_TOKEN", "ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"];

export function openStep(signal: AbortSignal): Step {
  const { env } = process;
  const token = input("github-token") ?? (env.GITHUB_TOKEN || undefined);
  for (const secret of [token, ...RUNNER_TOKENS.map((name) => env[name])]) secrets.add(secret);
  for (const provider of Object.keys(PROVIDERS)) secrets.add(input(`${provider}-api-key`));
  secrets.addCredentialsIn(currentEnvironment());

  const workspace = resolve(env.GITHUB_WORKSPACE ?? ".");
  const given = input("config") ?? DEFAULT_CONFIG;
  const config = (isAbsolute(given) ? relative(workspace, given) : join(given)).replaceAll(sep, "/");
  const key = input("name") ?? config;
  const out = input("output-dir") ?? (key === DEFAULT_CONFIG ? DEFAULT_OUT : join(DEFAULT_OUT, slugOf(key)));

  const repository = env.GITHUB_REPOSITORY ?? context.payload.repository?.full_name ?? "";
  const [owner = "", repo = ""] = repository.split("/");
  const server = context.serverUrl.replace(/\/+$/, "");
  const id = context.runId || 0;
  const { eventName: name = "", payload, sha = "", ref = "", actor } = context;
  // Without a token every request is refused, and each refusal becomes the usual warning.
  const octokit = createOctokit(token ?? "none", say);
  return {
    event: { name, payload, sha, ref, repository, actor },
    suite: suiteNameOf(key),
    api: { octokit, repo: { owner, repo } },
    token,
    server,
    workspace,
    config,
    out: resolve(workspace, out),
    comment: commentMode(),
    run: { id, attempt: context.runAttempt || 1, url: `${server}/${repository}/actions/runs/${id}` },
    signal,
  };
}
