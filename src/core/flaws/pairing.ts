import { sum, toList } from "../domain/collections.ts";
import { isRecord } from "../domain/json.ts";
import type { Task } from "../domain/task.ts";
import type { ExpectedCall } from "../domain/task-file.ts";
import type { ToolRules } from "../domain/tool.ts";
import { Assignment } from "../match/assignment.ts";
import { type Mismatch, mismatch } from "../match/match.ts";
import type { Call } from "./transcript.ts";

/** An expected call, and what became of it. */
export interface Pair extends ExpectedCall {
  /** Set when it belongs to one turn. */
  turn?: number;
  /** The expected calls that `after` puts before it. */
  needs: Pair[];
  call?: Call;
  /**
   * - `met`: made as expected. `missing`: never attempted.
   * - `early`: correct, but made before a call that it must follow, or before its turn.
   * - `wrong-value`: made with other arguments.
   * - `rejected`: attempted without success; `call` is the last attempt.
   */
  state: "met" | "early" | "wrong-value" | "rejected" | "missing";
}

export function expectedPairs({ turns, expect }: Pick<Task, "turns" | "expect">, rules: ToolRules): Pair[] {
  const pairOf = (call: ExpectedCall, turn?: number): Pair => ({
    ...call,
    turn,
    needs: [],
    state: "missing",
  });
  const pairs = [
    ...turns.flatMap((turn, index) => turn.expect?.calls?.map((call) => pairOf(call, index)) ?? []),
    ...(expect.calls ?? []).map((call) => pairOf(call)),
  ];
  for (const [index, pair] of pairs.entries()) {
    if (pair.after === undefined) continue;
    pair.needs = pairs.filter(
      (other, place) =>
        toList(pair.after).some((tool) => rules.areEquivalent(tool, other.tool)) &&
        (other.turn ?? 0) <= (pair.turn ?? Infinity) &&
        (place < index || !rules.areEquivalent(pair.tool, other.tool)),
    );
  }
  return pairs;
}

/** Matches as many expected calls as possible to distinct actual calls, and the rest to their closest near miss. */
export function pairCalls(task: Pick<Task, "turns" | "expect">, calls: Call[], rules: ToolRules): Pair[] {
  const pairs = expectedPairs(task, rules);
  if (pairs.length === 0) return pairs;
  const isFor = (pair: Pair, call: Call) =>
    rules.areEquivalent(pair.tool, call.tool) && (pair.turn ?? call.turn) === call.turn;
  const made = calls.filter((call) => call.made);
  const right = new Map(
    made.map((call) => [call, pairs.filter((pair) => isFor(pair, call) && !argumentMismatch(pair, call))]),
  );

  // Taking calls in time order meets each expectation as early as it can be met, which is best for `after`.
  const assignment = new Assignment<Call, Pair>();
  const isDue = (pair: Pair) => pair.needs.every((need) => assignment.holders.has(need));
  const left = made.filter((call) => !assignment.add(call, right.get(call)?.filter(isDue) ?? []));
  const inOrder = new Set(assignment.holders.keys());
  if (inOrder.size < pairs.length) {
    for (const [call, fitting] of right) assignment.widen(call, fitting);
    for (const call of left) assignment.add(call, right.get(call) ?? []);
  }
  for (const [pair, call] of assignment.holders) settle(pair, call, inOrder.has(pair) ? "met" : "early");

  const unused = new Set(calls);
  for (const call of assignment.holders.values()) unused.delete(call);
  const pairNearest = (state: Pair["state"], fits: (pair: Pair, call: Call) => boolean) => {
    const candidates = pairs
      .filter((pair) => !pair.call)
      .flatMap((pair) =>
        [...unused]
          .filter((call) => fits(pair, call))
          .map((call) => ({ pair, call, cost: distance(pair, call) })),
      )
      .sort((a, b) => a.cost - b.cost || (a.call.step - b.call.step) * (state === "rejected" ? -1 : 1));
    for (const { pair, call } of candidates) if (!pair.call && unused.delete(call)) settle(pair, call, state);
  };
  // A second call that fits an expectation already met is a repeat, not an attempt at another expectation.
  const isRepeat = (call: Call) => right.get(call)?.some((pair) => pair.args !== undefined) ?? false;
  pairNearest(
    "early",
    (pair, call) =>
      call.made &&
      !call.readOnly &&
      call.turn < (pair.turn ?? 0) &&
      rules.areEquivalent(pair.tool, call.tool) &&
      !argumentMismatch(pair, call),
  );
  // Prefer a correct call that a tool or a fault rejected over a successful lookup of something else.
  pairNearest(
    "rejected",
    (pair, call) =>
      !call.made && reachedTool(call) && isFor(pair, call) && call.readOnly && distance(pair, call) === 0,
  );
  pairNearest("wrong-value", (pair, call) => call.made && isFor(pair, call) && !isRepeat(call));
  pairNearest("rejected", (pair, call) => !call.made && isFor(pair, call) && !wasRetried(call, made, pair));
  return pairs;
}

export function argumentMismatch({ args }: ExpectedCall, call: Call): Mismatch | undefined {
  return args === undefined ? undefined : mismatch(args, call.args);
}

function reachedTool({ status, fault }: Call): boolean {
  return status === "error" || fault !== undefined;
}

/** A rejected call that a later call corrected belongs to the later call's expectation, unless it fits this one. */
function wasRetried(call: Call, made: Call[], pair: Pair): boolean {
  if (pair.args !== undefined && !argumentMismatch(pair, call)) return false;
  return made.some((later) => later.tool === call.tool && later.batch > call.batch);
}

function settle(pair: Pair, call: Call, state: Pair["state"]): void {
  pair.call = call;
  pair.state = state;
}

/** How many arguments are wrong. */
function distance(pair: Pair, call: Call): number {
  if (!isRecord(pair.args)) return argumentMismatch(pair, call) ? 1 : 0;
  return sum(Object.entries(pair.args), ([key, matcher]) =>
    mismatch({ [key]: matcher }, call.args) ? 1 : 0,
  );
}
