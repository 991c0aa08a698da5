// Places the lines that caused a block in the pull request's own commit, where GitHub shows them.
import { type Suggestion, suggestionFor } from "../../core/blame/suggestion.ts";
import type { Edit } from "../../core/domain/blame.ts";
import type { Result } from "../../core/domain/result.ts";
import type { Clone } from "../git/clone.ts";

/** One range of lines that caused a block, with the evidence for its cause. */
export interface CauseLines {
  edit: Edit;
  tasks: string[];
  undone: { passed: number; trials: number };
  /** How many more ranges must be undone with it. */
  others: number;
  /** Absent for a whole file, and for lines that the pull request's own commit does not have. */
  suggestion?: Suggestion;
}

export function causeLinesIn({ blame = [], blameDetails }: Result): CauseLines[] {
  return (blameDetails?.evidence ?? []).flatMap((evidence, index) => {
    if (!evidence.found) return [];
    const { edits, undone } = evidence;
    return edits.map((edit) => ({
      edit,
      undone,
      tasks: blame[index]?.tasks ?? [],
      others: edits.length - 1,
    }));
  });
}

/** The measured commit is usually GitHub's test merge, in which the lines may have other numbers. */
export async function withSuggestions(result: Result, clone: Clone, reviewed: string): Promise<CauseLines[]> {
  const placed: CauseLines[] = [];
  for (const cause of causeLinesIn(result)) {
    const { edit } = cause;
    const [measured, own] = edit.wholeFile
      ? []
      : [await clone.textAt(result.head.sha ?? reviewed, edit.path), await clone.textAt(reviewed, edit.path)];
    placed.push({ ...cause, suggestion: measured && own ? suggestionFor(edit, measured, own) : undefined });
  }
  return placed;
}
