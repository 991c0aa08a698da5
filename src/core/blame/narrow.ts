// Hierarchical delta debugging: finds a smallest set of units whose undoing repairs a target.
import { type Block, blocksOf, insideOf } from "./blocks.ts";
import type { Finding } from "./tester.ts";
import type { Unit } from "./units.ts";

type Blocks = readonly Block[];
type Test = (undone: Blocks) => Promise<Finding>;

export interface Narrowing {
  test: Test;
  /** The same with more evidence, for the decisions that could leave a harmless line among the causes. */
  testStrictly: Test;
  /** A half that does not repair the target then convicts the other half, which saves a third of the tests. */
  assumeOneCause: boolean;
}

/** How many smaller parts are tried, where a half does not load, before it is undone together with the other half. */
const MOST_PARTS = 12;

export async function narrow(units: readonly Unit[], how: Narrowing): Promise<Unit[]> {
  return (await narrowBlocks(blocksOf(units), how)).flat();
}

/** Finds the blocks that matter, and then the lines that matter inside each. */
async function narrowBlocks(suspects: Blocks, how: Narrowing): Promise<Blocks> {
  let found = await withoutBystanders(await bisect(suspects, how), how.testStrictly);
  for (const block of found.filter(({ length }) => length > 1)) {
    const others = found.filter((other) => other !== block);
    const inner = besides(others, how);
    const part = await repairingPart([insideOf(block), [block.slice(0, 1)]], inner.test);
    if (part) found = [...others, ...(await narrowBlocks(part, inner))];
  }
  return found;
}

/** The same search, with these blocks undone in every variant. */
function besides(given: Blocks, { test, testStrictly, assumeOneCause }: Narrowing): Narrowing {
  return {
    test: (part) => test([...given, ...part]),
    testStrictly: (part) => testStrictly([...given, ...part]),
    assumeOneCause,
  };
}

async function bisect(suspects: Blocks, how: Narrowing): Promise<Blocks> {
  if (suspects.length === 1) return suspects;
  const [first, second] = split(suspects);
  if (how.assumeOneCause && (await how.test(first)) === "broken") return bisect(second, how);
  const enough = await repairingPart([first, second], how.test);
  if (enough) return bisect(enough, how);

  // Each half holds a line that breaks the target, or one that the other half needs in order to load.
  const inFirst = await bisect(first, besides(second, how));
  if ((await how.test(inFirst)) === "repaired") return inFirst;
  return [...inFirst, ...(await bisect(second, besides(inFirst, how)))];
}

/** A part that does not load says nothing about its lines, so its own halves are tried. */
async function repairingPart(parts: Blocks[], test: Test): Promise<Blocks | undefined> {
  for (const [index, part] of parts.entries()) {
    const finding = await test(part);
    if (finding === "repaired") return part;
    if (finding === "unknown" && part.length > 1 && parts.length < MOST_PARTS)
      parts.splice(index + 1, 0, ...split(part));
  }
  return undefined;
}

/** Splits near the middle, and between files or hunks where it can, since their lines tend to depend on each other. */
function split(blocks: Blocks): [Blocks, Blocks] {
  const coarseness = (at: number) => {
    const [before, after] = [blocks[at - 1]?.[0], blocks[at]?.[0]];
    return before?.file !== after?.file ? 2 : Number(before?.hunk !== after?.hunk);
  };
  const offCentre = (at: number) => Math.abs(2 * at - blocks.length);
  const places = Array.from({ length: blocks.length - 1 }, (_, index) => index + 1);
  const [at] = places.sort((a, b) => coarseness(b) - coarseness(a) || offCentre(a) - offCentre(b));
  return [blocks.slice(0, at), blocks.slice(at)];
}

/** Drops each block without which the target is repaired all the same. */
async function withoutBystanders(blocks: Blocks, test: Test): Promise<Blocks> {
  let kept = blocks;
  const needed: Block[] = [];
  for (const block of blocks) {
    if (kept.length === 1) return kept;
    const others = kept.filter((other) => other !== block);
    const finding = await test(others);
    if (finding === "repaired") kept = others;
    if (finding === "broken") needed.push(block);
  }
  // Lines such as a pair of quotation marks cannot be dropped one at a time.
  const dropsMore = needed.length > 0 && needed.length < kept.length;
  return dropsMore && (await test(needed)) === "repaired" ? needed : kept;
}
