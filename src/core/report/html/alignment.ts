import { diffArrays } from "diff";
import { sameJson } from "../../domain/json.ts";
import type { Move } from "../moves.ts";

export interface Row {
  base?: Move;
  head?: Move;
}

const MOST_EDITS = 400;

/** Calls of one tool share a row, and so do the messages of one turn. What is left between them is paired off. */
export function align(base: Move[], head: Move[]): Row[] {
  const changes = diffArrays(kindsOf(base), kindsOf(head), { maxEditLength: MOST_EDITS }) ?? [];
  const rows: Row[] = [];
  const done = { base: 0, head: 0 };
  const seen = { base: 0, head: 0 };
  const catchUp = () => {
    while (done.base < seen.base || done.head < seen.head) {
      rows.push({
        base: done.base < seen.base ? base[done.base++] : undefined,
        head: done.head < seen.head ? head[done.head++] : undefined,
      });
    }
  };
  for (const { added, removed, count } of changes) {
    if (!added && !removed) catchUp();
    if (!added) seen.base += count;
    if (!removed) seen.head += count;
    if (!added && !removed) catchUp();
  }
  Object.assign(seen, { base: base.length, head: head.length });
  catchUp();
  return rows;
}

function kindsOf(moves: Move[]): string[] {
  let turn = 0;
  return moves.map(({ step }) => {
    if (step.type === "user") turn++;
    return `${turn} ${step.type} ${step.type === "call" ? step.tool : ""}`;
  });
}

export function differenceOf({ base, head }: Row): "action" | "result" | "words" | undefined {
  const [a, b] = [base?.step, head?.step];
  if (!a || !b || a.type !== b.type) return "action";
  if (a.type === "call" && b.type === "call") {
    if (a.tool !== b.tool || a.status !== b.status || !sameJson(a.args, b.args)) return "action";
    return a.result === b.result && a.fault === b.fault ? undefined : "result";
  }
  return "text" in a && "text" in b && a.text === b.text ? undefined : "words";
}

/**
 * The index of the row where base and head diverge, or -1. A real model words every reply differently, and results
 * contain fresh ids, so such differences count only if no action differed before the trial went wrong.
 */
export function partingRow(rows: Row[]): number {
  const differences = rows.map(differenceOf);
  const wrong = rows.findIndex((row) => isMarked(row.base) || isMarked(row.head));
  const before = wrong < 0 ? differences : differences.slice(0, wrong + 1);
  const candidates = [
    before.indexOf("action"),
    before.indexOf("result"),
    differences[wrong] ? wrong : -1,
    differences.indexOf("action"),
    differences.findIndex((difference) => difference !== undefined),
  ];
  return candidates.find((index) => index >= 0) ?? -1;
}

export function isMarked(move: Move | undefined): boolean {
  return move !== undefined && (move.failure !== undefined || move.violations.length > 0);
}

/** A long list cut to its ends and the surroundings of the items in `focus`. A number stands for that many left out. */
export function abridged<T extends object>(items: T[], focus: number[], most: number): (T | number)[] {
  if (items.length <= most) return items;
  const centres = [0, items.length - 1, ...focus.filter((index) => index >= 0)];
  const reach = most / (2 * centres.length);
  const kept: (T | number)[] = [];
  items.forEach((item, index) => {
    const last = kept.at(-1);
    if (centres.some((centre) => Math.abs(index - centre) <= reach)) kept.push(item);
    else if (typeof last === "number") kept[kept.length - 1] = last + 1;
    else kept.push(1);
  });
  return kept;
}
