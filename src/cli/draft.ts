import type { Command } from "commander";
import { RunStopped } from "../core/domain/errors.ts";
import { inert } from "../core/report/plain-text.ts";
import type { DraftOptions } from "../engine/commands/draft.ts";
import { draftingText, planText } from "./draft-text.ts";
import { positiveInteger, type WorkingTreeOptions, withExamples, withWorkingTree } from "./options.ts";
import { print, secrets } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & Omit<DraftOptions, "onPlan">;

const DEFAULT_COUNT = 20;

export function registerDraft(program: Command): void {
  const command = program
    .command("draft")
    .description("have a model write tasks for what the suite does not cover, and try each on the agent");
  withWorkingTree(command)
    .option("--count <n>", "the most drafts to write", positiveInteger, DEFAULT_COUNT)
    .option("--model <name>", "the model that writes them (default: the judge's, or else the agent's)")
    .option("--file <file>", "the task file to append to (default: drafted.yml among the tasks)")
    .option("--dry-run", "say what would be drafted and what it would cost, and stop");
  withExamples(command, [
    "passgate draft --dry-run",
    "passgate draft",
    "passgate draft --count 40 --file evals/more.yml",
  ]).action(runDraft);
}

async function runDraft(options: Options): Promise<void> {
  const { draft } = await import("../engine/commands/draft.ts");
  const show = (text: string) => print(inert(secrets.redact(text)));
  const drafting = await withRequest(options, (request) =>
    draft(request, {
      ...options,
      onPlan: (plan) => show(planText(plan, !!options.dryRun)),
    }),
  );
  if (!drafting) return;
  show(draftingText(drafting));
  const { stopped, agreed, undecided } = drafting;
  if (stopped && !stopped.byBudget) throw new RunStopped(stopped.reason);
  if (!agreed && !undecided) throw new RunStopped("No draft was usable, so nothing was written.");
}
