import { getOctokit } from "@actions/github";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, vi } from "vitest";
import { buildResult } from "../../src/core/result/build.ts";
import { DEFAULT_CONFIG, slugOf } from "../../src/engine/store/slug.ts";
import { withAcceptance } from "../../src/github/accept/acceptance.ts";
import { runCommand } from "../../src/github/accept/command.ts";
import { artifactName } from "../../src/github/artifacts/names.ts";
import { exitCodeOf } from "../../src/github/check/outcome.ts";
import { acceptanceForGate, precedentOf, standingOutcome } from "../../src/github/check/precedent.ts";
import { updateComment } from "../../src/github/comment/update.ts";
import { pullRequestOf, triggerOf } from "../../src/github/event/event.ts";
import { suiteNameOf } from "../../src/github/suite-name.ts";
import { doable, planOf, probe, runAll } from "../gate/scripted.ts";
import { CHECK_PERMISSIONS, REPOSITORY } from "../support/github.ts";
import { COMMAND_PERMISSIONS, hostRepo } from "../support/hosted-repo.ts";

export const ACCEPT = "/passgate accept the calendar moves to @planner";

const TOPICS = ["calendar", "weather", "flights", "stocks", "music", "maps"];

/** Scripted tasks, of which these pass on the base and fail on the head. */
export function breaking(...broken) {
  const probes = [...new Set([...TOPICS, ...broken])];
  return [doable("order"), ...probes.map((id) => probe(id, "1", broken.includes(id) ? "!" : "1"))];
}

/** Scripted tasks whose trials all go unscored, as when the provider is down. */
export const UNSCORED = TOPICS.map((id) => probe(id, "?"));

/** A pull request on the GitHub stand-in, whose checks and commands are handled in this process. */
export async function openPullRequest() {
  const hosted = await hostRepo({});
  const { github } = hosted;
  const log = captureOutput();
  return {
    github,
    log,
    pullRequest: hosted.openPullRequest({ "prompt.md": "Improvise." }),
    check: (event, tasks, { run = hosted.startRun(event), ...options } = {}) =>
      check(github, stepFor(github, event, { run, ...options }), tasks, options.inputs),
    async command(event, { permissions = COMMAND_PERMISSIONS } = {}) {
      const step = stepFor(github, event, { permissions });
      const trigger = triggerOf(step.event);
      if (trigger.kind !== "nothing") await runCommand(step, trigger.command);
    },
  };
}

/** A pull request that breaks the task `calendar`, after its first check. */
export async function blockedPullRequest(options) {
  const opened = await openPullRequest();
  const event = opened.pullRequest.event();
  const first = await opened.check(event, breaking("calendar"), options);
  expect(first.exitCode).toBe(1);
  const rerun = () => opened.check(event, breaking("calendar"), { ...options, run: first.run });
  return { ...opened, first, rerun };
}

/** The Action's check, with scripted trials in place of checking out the sides and asking a model. */
async function check(github, step, tasks, inputs = {}) {
  const trigger = triggerOf(step.event);
  const pullRequest = pullRequestOf(trigger);
  const precedent = await precedentOf(step, trigger, inputs);
  // The scripts play the part of the watched files.
  const fingerprint = pullRequest && JSON.stringify(tasks);
  const found = standingOutcome(precedent, step.commit, fingerprint) ?? {
    kind: "measured",
    result: measure(step, tasks, acceptanceForGate(precedent)),
    fingerprint,
  };
  const outcome = withAcceptance(found, precedent.accepted);
  if (outcome.kind === "measured") upload(github, step, outcome.result);
  if (pullRequest) await updateComment(step, pullRequest, outcome, {});
  const [exitCode, run] = [exitCodeOf(outcome), step.run.id];
  Object.assign(github.runs.get(run), { status: "completed", conclusion: exitCode ? "failure" : "success" });
  return { ...outcome, exitCode, run };
}

function measure({ commit, config }, tasks, acceptance) {
  const plan = planOf(tasks, { acceptance });
  const side = (label, sha) => ({ label, sha, passgate: "1", date: "2030-01-15" });
  const sides = { base: side("main", "0".repeat(40)), head: side("change", commit) };
  const heading = { command: "compare", suite: { config }, changes: null, notices: [], warnings: [] };
  return buildResult(plan, { outcomes: runAll(plan) }, { ...heading, ...sides });
}

function upload(github, { suite, run }, result) {
  github.artifacts.add({
    run: run.id,
    name: artifactName({ slug: slugOf(suite.key), content: "results", attempt: 1 }),
    content: zipSync({ "result.json": strToU8(JSON.stringify(result)) }),
  });
}

function stepFor(
  github,
  event,
  { run, config = DEFAULT_CONFIG, comment = "always", permissions = CHECK_PERMISSIONS },
) {
  const [owner, repo] = REPOSITORY.split("/");
  // The Action's own client pauses for a second or more between writes, as GitHub asks. This one does not.
  const octokit = getOctokit(github.token(permissions), { baseUrl: github.api, request: { fetch } });
  return {
    event: { ...event, repository: REPOSITORY, actor: "author" },
    suite: suiteNameOf(config),
    commit: event.sha,
    api: { octokit, repo: { owner, repo } },
    config,
    comment,
    run: { id: run },
    signal: new AbortController().signal,
  };
}

/** Keeps the Action's log and outputs away from a workflow that runs these tests. Returns a reader of the log. */
function captureOutput() {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  vi.stubEnv("GITHUB_OUTPUT", undefined);
  onTestFinished(() => {
    write.mockRestore();
    vi.unstubAllEnvs();
  });
  return () => write.mock.calls.map(([text]) => text).join("");
}
