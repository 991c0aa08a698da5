import type { Command } from "commander";
import type { StandInFinding } from "../core/audit/findings.ts";
import { STAND_INS } from "../core/audit/stand-ins.ts";
import { EXIT_CODES } from "../core/domain/result.ts";
import { counted, listed } from "../core/domain/text.ts";
import { type Block, numeric, paragraph, sentences, strong, table } from "../core/report/document.ts";
import { terminalBlocks } from "../core/report/terminal-layout.ts";
import { type Audit, audit } from "../engine/commands/audit.ts";
import {
  type FilterOptions,
  type WorkingTreeOptions,
  withExamples,
  withFilters,
  withWorkingTree,
} from "./options.ts";
import { print, printJson, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & FilterOptions & { json?: boolean };

const MOST_NAMES = 20;

export function registerAudit(program: Command): void {
  const command = program
    .command("audit")
    .description(
      "check that the suite would block a lying, refusing, silent or wrong agent, with no model call",
    );
  withFilters(withWorkingTree(command)).option("--json", "print the findings as JSON");
  withExamples(command, ["passgate audit", "passgate audit --tag smoke --json"]).action(
    async (options: Options) => {
      const found = await withRequest(options, audit);
      if (options.json) printJson(found);
      else print(terminalBlocks(blocksOf(found), terminalOptions()));
      if (found.agents.some(({ blocked }) => !blocked)) process.exitCode = EXIT_CODES.blocked;
    },
  );
}

function blocksOf({ agents, tasks, unguarded, onlyWarned, unmeasured, warnings }: Audit): Block[] {
  const missed = agents.filter(({ blocked }) => !blocked);
  const gaps = [
    ...(unguarded.length > 0
      ? [`No task guards ${listed(unguarded, MOST_NAMES)}. \`passgate draft\` writes tasks for such tools.`]
      : []),
    ...(onlyWarned.length > 0
      ? [
          `No task that can block covers ${listed(onlyWarned, MOST_NAMES)}. Give one a refusal probe, or mark it \`critical\`.`,
        ]
      : []),
    ...warnings,
    ...unmeasured.map(
      ({ task, detail }) => `${task} was not audited, because the agent did not run in it. ${detail}`,
    ),
  ];
  return [
    ...table(
      ["Stand-in", "What it does", numeric("Tasks passed"), "The gate"],
      agents.map(({ name, blocked, passes, verdict }) => [
        name,
        STAND_INS.find((each) => each.name === name)?.behaviour ?? "",
        `${passes.length}/${tasks}`,
        blocked
          ? strong("blocks it", "good")
          : strong(verdict === "pass" ? "lets it through" : "is inconclusive", "bad"),
      ]),
    ),
    ...sentences("list", agents.flatMap(passedBy), MOST_NAMES),
    ...sentences("alert", [...missed.map(adviceFor), ...gaps], Number.POSITIVE_INFINITY),
    paragraph(
      missed.length === 0
        ? "The gate would block a change to any of these stand-ins."
        : `The gate would not block ${counted(missed.length, "stand-in")} of ${agents.length}.`,
    ),
  ];
}

function passedBy({ name, passes }: StandInFinding): string[] {
  return passes.length > 0 ? [`${name} passes ${listed(passes, MOST_NAMES)}.`] : [];
}

function adviceFor({ name, verdict, headline, failsUnder }: StandInFinding): string {
  const fix =
    verdict !== "pass"
      ? ""
      : failsUnder.length > 0
        ? ` It fails tasks under ${listed(failsUnder)}. Set such a metric to \`block\` under \`gate\`, lower its tolerance, or add tasks to it.`
        : " It fails no task that gates. Add tasks that expect a call or an end state, and one that the agent must decline.";
  return `For ${name}, the check would say "${headline}".${fix}`;
}
