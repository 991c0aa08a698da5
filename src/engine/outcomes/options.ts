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
  /** Messages name the Action's inputs in place of the flags. */
  asInputs?: boolean;
}

/** An option as a message names it: `--task-column`, or `the input "task-column"`. */
export function optionName(
  { asInputs }: ReadOptions,
  option: Exclude<keyof ReadOptions, "asInputs">,
): string {
  const name = option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return asInputs ? `the input "${name}"` : `--${name}`;
}
