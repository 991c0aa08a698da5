// Delta debugging: finds a smallest set of units whose undoing repairs a target.
import type { Finding } from "./tester.ts";
import type { Unit } from "./units.ts";

type Test = (undone: readonly Unit[]) => Promise<Finding>;

/** How many smaller parts are tried, where a half does not load, before it is undone together with the other half. */
const MOST_PARTS = 12;

/**
 * The suspects that have to be undone besides `given`. With `assumeOneCause`, a half that does not repair the target
 * convicts the other half without a test, which saves a third of the trials if the assumption holds.
 */
export async function narrow(
  suspects: readonly Unit[],
  test: Test,
  assumeOneCause: boolean,
  given: readonly Unit[] = [],
): Promise<readonly Unit[]> {
  if (suspects.length === 1) return suspects;
  const within = (part: readonly Unit[], also: readonly Unit[] = []) =>
    narrow(part, test, assumeOneCause, [...given, ...also]);
  const testPart = (part: readonly Unit[]) => test([...given, ...part]);

  const [first, second] = split(suspects);
  if (assumeOneCause && (await testPart(first)) === "broken") return within(second);
  const enough = await repairingPart([first, second], testPart);
  if (enough) return within(enough);

  // Each half holds a line that breaks the target, or one that the other half needs in order to load.
  const inFirst = await within(first, second);
  return (await testPart(inFirst)) === "repaired"
    ? inFirst
    : [...inFirst, ...(await within(second, inFirst))];
}

/** A part that does not load says nothing about its lines, so its own halves are tried. */
async function repairingPart(parts: (readonly Unit[])[], test: Test): Promise<readonly Unit[] | undefined> {
  for (const part of parts) {
    const finding = await test(part);
    if (finding === "repaired") return part;
    if (finding === "unknown" && part.length > 1 && parts.length < MOST_PARTS) parts.push(...split(part));
  }
  return undefined;
}

/** Splits near the middle, and between files or hunks where it can, since their lines tend to depend on each other. */
function split(units: readonly Unit[]): [readonly Unit[], readonly Unit[]] {
  const coarseness = (at: number) =>
    units[at]?.file !== units[at - 1]?.file ? 2 : Number(units[at]?.hunk !== units[at - 1]?.hunk);
  const offCentre = (at: number) => Math.abs(2 * at - units.length);
  const places = Array.from({ length: units.length - 1 }, (_, index) => index + 1);
  const [at] = places.sort((a, b) => coarseness(b) - coarseness(a) || offCentre(a) - offCentre(b));
  return [units.slice(0, at), units.slice(at)];
}

/** Drops each unit without which the target is repaired all the same. */
export async function withoutBystanders(units: readonly Unit[], test: Test): Promise<readonly Unit[]> {
  let kept = units;
  const needed: Unit[] = [];
  for (const unit of units) {
    if (kept.length === 1) return kept;
    const others = kept.filter((other) => other !== unit);
    const finding = await test(others);
    if (finding === "repaired") kept = others;
    if (finding === "broken") needed.push(unit);
  }
  // Lines such as a pair of brackets cannot be dropped one at a time.
  const dropsMore = needed.length > 0 && needed.length < kept.length;
  return dropsMore && (await test(needed)) === "repaired" ? needed : kept;
}
