import type { TrialSummary } from "../../core/domain/trial.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";

/** Where a request comes from and goes to. */
export interface Origin {
  /** A side's name, the judge or the simulated user. */
  sender: string;
  /** Equal for requests to the same model, or to the same route that asks no model for a reply. */
  target: string;
  /**
   * A rejection of this request does not fail a trial, as with the judge. Such a sender's first rejection is
   * not checked.
   */
  neverScored?: boolean;
  /** The run can go on without this sender, as without an `auto` judge, so none of its rejections is checked. */
  optional?: boolean;
}

/** A control request: one that the endpoint should answer, sent for comparison with a request that it rejected. */
export interface Control {
  /** Whether this exact request was answered before. If not, it is a minimal request, which may itself be invalid. */
  proven: boolean;
  /** Resolves to the rejection, if it meets one. It waits out rate limits and transient errors. */
  send(): Promise<RequestFailure | undefined>;
}

/**
 * Why a request was rejected.
 * - `request`: the endpoint answers other requests, so this one is at fault.
 * - `endpoint`: it rejects other requests too.
 * - `chance`: it rejects some and answers some, so this one should be retried.
 */
export type Cause = "request" | "endpoint" | "chance";

/** What the stored trials of a resumed run, or of its shards, show about a side. */
export type EarlierTrial = Pick<TrialSummary, "side" | "requests" | "failure">;

interface SenderHistory {
  /** The last answered request for each target. */
  controls: Map<string, Control>;
  latest?: Control;
  /** The error patterns of this sender's rejections: all that it has seen, and those that its own requests caused. */
  met: Set<string>;
  own: Set<string>;
  /** The control that is under way. All the sender's rejected requests share it. */
  sending?: { startedAt: number; proven: boolean; rejection: Promise<RequestFailure | undefined> };
}

/** Distinguishes a bad request from an endpoint that has started to reject everything, whatever the error text says. */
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

  /** `minimal` is the smallest valid request to the same model as the rejected request. */
  async causeOf(origin: Origin, failure: RequestFailure, minimal?: Control): Promise<Cause> {
    const rejectedAt = performance.now();
    const sender = this.#sender(origin.sender);
    const pattern = errorPatternOf(failure.detail);
    const isKnown = sender.own.has(pattern);
    const isFirst = sender.met.size === 0;
    sender.met.add(pattern);
    if (origin.optional || (isFirst && origin.neverScored)) return "request";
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

    // A spending cap that is tracked in several places may let one more request through, so a new error
    // pattern needs two answered controls.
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

/** Strips ids, amounts and times, which would make one error look like many different ones. */
function errorPatternOf(detail: string): string {
  return detail.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? "" : word));
}
