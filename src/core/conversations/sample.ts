import { seededRandom } from "../stats/random.ts";

/**
 * Picks `size` items, in their order. `coverage` lists what should be covered, the most important first. Items are
 * taken for what they add to that until nothing is left to cover, and the rest are drawn at random.
 */
export function sampleOf<T>(
  items: readonly T[],
  size: number,
  seed: number,
  coverage: ((item: T) => readonly string[])[],
): T[] {
  const random = seededRandom(seed);
  const shuffled = items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
  const chosen = new Set<T>();
  for (const featuresOf of coverage) {
    const covered = new Set([...chosen].flatMap(featuresOf));
    const gainOf = (item: T) => new Set(featuresOf(item).filter((feature) => !covered.has(feature))).size;
    while (chosen.size < Math.min(size, items.length)) {
      const gains = shuffled.map(gainOf);
      const most = gains.reduce((a, b) => Math.max(a, b), 0);
      const best = shuffled[gains.indexOf(most)];
      if (most === 0 || best === undefined) break;
      chosen.add(best);
      for (const feature of featuresOf(best)) covered.add(feature);
    }
  }
  for (const item of shuffled) if (chosen.size < size) chosen.add(item);
  return items.filter((item) => chosen.has(item));
}
