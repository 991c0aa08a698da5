// Searches a change for the lines that caused a block.
import type { Blame, BlameEvidence } from "../domain/blame.ts";
import { unique } from "../domain/collections.ts";
import type { Block } from "./blocks.ts";
import { narrow } from "./narrow.ts";
import type { Target } from "./targets.ts";
import { type Confirmation, SearchStopped, STRICT_ODDS, Tester, type TrialSource } from "./tester.ts";
import { editsOf, rangesOf } from "./undo.ts";
import type { Unit } from "./units.ts";

export const SEARCH_LIMITS = { trials: 200, minutes: 10 };

/** The first attempt assumes a single cause. Each later one asks for more evidence than the one before. */
const ATTEMPTS = 3;

const WHY = {
  noUnits: "No watched file changed, apart from tasks and labels.",
  elsewhere:
    "Undoing every changed line in the watched files did not help, so the cause may be in a file that `watch` leaves out.",
  notReproduced: "The regression did not come back when the head was run again.",
  unloadable: "The variants that might have shown the cause did not build, load or work.",
  unconfirmed: "No set of lines held up in fresh trials.",
};

interface Found extends Confirmation {
  units: readonly Unit[];
}

interface NotFound {
  why: string;
  ruledOut: readonly Unit[];
}

/** Targets with the same cause, or with the same reason why none was found. */
type Group = { targets: Target[] } & (Found | NotFound);

export interface Searched {
  blame: Blame[];
  evidence: BlameEvidence[];
  /** The units of all causes, in the change's order. */
  fix: Unit[];
}

export async function searchCauses(
  units: readonly Unit[],
  targets: readonly Target[],
  source: TrialSource,
): Promise<Searched> {
  const testers = new Map(targets.map((target) => [target, new Tester(target, units, source)]));
  const groups: Group[] = [];
  const giveUp = (target: Target, tester: Tester, why: string) => {
    const { ruledOut } = tester;
    const same = groups.find((group): group is Group & NotFound => "why" in group && group.why === why);
    if (!same) groups.push({ targets: [target], why, ruledOut });
    else {
      same.targets.push(target);
      same.ruledOut = same.ruledOut.filter((unit) => ruledOut.includes(unit));
    }
  };

  try {
    for (const [target, tester] of testers) {
      const found = await causeOf(units, tester);
      testers.delete(target);
      if (typeof found === "string") giveUp(target, tester, found);
      else {
        const group = { targets: [target], ...found };
        groups.push(group);
        await addRepairedTargets(group, testers);
      }
    }
  } catch (error) {
    if (!(error instanceof SearchStopped)) throw error;
    for (const [target, tester] of testers) giveUp(target, tester, error.message);
  }
  groups.sort((a, b) => Number("why" in a) - Number("why" in b));
  const blamed = new Set(groups.flatMap((group) => ("why" in group ? [] : group.units)));
  return {
    blame: groups.map(blameOf),
    evidence: groups.map(evidenceOf),
    fix: units.filter((unit) => blamed.has(unit)),
  };
}

/** The confirmed cause of one target, or why there is none. */
async function causeOf(units: readonly Unit[], tester: Tester): Promise<Found | string> {
  if (units.length === 0) return WHY.noUnits;
  const affordable = tester.affordableOdds(Math.log2(units.length) + 1);
  const testStrictly = (undone: readonly Block[]) => tester.test(undone.flat(), STRICT_ODDS);
  let suspects = units;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (attempt === 1 && (await testStrictly([units])) === "broken") return WHY.elsewhere;
    const test = (undone: readonly Block[]) => tester.test(undone.flat(), affordable * 4 ** attempt);
    suspects = await narrow(units, { test, testStrictly, assumeOneCause: attempt === 0 });
    const confirmed = await tester.confirm(suspects);
    if (confirmed) return { units: tester.inOrder(suspects), ...confirmed };
    if (tester.headPasses) return WHY.notReproduced;
  }
  return tester.isUnusable(suspects) ? WHY.unloadable : WHY.unconfirmed;
}

/** Moves each waiting target that the group's cause repairs too into the group. */
async function addRepairedTargets(group: Group & Found, waiting: Map<Target, Tester>): Promise<void> {
  for (const [target, tester] of waiting) {
    if ((await tester.test(group.units, STRICT_ODDS)) !== "repaired") continue;
    const { passed, trials } = tester.tallyOf(group.units);
    group.undone = { passed: group.undone.passed + passed, trials: group.undone.trials + trials };
    group.targets.push(target);
    group.tasks.push(...target.tasks.map(({ id }) => id));
    waiting.delete(target);
  }
}

function blameOf(group: Group): Blame {
  if (!("why" in group))
    return { tasks: unique(group.tasks).sort(), found: true, lines: rangesOf(group.units) };
  const tasks = group.targets.flatMap((target) => target.tasks.map(({ id }) => id));
  return { tasks: unique(tasks).sort(), found: false, lines: [] };
}

function evidenceOf(group: Group): BlameEvidence {
  if ("why" in group) return { found: false, why: group.why, ruledOut: rangesOf(group.ruledOut) };
  const { units, targets, undone, head } = group;
  return { found: true, edits: editsOf(units), broad: targets.some(({ broad }) => broad), undone, head };
}
