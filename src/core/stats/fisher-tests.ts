import { groupBy } from "../domain/collections.ts";
import { fewestOnHead, hypergeometric, type Stratum } from "./stratified-test.ts";

/** Fisher's one-sided p for "the head passes less often" in one stratum. */
export function fisherP(stratum: Stratum): number {
  return possiblePs(stratum)[stratum.head.passed - fewestOnHead(stratum)] ?? 1;
}

/**
 * The highest level at which every stratum can have a Fisher test within `budget`. Given its total of passes, a stratum
 * can give only a few p-values, so its chance of a false finding is the largest of those under the level, and zero if
 * there is none. Tarone (1990) leaves out the strata with none. This also charges the others only that chance, in
 * place of the whole level. The level depends on the totals alone, and not on which side has the passes.
 */
export function sharedLevel(strata: readonly Stratum[], budget: number): number {
  const alike = groupBy(
    strata,
    ({ base, head }) => `${base.trials} ${head.trials} ${base.passed + head.passed}`,
  );
  const steps = [...alike.values()].flatMap((group) =>
    group
      .slice(0, 1)
      .flatMap(possiblePs)
      .map((p, index, all) => ({ p, cost: group.length * (p - (all[index - 1] ?? 0)) }))
      .filter(({ p }) => p <= budget),
  );
  let [level, spent] = [0, 0];
  for (const [index, { p, cost }] of steps.sort((a, b) => a.p - b.p).entries()) {
    spent += cost;
    if (spent > budget) break;
    if (steps[index + 1]?.p !== p) level = p;
  }
  return level;
}

/** The p-value of each number of passes on the head, from the fewest. They are rounded so that equal ones tie. */
function possiblePs(stratum: Stratum): number[] {
  let tail = 0;
  return hypergeometric(stratum).map((chance) => {
    tail += chance;
    return Number(tail.toPrecision(12));
  });
}
