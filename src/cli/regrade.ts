import { join } from "node:path";
import type { Command } from "commander";
import { groupBy } from "../core/domain/collections.ts";
import { counted, listed } from "../core/domain/text.ts";
import type { Trial } from "../core/domain/trial.ts";
import { paragraph, sentences, table } from "../core/report/document.ts";
import { terminalSection } from "../core/report/terminal-layout.ts";
import { type Regrading, regrade } from "../engine/commands/regrade.ts";
import { currentEnvironment } from "../engine/process/environment.ts";
import { type OutputOptions, withConfig, withExamples, withOutput } from "./options.ts";
import { finish, print, secrets, terminalOptions } from "./output.ts";

export const REGRADED = "regraded";

export function registerRegrade(program: Command): void {
  const command = program
    .command("regrade")
    .description("grade stored trajectories against the edited tasks, with no model call")
    .argument("<dir>", "a results folder");
  withOutput(withConfig(command), `<dir>/${REGRADED}`);
  withExamples(command, ["passgate regrade passgate-results"]).action(
    async (dir: string, options: OutputOptions & { config: string }) => {
      const out = options.out ?? join(dir, REGRADED);
      secrets.addCredentialsIn(currentEnvironment());
      const regrading = await regrade(dir, options.config, out, secrets);
      const limits = regrading.notRedone.map(
        ({ why, tasks }) => `Not redone for ${listed(tasks, 10)}: ${why}`,
      );
      const { result } = regrading;
      await finish({ ...result, warnings: [...limits, ...result.warnings] }, { ...options, out });
      if (!options.json) print(`\n${whatChanged(regrading, limits)}`);
    },
  );
}

function gradeOf({ failure, violations }: Trial): string {
  return `${failure?.category ?? "passed"}${violations.length > 0 ? ", violation" : ""}`;
}

function whatChanged({ before, result, changes }: Regrading, limits: string[]): string {
  const rows = changes.map((change) => [
    change.before.task,
    change.before.side,
    `${gradeOf(change.before)} → ${gradeOf(change.after)}`,
  ]);
  const grouped = [...groupBy(rows, (row) => row.join("\n"))].sort(([a], [b]) => a.localeCompare(b));
  const verdict =
    before.verdict === result.verdict
      ? `The verdict is still ${result.verdict}.`
      : `The verdict was ${before.verdict}, and is now ${result.verdict}.`;
  const blocks = [
    paragraph(`${counted(changes.length, "trial")} changed grade. ${verdict}`),
    ...table(
      ["Task", "Side", "Grade", "Trials"],
      grouped.map(([, same]) => [...(same[0] ?? []), String(same.length)]),
    ),
    ...sentences("alert", limits, 10),
  ];
  return terminalSection({ title: "What regrading changed", blocks }, terminalOptions());
}
