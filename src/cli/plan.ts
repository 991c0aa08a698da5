import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { counted } from "../core/domain/text.ts";
import type { Cost } from "../core/forecast/cost.ts";
import { DROPS, type MetricForecast } from "../core/forecast/forecast.ts";
import { type Outlook, outlookOf } from "../core/forecast/outlook.ts";
import { METRIC_NAMES } from "../core/gate/phrases.ts";
import { planOf } from "../core/gate/plan.ts";
import { type Block, note, numeric, paragraph, sentences, table } from "../core/report/document.ts";
import { capitalized, dollars, NONE, percent, whole } from "../core/report/figures.ts";
import { terminalBlocks } from "../core/report/terminal-layout.ts";
import { inspectSuite } from "../engine/commands/inspect.ts";
import { DEFAULT_OUT, RESULT_FILE, readResult } from "../engine/store/results.ts";
import { type WorkingTreeOptions, withExamples, withWorkingTree } from "./options.ts";
import { print, printJson, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & { json?: boolean };

export function registerPlan(program: Command): void {
  const command = program
    .command("plan")
    .description(
      "estimate what a comparison would cost and which regressions it would catch, with no model call",
    )
    .argument(
      "[results]",
      `an earlier result, for rates and costs (default: ${DEFAULT_OUT}, if it is there)`,
    );
  withWorkingTree(command).option("--json", "print the figures as JSON");
  withExamples(command, ["passgate plan", "passgate plan downloaded-results --json"]).action(
    async (named: string | undefined, options: Options) => {
      const from = named ?? (existsSync(join(DEFAULT_OUT, RESULT_FILE)) ? DEFAULT_OUT : undefined);
      const earlier = from === undefined ? undefined : { from, result: readResult(from) };
      const suite = await withRequest(options, (request) => inspectSuite(options.config, request));
      const outlook = outlookOf(planOf(suite, ["base", "head"], true), suite, earlier);
      if (options.json) printJson(outlook);
      else print(terminalBlocks(blocksOf(outlook), terminalOptions()));
    },
  );
}

function blocksOf(outlook: Outlook): Block[] {
  const { cost, metrics } = outlook;
  return [
    paragraph(
      `${counted(outlook.tasks, "task")}, probes included, at ${counted(outlook.trials, "trial")} per side in each round.`,
    ),
    ...table(
      ["Both sides together", ...["Trials", "Tokens", "Cost", "Minutes"].map(numeric)],
      [
        costRow("First round", cost.firstRound),
        costRow("Expected, agent unchanged", cost.expected),
        costRow("Worst case", cost.worst),
        ...(cost.budget ? [costRow("Allowed by the budget", cost.budget)] : []),
      ],
    ),
    note(costSource(outlook)),
    ...table(
      [
        "Chance of catching",
        "Mode",
        ...["Tasks", "Pass rate", ...DROPS.map((drop) => `${drop * 100}-point drop`), "One broken task"].map(
          numeric,
        ),
      ],
      metrics.map(metricRow),
    ),
    note(rateSource(outlook)),
    ...sentences("alert", outlook.warnings, 20),
  ];
}

function costRow(name: string, cost: Cost): string[] {
  return [
    name,
    whole(cost.trials),
    whole(cost.tokens),
    dollars(cost.dollars),
    whole(cost.minutes && Math.ceil(cost.minutes)),
  ];
}

function metricRow({
  metric,
  mode,
  tolerance,
  tasks,
  passRate,
  drops,
  brokenTask,
}: MetricForecast): string[] {
  // A simulation cannot show that something always or never happens.
  const chance = (share: number | null) =>
    share === null ? NONE : share > 0.99 ? ">99%" : share < 0.01 ? "<1%" : percent(share);
  const policy = tolerance > 0 ? `${mode} above ${Number((tolerance * 100).toFixed(1))}` : mode;
  return [
    capitalized(METRIC_NAMES[metric]),
    policy,
    whole(tasks),
    percent(passRate),
    ...drops.map((each) => chance(each.chance)),
    chance(brokenTask),
  ];
}

function costSource({ cost: { expected }, tokensMeasured, earlier, judgeTokens }: Outlook): string {
  const share =
    judgeTokens && expected.tokens
      ? ` (${percent(judgeTokens / expected.tokens)} of the expected total)`
      : "";
  const judge = judgeTokens
    ? ` The judge takes about ${whole(judgeTokens)} tokens${share} if no two replies are the same.`
    : "";
  if (expected.tokens === null)
    return `The agent's tokens are not known until the suite has run once.${judge}`;
  const tokens = tokensMeasured
    ? `Tokens are as measured in ${earlier}.`
    : "Tokens are a rough guess from the length of the prompts and tools.";
  const price = expected.dollars === null ? " Add the model under `prices` to see dollars." : "";
  return `${tokens}${price}${judge} Calls by a simulated user are not included.`;
}

function rateSource({ metrics, earlier }: Outlook): string {
  const broken =
    "A broken task is one whose pass rate drops from 95% to 5%. Chances are simulated, without a budget.";
  if (earlier === null)
    return `Pass rates are assumed; \`passgate run\` measures them for the next plan. ${broken}`;
  const assumed = metrics.some(({ known, tasks }) => known < tasks)
    ? ", and assumed for the tasks that it lacks"
    : "";
  return `Pass rates are from ${earlier}${assumed}. ${broken}`;
}
