import type { Tally } from "../../domain/assessment.ts";
import type { Result } from "../../domain/result.ts";
import type { TrialSummary } from "../../domain/trial.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { outcomeOf, outcomeWords } from "../moves.ts";
import { showsFailures } from "../story/metrics.ts";
import { byTask, failingTasks, keyOf, movedTasks, type TaskGroup } from "../story/movement.ts";
import { taskAnchor, trialAnchor } from "./anchors.ts";
import { short } from "./blocks.tsx";
import { findingChip, renderWithin } from "./evidence.tsx";
import { trialsByTask } from "./selection.ts";
import { Terms } from "./terms.tsx";
import { GLYPHS } from "./trials.tsx";

/** A browser lays out a few hundred rows at once quickly; it skips the batches that are out of sight. */
const BATCH = 100;
const MOST_GLYPHS = 40;

export interface Grid {
  html: string;
  tasks: number;
  omitted: number;
  terms?: Terms;
}

/** A row for each task that fits in `bytes`: those that moved, then those that fail, then the rest. */
export function renderGrid(
  result: Result,
  trials: TrialSummary[],
  anchors: Set<string>,
  bytes: number,
): Grid {
  const render = renderWithin(bytes);
  const trialsOf = trialsByTask(trials);
  const moved = new Map(byTask(movedTasks(result)).map((group) => [keyOf(group[0]), group]));
  const failing = new Map(byTask(failingTasks(result)).map((group) => [keyOf(group[0]), group]));
  const terms = new Terms(render);
  const groups = new Map(byTask(result.tasks).map((group) => [keyOf(group[0]), group]));
  const keys = new Set([...moved.keys(), ...failing.keys(), ...groups.keys(), ...trialsOf.keys()]);
  const sides = result.base ? (["base", "head"] as const) : (["head"] as const);
  const rows: string[] = [];
  for (const key of keys) {
    const group = groups.get(key) ?? [];
    const task = group.find((it) => !showsFailures(it.metric)) ?? group[0];
    const ofTask = trialsOf.get(key) ?? [];
    const id = task?.id ?? ofTask[0]?.task ?? "";
    const anchor = taskAnchor(id, task?.wording ?? ofTask[0]?.wording ?? "base");
    const isUnscored = ofTask.some((trial) => trial.passed === null);
    // A task can fail under one metric and pass under another, so each state names its metric.
    const kinds = [
      ...group.map(({ metric }) => metric),
      ...(moved.get(key) ?? []).map(({ metric }) => `${metric}:moved`),
      ...(failing.get(key) ?? []).map(({ metric }) => `${metric}:failing`),
      ...group.flatMap(({ metric, pattern }) => (pattern ? `${metric}:${pattern}` : [])),
      ...(isUnscored ? Object.keys(ofTask[0]?.outcomes ?? {}).map((metric) => `${metric}:unscored`) : []),
    ];
    const columns = sides.map((side) => ({
      side,
      ofSide: ofTask.filter((trial) => (trial.side === "base") === (side === "base")),
    }));
    const numbers = columns.flatMap(({ ofSide }) => ofSide.map((trial) => terms.numbersOf(trial)));
    const linked = anchors.has(anchor);
    const html = render(
      <div
        class="row"
        id={linked ? undefined : anchor}
        data-kinds={kinds.join(" ")}
        data-trials={numbers.join(" ")}
      >
        <div>
          <a class="id" href={`#${anchor}`}>
            {short(id, 200)}
          </a>{" "}
          {remarks(moved.get(key), task)}
        </div>
        {columns.map(({ side, ofSide }) => (
          <div class="cells" data-side={side}>
            {ofSide.length > 0 ? ofSide.map((trial) => cell(trial, anchors)) : counts(task?.[side])}
          </div>
        ))}
      </div>,
    );
    if (!html) break;
    rows.push(html);
  }
  // A search for a tool that no trial called finds nothing, instead of the texts that mention it.
  for (const { name } of [...(result.base?.tools ?? []), ...(result.head.tools ?? [])])
    terms.add("tool", name);
  const batches = Array.from({ length: Math.ceil(rows.length / BATCH) }, (_, index) =>
    rows.slice(index * BATCH, (index + 1) * BATCH).join(""),
  );
  const html = batches
    .map((batch, index) => `<div${index > 0 ? ' class="batch"' : ""}>${batch}</div>`)
    .join("");
  return { html, tasks: rows.length, omitted: keys.size - rows.length, terms };
}

function remarks(moved: TaskGroup | undefined, task: TaskGroup[0] | undefined) {
  if (!task) return null;
  const role = {
    kept: "",
    proposed: "head's version",
    edited: "base's version",
    deleted: "deleted",
    retired: "retired",
    quarantined: "in quarantine",
  };
  const words = [METRIC_NAMES[task.metric], role[task.role], task.pattern?.replace("-", " ")];
  return [
    moved && (moved[0].misses || moved[0].finding !== "within-noise") && findingChip(moved),
    <small>{words.filter(Boolean).join(" · ")}</small>,
  ];
}

/**
 * A trial whose trajectory is on the page links to it; any other is its own anchor. A row is one tab stop, and the
 * arrow keys move along it.
 */
function cell(trial: TrialSummary, anchors: Set<string>) {
  const anchor = trialAnchor(trial);
  const outcome = outcomeOf(trial);
  const title = `${short(trial.side, 40)} trial ${trial.trial}, ${short(outcomeWords(trial), 80)}`;
  return anchors.has(anchor) ? (
    <a class={outcome} href={`#${anchor}`} title={title} tabindex={-1}>
      {GLYPHS[outcome]}
    </a>
  ) : (
    <span class={outcome} id={anchor} title={title}>
      {GLYPHS[outcome]}
    </span>
  );
}

/** Without a trial log there are only counts. */
function counts(tally: Tally | null | undefined) {
  if (!tally) return null;
  const { passed, trials, unscored } = tally;
  const glyphs =
    GLYPHS.passed.repeat(Math.min(passed, MOST_GLYPHS)) +
    GLYPHS.failed.repeat(Math.min(trials - passed, MOST_GLYPHS));
  return `${passed}/${trials} ${trials <= MOST_GLYPHS ? glyphs : ""}${unscored > 0 ? ` and ${unscored} unscored` : ""}`;
}
