import { TrialUnscored } from "../../core/domain/errors.ts";
import { sameJson } from "../../core/domain/json.ts";
import type { HelperConfig } from "../model/helper-config.ts";
import { ModelGone } from "./structured.ts";

/** Runs work that needs the judge's or the simulated user's model. */
export type HelperModel = <T>(work: (config: HelperConfig) => Promise<T>) => Promise<T>;

/** A side's choice of model. That of a user's own agent is known only from its traffic, so it is asked for late. */
export type Choice = () => HelperConfig | undefined;

/**
 * The base chooses these models, so that a change cannot pick its own judge. But a change that replaces a
 * discontinued model must be able to pass. So if the base's model has never answered and is no longer served,
 * both sides use the head's.
 */
export function helperModel(
  onBase: Choice,
  onHead: Choice | undefined,
  warn: (warning: string) => void,
): HelperModel {
  let hasAnswered = false;
  let chosen: HelperConfig | undefined;
  return async (work) => {
    chosen ??= onBase();
    const config = chosen;
    if (!config)
      throw new TrialUnscored("judge", "No model has answered the base's agent, so there is none to borrow.");
    try {
      const result = await work(config);
      hasAnswered = true;
      return result;
    } catch (error) {
      const replacement = onHead?.();
      if (!(error instanceof ModelGone) || !replacement || isSame(config, replacement)) throw error;
      if (chosen === config) {
        if (hasAnswered) throw error;
        chosen = replacement;
        warn(
          `The endpoint no longer serves ${config.model}, which the base names as its judge or simulated user. Both sides used the head's choice, ${replacement.model}.`,
        );
      }
      return work(chosen ?? replacement);
    }
  };
}

function isSame(a: HelperConfig, b: HelperConfig): boolean {
  return (
    a.format === b.format &&
    sameJson([a.endpoint, a.model, a.parameters], [b.endpoint, b.model, b.parameters])
  );
}
