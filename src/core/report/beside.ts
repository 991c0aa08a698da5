import type { Failure } from "../domain/grade.ts";
import { usualContrast } from "../flaws/contrast.ts";
import { jsonText } from "./figures.ts";

export interface Beside {
  path: string;
  expected: string;
  actual: string;
}

/** A failure's expected and actual as text. An earlier version stored most failures with only their sentence. */
export function besideOf({ category, detail, mismatch }: Failure, indent?: number): Beside {
  const { path, expected, actual, inWords } = mismatch ?? usualContrast(category, detail);
  const show = (value: unknown) => (inWords ? String(value) : jsonText(value, indent));
  return { path, expected: show(expected), actual: show(actual) };
}
