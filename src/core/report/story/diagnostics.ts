import { unique } from "../../domain/collections.ts";
import type { Diagnostics } from "../../domain/diagnostics.ts";
import { RECOVERY_OUTCOMES } from "../../domain/grade.ts";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import {
  type Block,
  code,
  type Line,
  leftOut,
  numeric,
  type Section,
  type Style,
  table,
} from "../document.ts";
import { magnitude, NONE, percent, whole } from "../figures.ts";
import { arrow, present, sideColumns } from "./sides.ts";

type Sides = Result["diagnostics"];

const MOST_TOOLS = 30;

const MEASURES: [string, (side: Diagnostics) => string][] = [
  ["Task success, whichever calls were made", (side) => percent(side.taskSuccess)],
  ["Call recall: expected calls that were made correctly", (side) => percent(side.callAccuracy)],
  ["Call precision: calls that were right", (side) => percent(side.callPrecision ?? null)],
  ["Trials with the right sequence of calls", (side) => percent(side.rightSequence ?? null)],
  ["Tool choice: precision", (side) => percent(side.selection.precision)],
  ["Tool choice: recall", (side) => percent(side.selection.recall)],
  ["Schema adherence on the first attempt", (side) => percent(side.schema.firstTry)],
  ["Self-correction on the next attempt", (side) => percent(side.schema.selfCorrected)],
  ["Expected claims found in answers", (side) => percent(side.claimsMet)],
  ["Steps per trial", (side) => side.steps?.toFixed(1) ?? NONE],
];

const RECOVERIES: Record<(typeof RECOVERY_OUTCOMES)[number], string> = {
  recovered: "Recovered",
  stopped: "Stopped and said so",
  looped: "Looped",
  "wrote-twice": "Wrote twice",
  "claimed-success": "Claimed success",
  failed: "Failed in another way",
  "not-reached": "Never reached the fault",
};

export function diagnosticsSection({ diagnostics }: Result, style: Style): Section {
  const title = "Calibration and diagnostics";
  const sides = present(diagnostics);
  if (sides.every((side) => side.trials === 0)) return { title, blocks: [] };
  const bySide = (heading: string, rows: Line[][]): Block[] => [
    ...table([heading, ...sideColumns(diagnostics)], rows.slice(0, style.rows)),
    ...leftOut(rows.length, style.rows),
  ];
  const counts = (countsOf: (side: Diagnostics) => [string, number][], label: (name: string) => Line) => {
    const maps = sides.map((side) => new Map(countsOf(side)));
    const names = unique(maps.toReversed().flatMap((map) => [...map.keys()]));
    return names.map((name) => [label(name), ...maps.map((map) => whole(map.get(name) ?? 0))]);
  };
  const measures = MEASURES.map(([name, show]) => [name, ...sides.map(show)]);
  const recoveries = RECOVERY_OUTCOMES.filter((it) => sides.some((side) => side.recovery[it])).map((it) => [
    RECOVERIES[it],
    ...sides.map((side) => whole(side.recovery[it] ?? 0)),
  ]);
  return {
    title,
    blocks: [
      ...calibrationTable(diagnostics),
      ...bySide(
        "Measure",
        measures.filter(([, ...cells]) => cells.some((it) => it !== NONE)),
      ),
      ...toolTable(diagnostics, style),
      ...bySide("After an injected fault", recoveries),
      ...bySide(
        "Policy violated",
        counts((side) => side.violations.map((it) => [it.policy, it.count]), code),
      ),
      ...bySide(
        "Further mistakes in a trial",
        counts((side) => side.secondary.map((it) => [it.category, it.count]), code),
      ),
      ...bySide("Pass rate by paraphrase", paraphraseRows(sides)),
    ],
  };
}

function calibrationTable(diagnostics: Sides): Block[] {
  const row = (title: string, should: "shouldAct" | "shouldDecline") => [
    title,
    arrow(diagnostics, (side) => whole(side.calibration[should].acted)),
    arrow(diagnostics, (side) => whole(side.calibration[should].declined)),
  ];
  return table(
    [diagnostics.base ? "Trials, base → head" : "Trials", numeric("Acted"), numeric("Declined")],
    [row("Should act", "shouldAct"), row("Should decline", "shouldDecline")],
  );
}

function toolTable(diagnostics: Sides, style: Style): Block[] {
  const names = unique(
    present(diagnostics)
      .toReversed()
      .flatMap(({ tools = [] }) => tools.map(({ tool }) => tool)),
  );
  const rows = names.slice(0, Math.min(style.rows, MOST_TOOLS)).map((name): Line[] => {
    const rowOf = (side: Diagnostics | null) => side?.tools?.find(({ tool }) => tool === name);
    const others = rowOf(diagnostics.head)?.inItsPlace.slice(0, 3) ?? [];
    return [
      code(name),
      arrow(diagnostics, (side) => whole(rowOf(side)?.calls ?? 0)),
      arrow(diagnostics, (side) => whole(rowOf(side)?.wrong ?? 0)),
      others.flatMap(({ tool, count }, index) => [
        index > 0 ? ", " : "",
        code(tool),
        ` (${counted(count, "trial")})`,
      ]),
    ];
  });
  const inItsPlace = diagnostics.base ? "The head called in its place" : "Called in its place";
  return [
    ...table(
      [diagnostics.base ? "Tool, base → head" : "Tool", numeric("Calls"), numeric("Wrong calls"), inItsPlace],
      rows,
    ),
    ...leftOut(names.length, rows.length),
  ];
}

function paraphraseRows(sides: Diagnostics[]): Line[][] {
  const maps = sides.map((side) => new Map(side.paraphrases.map((it) => [it.task, it])));
  const widestFirst = sides.flatMap((side) => side.paraphrases).sort((a, b) => b.spread - a.spread);
  return unique(widestFirst.map((it) => it.task)).map((task) => [
    code(task),
    ...maps.map((map) => {
      const found = map.get(task);
      return found
        ? `${found.rates.map(percent).join(", ")} (${magnitude(found.spread * 100)} points apart)`
        : NONE;
    }),
  ]);
}
