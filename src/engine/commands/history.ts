import { unique } from "../../core/domain/collections.ts";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { listed } from "../../core/domain/text.ts";
import { type Trend, trendOf } from "../../core/history/trend.ts";
import { loadSettings } from "../config/project.ts";
import { HistoryBranch } from "../history/branch.ts";
import { readRecords, withTags } from "../history/records.ts";
import { findRepository } from "../workspace/repository.ts";

export interface TrendRequest {
  config: string;
  name?: string;
  tag?: string[];
  fetch?: boolean;
}

export async function readTrend(
  request: TrendRequest,
): Promise<{ trend: Trend; name?: string; warnings: string[] }> {
  const repository = await findRepository(request.config);
  const { config } = loadSettings(repository.root, repository.configPath);
  const branch = new HistoryBranch(repository, config.history.branch);
  if (request.fetch) {
    await branch.fetch().catch((error) => {
      throw new UsageError(
        `The branch ${branch.name} could not be fetched from origin. git said: ${messageOf(error)}`,
      );
    });
  }
  const suite = request.name ?? repository.configPath;
  const { records, warnings } = await readRecords(branch, suite);
  const chosen = withTags(records, request.tag);
  if (chosen.length > 0) return { trend: trendOf(chosen), name: request.name ?? config.name, warnings };

  const choices = unique(records.map(({ tags = [] }) => ["passgate history", ...tags].join(" --tag ")));
  const fix =
    choices.length > 0
      ? `Its runs were tracked with other tags. Try: ${listed(choices)}.`
      : `Run \`passgate track\`${request.fetch ? "" : ", or add --fetch if a workflow does the tracking"}.`;
  throw new UsageError(
    [`No tracked run of ${suite} was found under the branch name ${branch.name}. ${fix}`, ...warnings].join(
      "\n",
    ),
  );
}
