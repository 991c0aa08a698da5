import { excerpt } from "../../core/domain/text.ts";
import { shownVerdict, VERDICT_ICONS, verdictLine } from "../../core/report/story/verdict.ts";
import { type Api, describeFailure } from "../api.ts";
import { type ActionOutcome, isRed } from "../check/outcome.ts";
import { secrets, warn } from "../log.ts";
import { type SuiteName, statusContext } from "../suite-name.ts";

const DESCRIPTION_CHARACTERS = 140;

export async function postStatus(
  api: Api,
  sha: string,
  suite: SuiteName,
  outcome: ActionOutcome,
  url: string,
): Promise<void> {
  const red = outcome.kind === "waiting" ? "pending" : "failure";
  // A successful status shows a green tick whatever its text says.
  const sign = shownVerdict(outcome.result) === "warning" ? `${VERDICT_ICONS.warning} ` : "";
  // GitHub rejects characters outside Unicode's Basic Multilingual Plane.
  const line = secrets.redact(sign + verdictLine(outcome.result)).replace(/[\s\ud800-\udfff]+/g, " ");
  try {
    await api.octokit.rest.repos.createCommitStatus({
      ...api.repo,
      sha,
      context: statusContext(suite),
      state: isRed(outcome.result) ? red : "success",
      description: excerpt(line, DESCRIPTION_CHARACTERS),
      target_url: url,
    });
  } catch (error) {
    warn(describeFailure("set the commit status", "statuses: write", error));
  }
}
