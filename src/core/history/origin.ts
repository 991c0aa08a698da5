// Finds the run with which a fall began, and what changed at that time.
import { groupBy, sum, unique } from "../domain/collections.ts";
import type { HistoryRecord, Origin } from "../domain/history.ts";
import { sameJson } from "../domain/json.ts";
import { mean } from "../stats/rates.ts";
import type { Counts } from "../stats/stratified-test.ts";
import { type History, rateOf } from "./series.ts";
import { countsOf, type WatchedTask } from "./watch.ts";

/** A start whose log-likelihood is within this of the best one's cannot be ruled out. */
const PLAUSIBLE = 2;
/** One chance failure before a step fits a decline about as well, so a decline has to fit better by this much. */
const DECLINE_PENALTY = 1;
/** How far back the start is looked for. */
const MOST_RUNS = 200;
const OTHER_FILES = "files";

/** How far a run's tasks were below their references. */
interface Shortfall {
  run: Run;
  drop: number;
  variance: number;
}

export type Run = Pick<
  HistoryRecord,
  "date" | "commit" | "dirty" | "model" | "answeredBy" | "setup" | "files"
>;

/** `tasks` are those that fell in `latest`, the run that is not in the history yet. */
export function originOf(
  history: History,
  latest: Run,
  tasks: readonly WatchedTask[],
  tolerance: number,
): Origin {
  const shortfalls = shortfallsOf(history, latest, tasks, tolerance);
  const runs = shortfalls.map(({ run }) => run);
  const fits = runs.slice(1).map((_, index) => fitFrom(shortfalls.slice(index + 1)));
  // Of the starts that fit about as well, one on which another model began to answer is the likeliest.
  const weighed = fits.map((fit, index) => {
    const [before = latest, first = latest] = runs.slice(index);
    return answeringChange(before, first) ? fit + PLAUSIBLE : fit;
  });
  const start = Math.max(0, weighed.indexOf(Math.max(...weighed)));
  const best = Math.max(...fits);
  const firstPlausible = fits.findIndex((fit) => fit >= best - PLAUSIBLE);
  // Each list starts with the last run before the fall.
  const [likely, possible] = [runs.slice(start), runs.slice(Math.max(0, firstPlausible))];
  const [before = latest, first = latest] = likely;
  const [earliest = latest] = possible;

  // A busy repository changes some file every day, which says less than another model answering on that very day.
  const isNewModel =
    answeringChange(before, first) &&
    changedInRepository([before, first]).every((part) => part === OTHER_FILES);
  const isErosion = changedInRepository(likely).length > 0 && !isNewModel;
  const suspects = changedInRepository(possible);
  const commits = earliest.commit &&
    latest.commit && { from: earliest.commit, to: latest.commit, dirty: latest.dirty };
  const answeredBy = answeringChange(before, latest) ?? answeringChange(earliest, latest);
  return {
    kind: isErosion ? "erosion" : "drift",
    // Erosion cannot have begun before a commit.
    since: ((isErosion && likely.find(({ files }) => files !== before.files)) || first).date,
    changed: isErosion ? suspects : changedParts(before, first).filter((part) => part !== OTHER_FILES),
    ...(answeredBy && { answeredBy }),
    ...(suspects.length > 0 && commits && { commits }),
  };
}

function shortfallsOf(
  history: History,
  latest: Run,
  tasks: readonly WatchedTask[],
  tolerance: number,
): Shortfall[] {
  const shortfall = (run: Run, seen: readonly { task: WatchedTask; counts: Counts }[]): Shortfall => {
    const noise = sum(seen, ({ task: { reference }, counts }) => {
      // Halfway between the two, so that neither a perfect reference nor a total failure looks certain.
      const rate = (rateOf(reference) + (counts.passed + 0.5) / (counts.trials + 1)) / 2;
      return (rate * (1 - rate)) / counts.trials;
    });
    const drop = mean(seen, ({ task, counts }) => rateOf(task.reference) - rateOf(counts)) ?? 0;
    return { run, drop, variance: noise / seen.length ** 2 + (tolerance / 3) ** 2 };
  };
  const earlier = groupBy(
    tasks.flatMap((task) => history.currentRunsOf(task).map((counts) => ({ task, counts }))),
    ({ counts }) => counts.date,
  );
  const now = tasks.map((task) => ({ task, counts: countsOf(task.plain, task.metric) }));
  return [
    ...history.conclusive.slice(-MOST_RUNS).flatMap((run) => {
      const seen = earlier.get(run.date);
      return seen ? shortfall(run, seen) : [];
    }),
    shortfall(
      latest,
      now.filter(({ counts }) => counts.trials > 0),
    ),
  ];
}

/** The gain in log-likelihood if a fall began with the first of these runs: all at once, or little by little. */
function fitFrom(shortfalls: readonly Shortfall[]): number {
  const gain = (shape: (index: number) => number) => {
    const weighted = shortfalls.map(({ drop, variance }, index) => ({ drop, variance, depth: shape(index) }));
    const signal = sum(weighted, ({ drop, variance, depth }) => (depth * drop) / variance);
    return Math.max(0, signal) ** 2 / (2 * sum(weighted, ({ variance, depth }) => depth ** 2 / variance));
  };
  return Math.max(
    gain(() => 1),
    gain((index) => index + 1) - DECLINE_PENALTY,
  );
}

/** The parts of the setup that differ between two runs, whatever changed them. */
export function changedParts(before: Run, after: Run): string[] {
  const parts = Object.keys({ ...before.setup, ...after.setup });
  const changed = parts.filter((part) => before.setup[part] !== after.setup[part]);
  return changed.length === 0 && before.files !== after.files ? [OTHER_FILES] : changed;
}

/** What the repository changed from one of these runs to the next. */
function changedInRepository(runs: readonly Run[]): string[] {
  const changed = runs.flatMap((run, index) => {
    const before = runs[index - 1];
    return before && before.files !== run.files ? changedParts(before, run) : [];
  });
  return unique(changed);
}

export function answeringChange(before: Run, after: Run): Origin["answeredBy"] {
  const isKnown = before.answeredBy.length > 0 && after.answeredBy.length > 0;
  if (!isKnown || sameJson(before.answeredBy, after.answeredBy)) return undefined;
  return { before: before.answeredBy, after: after.answeredBy };
}
