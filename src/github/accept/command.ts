import { setOutput } from "@actions/core";
import { unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { excerpt } from "../../core/domain/text.ts";
import { code, text } from "../../core/report/markdown-text.ts";
import { describeFailure, statusOf } from "../api.ts";
import { runFailedJobsAgain } from "../artifacts/runs.ts";
import { type ActionOutcome, earlyResult } from "../check/outcome.ts";
import { describeOutcome } from "../comment/markdown.ts";
import { readLive } from "../comment/recall.ts";
import type { Accepted } from "../comment/state.ts";
import { postComment, readThread, writeComment } from "../comment/thread.ts";
import type { Command } from "../event/event.ts";
import { input } from "../event/inputs.ts";
import { say, secrets, warn } from "../log.ts";
import { postStatus } from "../publish/status.ts";
import type { Step } from "../step.ts";
import { acceptedResult, joinFindings } from "./acceptance.ts";
import { isLater, type RedCheck, redChecks } from "./red-checks.ts";

const REASON_CHARACTERS = 500;

/** Handles `/passgate accept <reason>`. It does not fetch or run any of the pull request's code. */
export async function runCommand(step: Step, command: Command): Promise<void> {
  // Do not reply: that would let anyone make the bot post comments.
  if (!(await mayWrite(step, command.author)))
    return warn(`${command.author} has no write permission, so the command is ignored.`);
  const refuse = async (why: string): Promise<never> => {
    await reply(step, command, why);
    throw new UsageError(why);
  };
  const reason = /^\s*\/passgate\s+accept\s+(\S.*)$/is.exec(command.body)?.[1]?.replace(/\s+/g, " ").trim();
  if (!reason) return refuse("The command is /passgate accept, followed by the reason.");

  const [live, thread] = await Promise.all([
    readLive(step.api, command.pullRequest),
    readThread(step.api, command.pullRequest),
  ]).catch(failing("read the pull request", "pull-requests: write"));
  const commit = live.head.slice(0, 7);
  const inScope = (key: string | undefined) => !(input("config") ?? input("name")) || key === step.suite.key;
  if (thread.own.some(({ state }) => inScope(state?.suite.key) && state?.accepted?.command === command.id))
    return say("This command has already been applied.");
  const checks = (await redChecks(step, thread, live)).filter(({ state }) => inScope(state.suite.key));
  if (checks.length === 0)
    return refuse(`There is no blocked or inconclusive result to accept for commit ${commit}.`);
  const postedAt = thread.postedAt.get(command.id) ?? command.createdAt;
  if (checks.some(({ shownAt }) => isLater(shownAt, postedAt)))
    return refuse(`The result for commit ${commit} is newer than the command. Read it, then accept again.`);

  for (const check of checks)
    await accept(step, command, check, excerpt(secrets.redact(reason), REASON_CHARACTERS));
  for (const run of unique(checks.flatMap((check) => check.runs))) {
    try {
      await runFailedJobsAgain(step.api, run, step.signal);
      say(`Accepted for commit ${commit}. The failed jobs of run ${run} are running again.`);
    } catch (error) {
      const problem = describeFailure("run the check again", "actions: write", error);
      warn(problem);
      await reply(step, command, `Commit ${commit} is accepted. ${problem} Re-run its failed job by hand.`);
    }
  }
}

/** `author_association` does not show permissions, so this asks the API, which reports `maintain` as `write`. */
async function mayWrite({ api }: Step, username: string): Promise<boolean> {
  try {
    const { data } = await api.octokit.rest.repos.getCollaboratorPermissionLevel({ ...api.repo, username });
    return ["admin", "maintain", "write"].includes(data.permission);
  } catch (error) {
    if (statusOf(error) === 404) return false;
    return failing(`check the permission of ${username}`, "contents: read")(error);
  }
}

async function accept(
  step: Step,
  command: Command,
  { state, comment }: RedCheck,
  reason: string,
): Promise<void> {
  const { open, accepted: earlier } = state;
  const shown = open?.result ?? earlyResult(step, "inconclusive", "nothing was measured", []);
  const accepted: Accepted = {
    by: command.author,
    reason,
    ...joinFindings(earlier, open?.findings),
    command: command.id,
    inconclusive: shown.verdict === "inconclusive" || (earlier?.inconclusive ?? false),
    kept: open,
  };
  const outcome: ActionOutcome = { kind: "repeated", result: acceptedResult(shown, accepted), kept: open };
  const markdown = describeOutcome(outcome, { links: {}, head: state.head });
  const url = await writeComment(step.api, command.pullRequest, comment, markdown, {
    ...state,
    accepted,
  }).catch(failing("record the acceptance", "pull-requests: write"));
  setOutput("comment-url", url);
  // A fork's run cannot set the status, even when it is re-run, so it is set here.
  if (open) await postStatus(step.api, state.head, state.suite, outcome, url);
}

async function reply({ api }: Step, command: Command, message: string): Promise<void> {
  const body = `To ${code(command.author)}: ${text(secrets.redact(message))}`;
  await postComment(api, command.pullRequest, body).catch((error) =>
    warn(describeFailure("reply", "pull-requests: write", error)),
  );
}

function failing(task: string, permission: string): (error: unknown) => never {
  return (error) => {
    throw new Error(describeFailure(task, permission, error));
  };
}
