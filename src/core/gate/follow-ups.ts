import { unique } from "../domain/collections.ts";
import { FEWEST_VARIED_PAIRS, taskRecheck } from "./copies.ts";
import { byId, type Entry, type Ledger, type Series, type Standing } from "./ledger.ts";
import type { Batch } from "./procedure.ts";
import {
  broke,
  brokeTasks,
  canBlock,
  droppedBroadly,
  isBlocked,
  isOpen,
  regressed,
  weighBreaks,
} from "./regression.ts";
import { fallOf, isSevere, MOST_PAIRS } from "./task-test.ts";

const PAIRS_PER_RETEST = 2;
const RETESTED_ONCE_SETTLED = 8;

/** Tasks that are followed up together. */
interface Group {
  series: Series[];
  standings: Standing[];
  advisory: boolean;
  /** More re-tests can only name more tasks. */
  isSettled(): boolean;
}

/** What follows the rounds: first all that can block, then each metric that only warns. */
export function* followUps(ledger: Ledger): Generator<Batch> {
  yield* followUp(ledger, {
    series: ledger.entries.flatMap(({ series }) => series).filter(({ guarded }) => guarded),
    standings: ledger.standings.filter(({ sequential }) => sequential),
    advisory: false,
    isSettled: () => isBlocked(ledger),
  });
  for (const standing of ledger.standings.filter(({ advisory }) => advisory)) {
    yield* followUp(ledger, {
      series: standing.all.series.filter(({ advisory }) => advisory),
      standings: [standing],
      advisory: true,
      isSettled: () => regressed(standing, standing.all) || isBlocked(ledger),
    });
  }
}

function* followUp(ledger: Ledger, group: Group): Generator<Batch> {
  const retests = retestsOf(group);
  while (group.series.length > 0) {
    const batch = retests() ?? variedRetests(group) ?? variedRound(ledger, group);
    if (!batch) return;
    yield { ...batch, round: null, advisory: group.advisory };
  }
}

type FollowUp = Omit<Batch, "round">;

/** More pairs of the tasks that fell and, where one broke, of those that rose and might offset it. */
function retestsOf({ series, standings, advisory, isSettled }: Group): () => FollowUp | undefined {
  const [falls, rises] = [shortlist(1), shortlist(-1)];
  return () => {
    const settled = isSettled();
    const withBreaks = standings.filter(({ all }) => all.series.some(broke));
    const offsetting = series.filter(({ standing }) => withBreaks.includes(standing));
    const capRises = settled && (advisory || !withBreaks.some(restsOnCounts));
    const entries = unique([...falls(series, settled), ...rises(offsetting, capRises)]);
    const pairsOf = (entry: Entry) => Math.min(PAIRS_PER_RETEST, MOST_PAIRS - entry.plainPairs);
    return entries.length > 0 ? { entries, pairsOf } : undefined;
  };
}

/** "More broke than were fixed" needs all the fixes counted. */
function restsOnCounts(standing: Standing): boolean {
  const scope = standing.unaccepted;
  return canBlock(standing) && weighBreaks(standing, scope) === "net" && !droppedBroadly(standing, scope);
}

/**
 * Picks the tasks to re-test. Where they can no longer change the verdict, the re-tests only serve to name them,
 * so the largest moves are chosen, once, and the rest are left open.
 */
function shortlist(direction: 1 | -1): (candidates: readonly Series[], settled: boolean) => Entry[] {
  const chosen = new Map<boolean, Entry[]>();
  const largestFirst = (a: Series, b: Series) =>
    direction * (fallOf(b.test) - fallOf(a.test)) ||
    Number(isSevere(b.test)) - Number(isSevere(a.test)) ||
    byId(a.entry.task, b.entry.task);
  return (candidates, settled) => {
    const open = candidates.filter((series) => isOpen(series, direction));
    const decisive = (series: Series) => !settled && !series.accepted;
    const others = open.filter((series) => !decisive(series));
    if (others.length > 0 && !chosen.has(settled)) {
      const ranked = unique(others.sort(largestFirst).map(({ entry }) => entry));
      chosen.set(settled, ranked.slice(0, RETESTED_ONCE_SETTLED));
    }
    return open
      .filter((series) => decisive(series) || chosen.get(settled)?.includes(series.entry))
      .map(({ entry }) => entry);
  };
}

/** Varied pairs of the tasks whose break rests on copies, and of those whose fix does and might offset a break. */
function variedRetests({ series, standings }: Group): FollowUp | undefined {
  const withBreaks = standings.filter(({ all }) => all.series.some(broke));
  const due = new Map<Entry, number>();
  for (const each of series) {
    if (taskRecheck(each) !== "unfinished" || !(broke(each) || withBreaks.includes(each.standing))) continue;
    const pairs = Math.max(PAIRS_PER_RETEST, FEWEST_VARIED_PAIRS - (each.varied?.pairs ?? 0));
    due.set(each.entry, Math.max(pairs, due.get(each.entry) ?? 0));
  }
  if (due.size === 0) return undefined;
  return { entries: [...due.keys()], pairsOf: (entry) => due.get(entry) ?? 0, varied: true };
}

/** A round of varied pairs, for a metric whose regression has nothing to rest on but a drop among copies. */
function variedRound({ plan }: Ledger, { series, standings }: Group): FollowUp | undefined {
  const standing = standings.find(
    (each) =>
      !each.accepted && each.unaccepted.recheck === "unfinished" && !brokeTasks(each, each.unaccepted),
  );
  if (!standing) return undefined;
  const entries = series.filter((each) => each.standing === standing).map(({ entry }) => entry);
  return { entries, pairsOf: () => plan.trials, varied: true, variedRoundOf: standing };
}
