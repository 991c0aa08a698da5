import type { Acceptance } from "../../core/domain/assessment.ts";
import type { Result } from "../../core/domain/result.ts";
import { excerpt, listed } from "../../core/domain/text.ts";
import { renderComment } from "../../core/report/comment.ts";
import { code, text } from "../../core/report/markdown-text.ts";
import { type ActionOutcome, canBeAccepted, isRed, REPEATED } from "../check/outcome.ts";
import { secrets } from "../log.ts";
import { EVIDENCE_BYTES, type Links, type StoredVerdict } from "./state.ts";

/** GitHub limits a job summary to 1 MiB. */
export const SUMMARY_BYTES = 500_000;

export interface Setting {
  links: Links;
  /** A pull request's head commit. */
  head?: string;
  maxBytes?: number;
  searching?: boolean;
}

export function evidenceOf(result: Result, { links, searching, maxBytes = EVIDENCE_BYTES }: Setting): string {
  // A local clone does not have GitHub's test merge or the commits of a merge queue, so the reader must fetch them.
  const fetch = [result.base?.sha, result.head.sha].flatMap((sha) => sha ?? []);
  const download = links.trajectories && links.run;
  return secrets.redact(renderComment(result, { links, maxBytes, fetch, searching, download }));
}

/** The rendered result, plus what the Action adds: any acceptance, the commit, and how to accept. */
export function describeOutcome(outcome: ActionOutcome, setting: Setting): string {
  const { kept, result, searching } = outcome;
  const accepted = isRed(result) ? undefined : result.accepted;
  const parts = kept ? shownAgain(kept, accepted, setting) : [evidenceOf(result, { ...setting, searching })];
  if (setting.head) {
    const wayOn = ` With write permission, comment ${code("/passgate accept <reason>")} to merge it as it is.`;
    parts.push(
      `<sub>For commit ${code(setting.head.slice(0, 7))}.${canBeAccepted(outcome) ? wayOn : ""}</sub>`,
    );
  }
  return secrets.redact(parts.map((part) => part.trim()).join("\n\n"));
}

function shownAgain(kept: StoredVerdict, accepted: Acceptance | undefined, { head }: Setting): string[] {
  const evidence = (kept.evidence ?? evidenceOf(kept.result, { links: kept.links, head })).trim();
  if (!accepted) return [evidence.replace(/\n|$/, `\n\n${REPEATED}\n`)];
  const { name } = kept.result.suite;
  const names = [...accepted.metrics, ...accepted.tasks].map((item) => code(excerpt(item, 80)));
  return [
    `### ✅ Pass: accepted by ${code(accepted.by)}${name ? ` (${text(excerpt(name, 60))})` : ""}`,
    `**Reason:** ${text(accepted.reason)}`,
    names.length > 0
      ? `This covers ${listed(names, 10)}. Any other regression still blocks.`
      : "This covers a run without a verdict. A regression that a later run finds still blocks.",
    `<details><summary>What was accepted</summary>\n\n${evidence}\n\n</details>`,
  ];
}
