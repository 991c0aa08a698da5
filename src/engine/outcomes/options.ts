import type { Secrets } from "../process/secrets.ts";

export const OUTCOME_FORMATS = ["promptfoo", "inspect", "csv", "json"] as const;
export type OutcomeFormat = (typeof OUTCOME_FORMATS)[number];

/** How to read files of outcomes. Each is a flag of `analyze` and an input of the Action, and applies to both sides. */
export interface ReadOptions {
  format?: OutcomeFormat;
  taskColumn?: string;
  trialColumn?: string;
  passedColumn?: string;
  scorer?: string;
  passScore?: number;
  model?: string;
  prompt?: string;
  /** The model sampled each trial anew, so identical outputs are no copies of each other. */
  independentTrials?: boolean;
  /** These are taken out of what promptfoo and Inspect recorded, before any of it is cut or becomes a name. */
  secrets?: Secrets;
  /** Messages name the Action's inputs in place of the flags. */
  asInputs?: boolean;
}

/** An option as a message names it: `--task-column`, or `the input "task-column"`. */
export function optionName(
  { asInputs }: ReadOptions,
  option: Exclude<keyof ReadOptions, "asInputs" | "secrets">,
): string {
  const name = option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return asInputs ? `the input "${name}"` : `--${name}`;
}
