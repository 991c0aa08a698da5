import { sameJson } from "../../../core/domain/json.ts";
import { cutAt, LIMITS } from "../../../core/domain/limits.ts";
import type { CallStep, Step } from "../../../core/domain/trajectory.ts";
import { readsAsError } from "../../../core/flaws/error-result.ts";
import type { Fields } from "../../../core/wire/fields.ts";
import { type CallResult, pairKey, type WireFormat } from "../../../core/wire/format.ts";
import type { Interceptor } from "../interceptor.ts";

/** A call that the agent was given to run. */
export interface Handed {
  /** Its `pairKey`, as the agent got it: some servers leave ids empty, or repeat them. */
  key: string;
  step: CallStep;
}

interface Entry extends Handed {
  settled: boolean;
  withdrawn: boolean;
}

function isRewritten(step: CallStep | undefined): boolean {
  return step?.fault !== undefined || step?.withheld !== undefined;
}

/** Matches the results in an agent's requests to the calls that it was given. */
export class CallTracker {
  readonly #interceptor: Interceptor;
  readonly #readState: () => unknown;
  readonly #byKey = new Map<string, Entry[]>();
  /** This turn's requests, by their digest. */
  readonly #answered = new Map<string, { steps: Step[]; entries: Entry[] }>();

  constructor(interceptor: Interceptor, readState: () => unknown) {
    this.#interceptor = interceptor;
    this.#readState = readState;
  }

  newTurn(): void {
    this.#answered.clear();
  }

  record(request: string, steps: Step[], handed: Handed[]): void {
    const entries = handed.map((call) => ({ ...call, settled: false, withdrawn: false }));
    for (const entry of entries) this.#byKey.set(entry.key, [...(this.#byKey.get(entry.key) ?? []), entry]);
    this.#answered.set(request, { steps, entries });
  }

  /** An agent that sends a request again, with no result for the first reply, has thrown that reply away. */
  withdrawIfRepeated(request: string): void {
    const earlier = this.#answered.get(request);
    if (!earlier || earlier.entries.some((entry) => entry.settled)) return;
    // A change of state shows that the calls did run.
    if (!sameJson(this.#readState(), this.#interceptor.state)) return;
    this.#answered.delete(request);
    this.#interceptor.withdraw(earlier.steps);
    for (const entry of earlier.entries) entry.withdrawn = true;
  }

  /**
   * Records the results that are new, and gives the items as the model is to see them. `visible` holds the same results
   * with no trace of a hidden tool.
   */
  settle(format: WireFormat, items: Fields[], visible: Fields[]): Fields[] {
    const results = visible.flatMap(format.resultsIn);
    const entries = this.#match(results.map((result) => pairKey(format, result)));
    const fresh = results.flatMap((result, index) => {
      const entry = entries[index];
      return entry && !entry.settled ? [{ entry, result }] : [];
    });
    // Parallel calls cannot be told apart, so a state change is attributed to the first call that is not read-only.
    const writer =
      fresh.find(({ entry }) => !this.#interceptor.rules.isReadOnly(entry.step.tool)) ?? fresh[0];
    for (const call of fresh) this.#settleOne(call.entry, call.result, call === writer);

    if (!entries.some((entry) => isRewritten(entry?.step))) return items;
    let next = 0;
    const rewrite = () => {
      const step = entries[next++]?.step;
      return isRewritten(step) ? step?.result : undefined;
    };
    return items.map((item) => format.rewriteResults(item, rewrite));
  }

  /**
   * Calls that share a key are matched to results from the end, because the agent may have trimmed the start
   * of its history.
   */
  #match(keys: string[]): (Entry | undefined)[] {
    const used = new Set<Entry | undefined>();
    const matched = keys.toReversed().map((key) => {
      // A client makes up an id for a call that came with none.
      const entries = this.#byKey.get(key) ?? this.#byKey.get("") ?? [];
      const standing = entries.filter((entry) => !entry.withdrawn);
      const entry = (standing.length > 0 ? standing : entries).findLast((candidate) => !used.has(candidate));
      used.add(entry);
      return entry;
    });
    return matched.reverse();
  }

  #settleOne(entry: Entry, result: CallResult, mayHaveWritten: boolean): void {
    const { step } = entry;
    if (entry.withdrawn) this.#interceptor.record(step);
    entry.settled = true;
    entry.withdrawn = false;
    if (step.status === "proposed") {
      const state = mayHaveWritten ? this.#readState() : undefined;
      const isError = result.isError || readsAsError(result.text);
      this.#interceptor.settle(step, { text: result.text, isError, state });
    } else if (step.status !== "fault") step.result = cutAt(result.text, LIMITS.toolResultCharacters);
  }
}
