import type { Result, Setup } from "../../domain/result.ts";
import { type Column, numeric } from "../document.ts";

interface Sides<T> {
  base: T | null;
  head: T | null;
}

/** The sides that have a value, the base first. */
export function present<T>({ base, head }: Sides<T>): T[] {
  return [base, head].filter((side) => side !== null);
}

/** "3 → 5", or the one side's figure. */
export function arrow<T>(sides: Sides<T>, show: (side: T) => string): string {
  return present(sides).map(show).join(" → ");
}

/** A column for each side that `present` gives. */
export function sideColumns<T>({ base, head }: Sides<T>): Column[] {
  if (base === null) return [numeric("This run")];
  return [numeric("Base"), ...(head === null ? [] : [numeric("Head")])];
}

/** Whether a base was measured; one that failed to load has a setup and no figures. */
export function isCompared(result: Result): boolean {
  return result.base !== null && result.tasks.some((task) => task.base !== null);
}

/** What the head is compared with. */
export function baseName({ command }: Result): string {
  return command === "track" ? "reference" : "base";
}

/** "main (1a2b3c4)". */
export function sideLabel({ label, sha, dirty }: Setup): string {
  if (!sha) return label;
  const commit = `${sha.slice(0, 7)}${dirty ? " with uncommitted changes" : ""}`;
  return sha.startsWith(label) ? commit : `${label} (${commit})`;
}
