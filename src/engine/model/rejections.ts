import type { TrialSummary } from "../../core/domain/trial.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";

/** Where a request comes from and goes to. */
export interface Origin {
  /** A side's name, the judge or the simulated user. */
  sender: string;
  /** Equal for requests to the same model, or to the same route that asks no model for a reply. */
  target: string;
  /** Its rejection fails no trial, as with the judge's. Such a sender's first rejection is not worth a check. */
  neverScored?: boolean;
}

/** A request that the endpoint ought to answer, to set beside one that it has rejected. */
export interface Control {
  /** It was answered as it stands. Otherwise it is a minimal request, which may have faults of its own. */
  proven: boolean;
  /** Resolves to the rejection, if it meets one. It waits out rate limits and transient errors. */
  send(): Promise<RequestFailure | undefined>;
}

/**
 * Why a request was rejected. `request`: the endpoint answers others. `endpoint`: it rejects them too.
 * `chance`: it rejects some and answers some, so this one deserves another try.
 */
export type Cause = "request" | "endpoint" | "chance";

/** What a resumed run's or its shards' trials show of a side. */
export type EarlierTrial = Pick<TrialSummary, "side" | "requests" | "failure">;

interface SenderHistory {
  /** The last answered request for each target. */
  controls: Map<string, Control>;
  latest?: Control;
  /** The wordings of its rejections, and of those among them that were found to be its own doing. */
  met: Set<string>;
  own: Set<string>;
  /** The control that is under way. All the sender's rejected requests share it. */
  sending?: { startedAt: number; proven: boolean; rejection: Promise<RequestFailure | undefined> };
}

/** Tells a request that is at fault from an endpoint that has begun to reject everything, whatever the wording. */
export class Rejections {
  readonly #senders = new Map<string, SenderHistory>();
  readonly #earlier: readonly EarlierTrial[];
  readonly #repliesUnderWay: () => Promise<unknown>;
  #latest: Control | undefined;

  constructor(earlier: readonly EarlierTrial[], repliesUnderWay: () => Promise<unknown>) {
    this.#earlier = earlier;
    this.#repliesUnderWay = repliesUnderWay;
  }

  answered({ sender: name, target }: Origin, control: Control): void {
    const sender = this.#sender(name);
    const better = (known: Control | undefined) => (known?.proven && !control.proven ? known : control);
    sender.controls.set(target, better(sender.controls.get(target)));
    sender.latest = better(sender.latest);
    this.#latest = better(this.#latest);
  }

  /** `minimal` is the least that can be asked of the rejected request's model. */
  async causeOf(origin: Origin, failure: RequestFailure, minimal?: Control): Promise<Cause> {
    const rejectedAt = performance.now();
    const sender = this.#sender(origin.sender);
    const pattern = errorPatternOf(failure.detail);
    const isKnown = sender.own.has(pattern);
    const isFirst = sender.met.size === 0;
    sender.met.add(pattern);
    if (isFirst && origin.neverScored) return "request";
    if (!sender.controls.has(origin.target)) {
      // The target has never answered this sender, as with a retired model, so nothing has changed.
      if (isKnown) return "request";
      // Rejections come back faster than replies.
      await this.#repliesUnderWay();
    }
    const control =
      sender.controls.get(origin.target) ??
      (this.#wasAnsweredEarlier(origin.sender, pattern) ? minimal : undefined) ??
      sender.latest ??
      this.#latest ??
      (this.#meetsOthersToo(sender, pattern) && !failure.notFound ? minimal : undefined);
    if (!control) return "request";

    // A cap that is counted in several places may let one more request through, so a new wording takes two answers.
    const count = { answersNeeded: isKnown ? 1 : 2, rejections: 0 };
    while (count.answersNeeded > 0) {
      const { startedAt, proven, rejection } = this.#send(sender, control);
      const met = await rejection;
      if (met && (proven || errorPatternOf(met.detail) === pattern)) {
        if (++count.rejections === 2) return "endpoint";
      } else if (count.rejections > 0) return "chance";
      else if (startedAt >= rejectedAt) count.answersNeeded--;
    }
    sender.own.add(pattern);
    return "request";
  }

  #send(sender: SenderHistory, control: Control): NonNullable<SenderHistory["sending"]> {
    sender.sending ??= {
      startedAt: performance.now(),
      proven: control.proven,
      rejection: control.send().finally(() => {
        sender.sending = undefined;
      }),
    };
    return sender.sending;
  }

  /** The side's stored trials got replies, and never this rejection. Their requests are not stored. */
  #wasAnsweredEarlier(side: string, pattern: string): boolean {
    const trials = this.#earlier.filter((trial) => trial.side === side);
    return (
      trials.some((trial) => trial.requests > 0) &&
      !trials.some((trial) => errorPatternOf(trial.failure?.detail ?? "").includes(pattern))
    );
  }

  #meetsOthersToo(sender: SenderHistory, pattern: string): boolean {
    return [...this.#senders.values()].some((other) => other !== sender && other.met.has(pattern));
  }

  #sender(name: string): SenderHistory {
    const sender = this.#senders.get(name) ?? { controls: new Map(), met: new Set(), own: new Set() };
    this.#senders.set(name, sender);
    return sender;
  }
}

/** Ids, amounts and times make one error look like many. */
function errorPatternOf(detail: string): string {
  return detail.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? "" : word));
}
