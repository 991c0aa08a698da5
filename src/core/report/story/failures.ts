import { groupBy, sum } from "../../domain/collections.ts";
import type { Diagnostics } from "../../domain/diagnostics.ts";
import { LEVELS, SOURCES } from "../../domain/grade.ts";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import {
  type Block,
  code,
  note,
  numeric,
  paragraph,
  type Section,
  type Style,
  strong,
  table,
} from "../document.ts";
import { capitalized, whole } from "../figures.ts";
import { ADVICE, GENERAL_ADVICE } from "./advice.ts";
import { arrow, present, sideColumns } from "./sides.ts";

type Kind = Partial<Pick<Diagnostics["failures"][number], "level" | "source" | "category">>;

export function failureCount(side: Diagnostics | null, { level, source, category }: Kind = {}): number {
  return sum(side?.failures ?? [], (it) =>
    (level ?? it.level) === it.level &&
    (source ?? it.source) === it.source &&
    (category ?? it.category) === it.category
      ? it.count
      : 0,
  );
}

/**
 * The increase in failures, scaled to the head's trial count, so that having fewer scored trials does not look
 * better.
 */
function growth({ base, head }: Result["diagnostics"], kind: Kind): number {
  const scale = base && head && base.trials > 0 ? head.trials / base.trials : 0;
  return failureCount(head, kind) - failureCount(base, kind) * scale;
}

export function failuresSection({ diagnostics }: Result, style: Style): Section {
  const sides = present(diagnostics);
  const title = `Failures by level and source${sides.length > 1 ? ", base → head" : ""}`;
  if (sides.every((side) => side.trials === 0)) return { title, blocks: [] };
  const all = sides.flatMap((side) => side.failures);
  const scope = `${arrow(diagnostics, (side) => whole(side.trials))} scored trials, not counting re-tests`;
  if (all.length === 0) return { title, blocks: [paragraph(`No failure in ${scope}.`)] };

  const counts = (kind: Kind) => arrow(diagnostics, (side) => whole(failureCount(side, kind)));
  const levels = LEVELS.map((level) => [
    capitalized(level),
    ...SOURCES.map((source) => counts({ level, source })),
    counts({ level }),
  ]);
  const total = [strong("All"), ...SOURCES.map((source) => counts({ source })), counts({})];
  const kinds = [...groupBy(all, (it) => `${it.level} ${it.source} ${it.category}`).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort((a, b) => growth(diagnostics, b) - growth(diagnostics, a));
  const categories = kinds
    .slice(0, style.rows)
    .map((kind) => [
      code(kind.category),
      kind.level,
      kind.source,
      ...sides.map((side) => whole(failureCount(side, kind))),
    ]);
  return {
    title,
    blocks: [
      ...shiftBlocks(diagnostics),
      ...adviceBlocks(diagnostics),
      ...table(["Level", ...[...SOURCES, "all"].map(capitalized).map(numeric)], [...levels, total]),
      ...table(["Category", "Level", "Source", ...sideColumns(diagnostics)], categories),
      note(
        `Each failed trial counts once, under the first thing that went wrong. The tables cover ${scope}.`,
      ),
    ],
  };
}

/** Fewer failures at one level are not progress if other levels gained at least half as many. */
function shiftBlocks(diagnostics: Result["diagnostics"]): Block[] {
  if (!diagnostics.base || !diagnostics.head) return [];
  const changes = LEVELS.map((level) => ({ level, by: growth(diagnostics, { level }) }));
  const fell = changes.filter(({ by }) => by <= -2);
  const rose = changes.filter(({ by }) => by >= 2);
  if (fell.length === 0 || sum(rose, ({ by }) => by) < sum(fell, ({ by }) => -by) / 2) return [];
  const named = (levels: typeof changes) =>
    levels
      .map(({ level }) => `${level} (${arrow(diagnostics, (side) => whole(failureCount(side, { level })))})`)
      .join(" and ");
  return [
    paragraph(
      strong("Failures moved between levels instead of going away:", "warn"),
      ` from ${named(fell)} to ${named(rose)}.`,
    ),
  ];
}

function adviceBlocks(diagnostics: Result["diagnostics"]): Block[] {
  const [most] = (diagnostics.head?.failures ?? [])
    .map(({ category }) => ({ category, by: growth(diagnostics, { category }) }))
    .sort((a, b) => b.by - a.by);
  if (!most || most.by < 1) return [];
  const { category } = most;
  const how = diagnostics.base
    ? ` failures increased the most (${arrow(diagnostics, (side) => whole(failureCount(side, { category })))}). `
    : ` is the most common (${counted(most.by, "trial")}). `;
  return [paragraph(code(category), how, ADVICE.get(category) ?? GENERAL_ADVICE)];
}
