import type { Operations, Rise } from "../../domain/assessment.ts";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { RISES } from "../../gate/policy.ts";
import { type Block, note, paragraph, type Section, strong, table } from "../document.ts";
import { dollars, duration, NONE, percent, whole, withInterval } from "../figures.ts";
import { arrow, present, sideColumns } from "./sides.ts";

const MEASURES: [string, (side: Operations) => string][] = [
  ["Trials, in all", (side) => whole(side.trials)],
  ["Unscored trials", (side) => whole(side.unscored)],
  ["Tokens, in all", (side) => whole(side.tokens)],
  ["Tokens per successful task", (side) => whole(side.tokensPerSuccess)],
  ["Cost, in all", (side) => dollars(side.dollars)],
  ["Cost per successful task", (side) => dollars(side.dollarsPerSuccess)],
  ["Latency, p50", (side) => duration(side.p50Ms)],
  ["Latency, p95", (side) => duration(side.p95Ms)],
  ["Harness failures", (side) => percent(side.harnessFailures)],
  ["Tool failures", (side) => percent(side.toolFailures)],
  ["Provider failures", (side) => percent(side.providerFailures)],
  ["Retried requests", (side) => whole(side.retries)],
];

export function operationsSection(result: Result): Section {
  const { operations, command } = result;
  const title = "Cost and latency";
  const sides = present(operations);
  // Outcomes made elsewhere carry no cost, time or source of failure.
  if (command === "analyze" || sides.every((side) => side.trials === 0)) return { title, blocks: [] };
  const rows = MEASURES.map(([name, show]) => [name, ...sides.map(show)]).filter(([, ...cells]) =>
    cells.some((it) => it !== NONE),
  );
  return {
    title,
    open: RISES.some((kind) => operations[kind]?.exceeded),
    blocks: [
      ...table(["Measure", ...sideColumns(operations)], rows),
      note(
        "The totals include re-tests, which go to the tasks that changed. The figures per successful task, the latencies and the shares leave them out.",
      ),
      ...RISES.flatMap((kind) => riseBlocks(operations[kind])),
      ...blameCostNote(result),
    ],
  };
}

/** The same in one line. */
export function operationsNote(result: Result): Block[] {
  const { operations, command } = result;
  const sides = present(operations);
  if (command === "analyze" || sides.every((side) => side.trials === 0)) return [];
  const parts = [
    `Trials ${arrow(operations, (side) => whole(side.trials))}`,
    sides.some((side) => side.tokens !== null) && `tokens ${arrow(operations, (side) => whole(side.tokens))}`,
    sides.some((side) => side.dollars !== null) &&
      `cost ${arrow(operations, (side) => dollars(side.dollars))}`,
    `median latency ${arrow(operations, (side) => duration(side.p50Ms))}`,
  ];
  return [note(`${parts.filter(Boolean).join(", ")}.`), ...blameCostNote(result)];
}

export function blameCostNote({ operations: { blame } }: Result): Block[] {
  if (!blame) return [];
  const used = [
    blame.tokens !== null && `${whole(blame.tokens)} tokens`,
    blame.dollars !== null && dollars(blame.dollars),
  ];
  const cost = used.some(Boolean) ? ` (${used.filter(Boolean).join(", ")})` : "";
  return [note(`The search for the cause took ${counted(blame.trials, "more trial")}${cost}.`)];
}

function riseBlocks(figures: Rise | null | undefined): Block[] {
  if (!figures) return [];
  const { unit, rise, interval, mode, tolerance, exceeded } = figures;
  const name = { dollars: "Cost", tokens: "Tokens", ms: "Time", steps: "Steps" }[unit];
  const change = `${name} per trial in the first round, head against base: ${withInterval(rise, interval, "%")}`;
  const limit = `the tolerance of ${percent(tolerance)}`;
  if (mode === "off") return [paragraph(`${change}.`)];
  if (!exceeded)
    return [
      paragraph(
        `${change}. ${rise > tolerance ? "That is not significantly above" : "That is within"} ${limit}.`,
      ),
    ];
  return [paragraph(`${change}, `, strong(`above ${limit}`, mode === "block" ? "bad" : "warn"), ".")];
}
