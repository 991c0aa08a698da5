import { groupBy } from "../domain/collections.ts";
import type { Budget } from "../domain/config.ts";
import { counted, excerpt } from "../domain/text.ts";
import type { TrialSummary } from "../domain/trial.ts";

const DETAIL_CHARACTERS = 600;

function errorOf({ unscored, failure, secondary }: TrialSummary): string | undefined {
  return (
    unscored?.detail ?? [failure, ...secondary].find((found) => found && found.source !== "model")?.detail
  );
}

/** What most often kept a side's trials from being a measurement of the model. */
export function commonestError(
  side: string,
  trials: readonly TrialSummary[],
): { share: number; sentence: string } | undefined {
  const errors = trials.flatMap((trial) => errorOf(trial) ?? []).sort();
  // Ignore ids, ports and times, which would make one error look like many.
  const [commonest] = [...groupBy(errors, (error) => error.replace(/\w*\d\w*/g, "")).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!commonest?.[0]) return undefined;
  const where = `${commonest.length} of ${counted(trials.length, "trial")} on the ${side}`;
  return {
    share: errors.length / trials.length,
    sentence: `In ${where}: ${excerpt(commonest[0], DETAIL_CHARACTERS)}`,
  };
}

/** Warns of a token or dollar limit that could not be enforced because some trials reported no figure for it. */
export function unkeptBudgetWarnings(budget: Budget, trials: readonly TrialSummary[]): string[] {
  const asked = trials.filter((trial) => trial.requests > 0);
  const lacking = {
    tokens: asked.some((trial) => !trial.usage),
    dollars: asked.some((trial) => trial.dollars === undefined),
  };
  const cause = lacking.tokens
    ? "the endpoint did not report its token usage"
    : "a model has no entry under `prices`";
  return (["tokens", "dollars"] as const)
    .filter((limit) => budget[limit] !== undefined && lacking[limit])
    .map((limit) => `budget.${limit} could not count every trial, because ${cause}.`);
}

/** The sides whose own agent never reached a model through the gateway, each with what it did instead. */
export function sidesWithoutRequests(
  sides: readonly string[],
  trials: readonly TrialSummary[],
): { side: string; detail: string }[] {
  // A request that was rejected, or answered with an error for a bad call, leaves no model step.
  const madeNone = ({ offered, requests, passed, failure }: TrialSummary) =>
    offered !== undefined &&
    requests === 0 &&
    passed !== null &&
    !["rejected-request", "malformed-call"].includes(failure?.category ?? "");
  return sides.flatMap((side) => {
    const own = trials.filter((trial) => trial.side === side);
    return own.length > 0 && own.every(madeNone) ? { side, detail: own[0]?.failure?.detail ?? "" } : [];
  });
}

/** A notice where the rules took over from an `auto` judge, and a warning where a named judge failed its exam. */
export function judgeRemarks(trials: readonly TrialSummary[]): { notices: string[]; warnings: string[] } {
  const trouble = trials.find(({ judgeTrouble }) => judgeTrouble)?.judgeTrouble;
  if (!trouble) return { notices: [], warnings: [] };
  const fix = "Name another model under `judge`.";
  return trouble.replaced
    ? {
        notices: [
          `The built-in rules read the replies of both sides, in place of \`judge: auto\`. ${trouble.detail} ${fix}`,
        ],
        warnings: [],
      }
    : {
        notices: [],
        warnings: [`${trouble.detail} It still classed the replies, so the results may be wrong. ${fix}`],
      };
}
