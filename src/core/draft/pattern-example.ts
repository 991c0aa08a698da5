import RandExp from "randexp";

const LONGEST_REPEAT = 6;

/** A text that matches the pattern, and is the same every time. A small model can copy it, but cannot read the pattern. */
export function exampleOf(pattern: string): string | undefined {
  try {
    const generator = new RandExp(pattern);
    let draws = 0;
    generator.max = LONGEST_REPEAT;
    generator.randInt = (from, to) => from + ((4 + 7 * draws++) % (to - from + 1));
    const example = generator.gen();
    return /^[\p{L}\p{N}][\p{L}\p{N}\p{P} +]*$/u.test(example) ? example : undefined;
  } catch {
    // The schema's validator accepts more, such as Python's patterns.
    return undefined;
  }
}
