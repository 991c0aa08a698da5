import type { ModelConfig } from "../../core/domain/config.ts";
import { sameJson } from "../../core/domain/json.ts";
import { ModelGone } from "./structured.ts";

/** Runs work that needs the judge's or the simulated user's model. */
export type HelperModel = <T>(work: (config: ModelConfig) => Promise<T>) => Promise<T>;

/**
 * The base chooses these models, so that a change cannot pick its own judge. But a change that replaces a
 * discontinued model must be able to pass. So if the base's model has never answered and is no longer served,
 * both sides use the head's.
 */
export function helperModel(
  onBase: ModelConfig,
  onHead: ModelConfig | undefined,
  warn: (warning: string) => void,
): HelperModel {
  let hasAnswered = false;
  let replacement: ModelConfig | undefined;
  return async (work) => {
    if (replacement) return work(replacement);
    try {
      const result = await work(onBase);
      hasAnswered = true;
      return result;
    } catch (error) {
      if (!(error instanceof ModelGone) || hasAnswered || !onHead || sameJson(onBase, onHead)) throw error;
      replacement = onHead;
      warn(
        `The endpoint no longer serves ${onBase.model}, which the base names as its judge or simulated user. Both sides used the head's choice, ${onHead.model}.`,
      );
      return work(replacement);
    }
  };
}
