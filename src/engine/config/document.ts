import type { Path } from "../../core/domain/paths.ts";

/** A value from a user's file, with the line number of each of its parts. */
export interface Document {
  file: string;
  value: unknown;
  /** The line of the deepest part of the path that exists. */
  lineOf(path: Path): number;
  /** A plain scalar as it was typed: `1.10`, not 1.1. */
  typedAt?(path: Path): string | undefined;
}
