// What `passgate draft` prints before and after its work.
import { relative } from "node:path";
import { counted, excerpt } from "../core/domain/text.ts";
import type { DraftOutcome } from "../core/draft/outcome.ts";
import { DRAFT_KINDS, kindsIn } from "../core/draft/plan.ts";
import { dollars, whole } from "../core/report/figures.ts";
import { oneLine } from "../core/report/plain-text.ts";
import type { Drafting, DraftPlan } from "../engine/commands/draft.ts";

const KINDS: Record<DraftOutcome["kind"], [one: string, many?: string]> = {
  request: ["request"],
  lookAlike: ["look-alike request"],
  nearMiss: ["near miss", "near misses"],
  withoutArgument: ["probe without an argument", "probes without an argument"],
  withoutField: ["probe without a field", "probes without a field"],
  unclear: ["unclear request"],
  paraphrases: ["set of paraphrases", "sets of paraphrases"],
  refusal: ["refusal probe"],
};

const HEADINGS = { agreed: "Agreed", undecided: "Set apart", dropped: "Dropped" };

export function planText({ briefs, left, writer, cost, budget }: DraftPlan, isDryRun: boolean): string {
  if (briefs.length === 0) {
    return left > 0
      ? "What the suite lacks takes two drafts, a request and what is added to it. Raise --count."
      : "The suite and the drafts that are set apart already cover all that passgate can draft.";
  }
  const kinds = kindsIn(briefs);
  const shares = DRAFT_KINDS.filter((kind) => kinds.includes(kind)).map((kind) =>
    counted(kinds.filter((each) => each === kind).length, ...KINDS[kind]),
  );
  const money =
    cost.dollars === null
      ? "Add `prices` to the config to see dollars."
      : `That is about ${dollars(cost.dollars)}.`;
  const limits = Object.entries(budget).map(([unit, limit]) => `${limit} ${unit}`);
  const tasks = briefs.map(
    ({ id, kind, additions }) => `  ${id}: ${[kind, ...additions].map((each) => KINDS[each][0]).join(", ")}`,
  );
  return [
    `${counted(kinds.length, "draft")} to write: ${shares.join(", ")}.`,
    ...(isDryRun ? tasks : []),
    ...(left > 0 ? [`The suite lacks ${left} more, which another run or a higher --count would draft.`] : []),
    `Cost: ${counted(cost.questions, "request")} to ${writer}, each repeated if its answer is unusable, and up to ${counted(cost.trials, "trial")} of the agent, in about ${whole(cost.tokens)} tokens. ${money}`,
    ...(limits.length > 0 ? [`It stops at the config's budget: ${limits.join(", ")}.`] : []),
    isDryRun
      ? "This was a dry run: no model was asked, and nothing was written."
      : "None of the agent's tools will run.",
  ].join("\n");
}

export function draftingText({ outcomes, agreed, undecided, spent, stopped, notes }: Drafting): string {
  const sections = Object.entries(HEADINGS).flatMap(([verdict, heading]) => {
    const lines = outcomes
      .filter((each) => each.verdict === verdict)
      .map(
        ({ id, kind, reason }) =>
          `  ${id} (${KINDS[kind][0]})${reason ? `: ${excerpt(oneLine(reason), 400)}` : ""}`,
      );
    return lines.length > 0 ? ["", `${heading}:`, ...lines] : [];
  });
  const drafts = outcomes.filter(({ kind }) => kind !== "refusal");
  const count = (verdict: DraftOutcome["verdict"]) =>
    drafts.filter((each) => each.verdict === verdict).length;
  const unreached = count("unreached") > 0 ? `, ${count("unreached")} not reached` : "";
  const used = [
    counted(spent.questions, "question"),
    counted(spent.trials, "trial"),
    spent.tokens > 0 && counted(spent.tokens, "token"),
    spent.dollars > 0 && dollars(spent.dollars),
  ];
  const shown = (path: string) => relative(process.cwd(), path);
  const closing = [
    `Of ${counted(drafts.length, "draft")}: ${count("agreed")} agreed, ${count("undecided")} set apart, ${count("dropped")} dropped${unreached}. Used: ${used.filter(Boolean).join(", ")}.`,
    stopped?.byBudget && `${stopped.reason} Run it again to go on.`,
    ...notes,
    agreed &&
      `Added the agreed tasks to ${shown(agreed.path)}. A model wrote them, so read them, then run: passgate check`,
    agreed?.inSuite === false && "The config's `tasks` globs do not match that file. Add it to them.",
    undecided &&
      `Set the disagreements apart in ${shown(undecided.path)}. In each, either the draft or the agent is wrong: move it to a task file, or delete it.`,
  ];
  return [...sections, "", ...closing.filter(Boolean)].join("\n");
}
