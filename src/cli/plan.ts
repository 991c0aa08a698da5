import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { Result } from "../core/domain/result.ts";
import { counted } from "../core/domain/text.ts";
import { DROPS, forecast, type MetricForecast } from "../core/gate/forecast.ts";
import { type Cost, costOf, costOfTrial, trialsWithin } from "../core/gate/forecast-cost.ts";
import { METRIC_NAMES } from "../core/gate/phrases.ts";
import { type Block, note, numeric, paragraph, sentences, table } from "../core/report/document.ts";
import { capitalized, dollars, NONE, percent, whole } from "../core/report/figures.ts";
import { terminalBlocks } from "../core/report/terminal-layout.ts";
import { type Inspection, inspectSuite } from "../engine/run/inspect.ts";
import { planOf } from "../engine/run/suite-of.ts";
import { DEFAULT_OUT, RESULT_FILE, readResult } from "../engine/store/results.ts";
import { type WorkingTreeOptions, withExamples, withWorkingTree } from "./options.ts";
import { print, printJson, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & { json?: boolean };
type Outlook = ReturnType<typeof outlookOf>;

export function registerPlan(program: Command): void {
  const command = program
    .command("plan")
    .description("what a comparison would cost and what it would catch, with no model call")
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
      const outlook = outlookOf(suite, earlier);
      if (options.json) printJson(outlook);
      else print(terminalBlocks(blocksOf(outlook), terminalOptions()));
    },
  );
}

function outlookOf(suite: Inspection, found: { from: string; result: Result } | undefined) {
  const { config, tasks } = suite;
  const ids = new Set(tasks.map(({ id }) => id));
  const earlier = found?.result.tasks.some(({ id, head }) => ids.has(id) && head?.trials) ? found : undefined;
  const { trials, metrics } = forecast(planOf(suite, ["base", "head"], true), earlier?.result.tasks);
  const operations = earlier?.result.operations.head ?? undefined;
  const each = costOfTrial(suite, operations);
  const allowed = trialsWithin(config.budget, each);
  const warnings = [
    found && !earlier && `${found.from} measured none of this suite's tasks, so it was not used.`,
    allowed < trials.firstRound &&
      `The budget allows about ${counted(allowed, "trial")}, less than the first round, so every run would be inconclusive.`,
    allowed >= trials.firstRound &&
      allowed < 2 * trials.expected &&
      `The budget allows about ${counted(allowed, "trial")}. Confirming a regression often takes twice the expected number, so such a run may end inconclusive.`,
    ...suite.warnings,
  ];
  return {
    version: 1,
    tasks: tasks.length,
    trials: config.trials,
    earlier: earlier?.from ?? null,
    tokensMeasured: !!operations?.tokens,
    cost: {
      firstRound: costOf(trials.firstRound, each),
      expected: costOf(trials.expected, each),
      worst: costOf(trials.worst, each),
      budget: allowed < trials.worst ? costOf(allowed, each) : null,
    },
    metrics,
    warnings: warnings.filter((warning) => typeof warning === "string"),
  };
}

function blocksOf(outlook: Outlook): Block[] {
  const { cost, metrics } = outlook;
  return [
    paragraph(
      `${counted(outlook.tasks, "task")}, probes included, at ${counted(outlook.trials, "trial")} a side in each round.`,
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

function costSource({ cost: { expected }, tokensMeasured, earlier }: Outlook): string {
  if (expected.tokens === null) return "Tokens are not known until the suite has run once.";
  const tokens = tokensMeasured
    ? `Tokens are as measured in ${earlier}.`
    : "Tokens are a rough guess from the length of the prompts and tools.";
  const price = expected.dollars === null ? " Add the model under `prices` to see dollars." : "";
  return `${tokens}${price} A judge's and a simulated user's calls come on top.`;
}

function rateSource({ metrics, earlier }: Outlook): string {
  const broken = "A broken task falls from 95% to 5%. Chances are simulated, without a budget.";
  if (earlier === null)
    return `Pass rates are assumed; \`passgate run\` measures them for the next plan. ${broken}`;
  const assumed = metrics.some(({ known, tasks }) => known < tasks)
    ? ", and assumed for the tasks that it lacks"
    : "";
  return `Pass rates are from ${earlier}${assumed}. ${broken}`;
}
