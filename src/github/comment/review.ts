// The review comments on the lines that caused a block.
import { counted, excerpt, listed } from "../../core/domain/text.ts";
import { code, fenced } from "../../core/report/markdown-text.ts";
import { slugOf } from "../../engine/store/slug.ts";
import { describeFailure, statusOf } from "../api.ts";
import type { CauseLines } from "../check/causes.ts";
import { type PullRequest, sameName } from "../event/event.ts";
import { secrets, warn } from "../log.ts";
import type { Step } from "../step.ts";
import { ownLogin } from "./thread.ts";

const MOST_COMMENTS = 5;
const LONGEST_SUGGESTION = 20_000;

/** Leaves one review comment on each cause, and none of this suite's earlier ones. */
export async function updateReviewComments(
  { api, suite }: Step,
  { number, head }: PullRequest,
  causes: readonly CauseLines[],
): Promise<void> {
  const { octokit, repo } = api;
  const marker = `<!-- ${slugOf(suite.key)} cause -->`;
  const pull = { ...repo, pull_number: number };
  try {
    const all = await octokit
      .paginate(octokit.rest.pulls.listReviewComments, { ...pull, per_page: 100 })
      // Gitea has no such route. The pull request's comment names the cause all the same.
      .catch((error) => (statusOf(error) === 404 ? undefined : Promise.reject(error)));
    if (!all) return;
    const login = await ownLogin(api);
    const stale = all.filter(({ body, user }) => body.startsWith(marker) && sameName(user?.login, login));
    const missing = causes.slice(0, MOST_COMMENTS).flatMap((cause) => {
      const comment = { path: cause.edit.path, body: `${marker}\n${bodyOf(cause)}`, ...placeOf(cause) };
      const end = cause.suggestion?.end;
      // One that still holds is kept, and the replies to it too.
      const same = stale.findIndex(
        ({ path, body, line }) =>
          path === comment.path && body.trim() === comment.body && (!end || line === end),
      );
      if (same >= 0) stale.splice(same, 1);
      return same >= 0 ? [] : comment;
    });
    for (const { id } of stale) await octokit.rest.pulls.deleteReviewComment({ ...repo, comment_id: id });
    // GitHub may store a comment and still answer with an error, so a retry could post it twice.
    for (const comment of missing)
      await octokit.rest.pulls.createReviewComment({
        ...pull,
        ...comment,
        commit_id: head,
        request: { retries: 0 },
      });
  } catch (error) {
    warn(describeFailure("update the review comment on the cause", "pull-requests: write", error));
  }
}

function placeOf({ suggestion }: CauseLines) {
  if (!suggestion) return { subject_type: "file" as const };
  const { start, end } = suggestion;
  const side = "RIGHT" as const;
  return { line: end, side, ...(start < end && { start_line: start, start_side: side }) };
}

function bodyOf(cause: CauseLines): string {
  const sentences = describeCause(cause, (id) => code(excerpt(id, 80)));
  const block = suggestionBlock(cause.suggestion?.replacement);
  return secrets.redact(`${sentences}\n\n${block ?? "`fix.patch` in the run's results undoes it."}`);
}

export function describeCause(
  { edit, tasks, undone, others }: CauseLines,
  name: (id: string) => string,
): string {
  const change = edit.added.length > 0 || edit.wholeFile ? "This change" : "The deletion here";
  const together = others > 0 ? `it and ${counted(others, "other change")}` : "only it";
  const subject = tasks.length === 1 ? "that task" : "those tasks";
  return `${change} broke ${listed(tasks.map(name))}. With ${together} undone, ${subject} passed ${undone.passed} of ${undone.trials} trials.`;
}

/** A click commits the text as it stands, so it is not offered if making it safe to show would alter it. */
function suggestionBlock(lines: string[] | undefined): string | undefined {
  if (!lines) return undefined;
  if (lines.length === 0) return "```suggestion\n```";
  const text = lines.join("\n");
  const block = fenced(text, "suggestion");
  const isExact = block.includes(`suggestion\n${text}\n`) && secrets.redact(text) === text;
  return isExact && text.length <= LONGEST_SUGGESTION ? block : undefined;
}
