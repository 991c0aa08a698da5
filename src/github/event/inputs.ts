import { getInput } from "@actions/core";
import type { Acceptance } from "../../core/domain/assessment.ts";
import { unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { METRICS, type Metric } from "../../core/domain/metric.ts";
import { splitAcceptance } from "../../core/history/acceptance.ts";
import { OUTCOME_FORMATS, type ReadOptions } from "../../engine/outcomes/options.ts";
import type { Trigger } from "./event.ts";

export interface Shard {
  index: number;
  count: number;
}

export interface OutcomeFiles extends ReadOptions {
  head: string;
  base?: string;
  metric: Metric;
  k?: number;
}

/**
 * The inputs that are validated. The token and the inputs that identify the suite are read separately,
 * because they are needed to report a validation error.
 */
export interface Inputs {
  base?: string;
  head?: string;
  withoutKey: "fail" | "skip";
  tagPattern?: string;
  tags: string[];
  accept?: Omit<Acceptance, "by">;
  shard?: Shard | "merge";
  shardsDir?: string;
  outcomes?: OutcomeFiles;
}

const COMMENT_MODES = ["always", "on-change", "never"] as const;
export type CommentMode = (typeof COMMENT_MODES)[number];

export function input(name: string): string | undefined {
  return getInput(name) || undefined;
}

export function readInputs(trigger: Trigger): Inputs {
  const isTracked = trigger.kind === "track";
  const inputs: Inputs = {
    base: input("base"),
    head: input("head"),
    withoutKey: oneOf("without-key", ["fail", "skip"]),
    tagPattern: input("tag-pattern"),
    tags: unique(namesIn(input("tags") ?? "")).sort(),
    // A tracked run reads this input itself, since a reason alone is enough there.
    accept: isTracked ? undefined : parseAccept(input("accept")),
    shard: parseShard(input("shard")),
    shardsDir: input("shards-dir"),
    outcomes: readOutcomeFiles(),
  };
  oneOf("comment", COMMENT_MODES);
  oneOf("mode", ["compare", "track"]);
  const misplaced = isTracked && ["base", "head", "head-outcomes"].find(input);
  if (misplaced)
    throw new UsageError(
      `With "mode: track", this event's own commit runs the suite and is tested against its history: remove the input "${misplaced}".`,
    );
  const baseUrl = input("openai-base-url");
  if (baseUrl && !(URL.canParse(baseUrl) && /^https?:/i.test(baseUrl)))
    throw new UsageError('The input "openai-base-url" must be an http or https URL.');
  if (inputs.shardsDir && inputs.shard !== "merge")
    throw new UsageError('The input "shards-dir" applies only to the job with "shard: merge".');
  if (inputs.outcomes && inputs.shard)
    throw new UsageError('Outcome files are analyzed in one job: remove the input "shard".');
  if (inputs.outcomes && inputs.tags.length > 0)
    throw new UsageError('Outcome files have no tags to choose tasks by: remove the input "tags".');
  return inputs;
}

/** Never throws, since a wrong value is itself reported in the comment. */
export function commentMode(): CommentMode {
  return COMMENT_MODES.find((mode) => mode === input("comment")) ?? "always";
}

/** The first choice is the default. */
function oneOf<T extends string>(name: string, choices: readonly T[]): T {
  const given = input(name);
  const choice = choices.find((item) => given === undefined || item === given);
  if (!choice) throw new UsageError(`The input "${name}" is "${given}". Use one of: ${choices.join(", ")}.`);
  return choice;
}

function parseShard(given: string | undefined): Inputs["shard"] {
  if (given === undefined || given === "merge") return given;
  const [, index = 0, count = 0] = (/^(\d+)\s*\/\s*(\d+)$/.exec(given) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`The input "shard" is "${given}". Use i/n with i from 1 to n, such as 2/4, or merge.`);
}

function namesIn(list: string): string[] {
  return list
    .split(/[,\n]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

const ACCEPTABLE_METRICS: readonly string[] = [...METRICS, "cost", "latency"];

function parseAccept(given: string | undefined): Inputs["accept"] {
  if (given === undefined) return undefined;
  const { list, reason } = splitAcceptance(given);
  const names = namesIn(list);
  if (!reason || names.length === 0)
    throw new UsageError(
      'The input "accept" needs task ids or metrics, a colon and a reason, such as "check-calendar, recovery: the calendar tool is retired".',
    );
  return {
    reason,
    // A task may have the id "steps", so that name counts as both.
    metrics: names.filter((name) => ACCEPTABLE_METRICS.includes(name) || name === "steps"),
    tasks: names.filter((name) => !ACCEPTABLE_METRICS.includes(name)),
  };
}

const OUTCOME_INPUTS = [
  "base-outcomes",
  "metric",
  "k",
  "format",
  "task-column",
  "trial-column",
  "passed-column",
  "scorer",
  "pass-score",
  "model",
  "prompt",
  "independent-trials",
];

function readOutcomeFiles(): OutcomeFiles | undefined {
  const head = input("head-outcomes");
  if (!head) {
    const stray = OUTCOME_INPUTS.find(input);
    if (stray) throw new UsageError(`The input "${stray}" needs the input "head-outcomes".`);
    return undefined;
  }
  const k = input("k");
  if (k && !/^[1-9]\d*$/.test(k))
    throw new UsageError(`The input "k" is "${k}". Use a whole number of at least 1.`);
  const passScore = input("pass-score");
  if (passScore && !Number.isFinite(Number(passScore)))
    throw new UsageError(`The input "pass-score" is "${passScore}". Use a number, such as 0.8.`);
  return {
    head,
    base: input("base-outcomes"),
    metric: oneOf("metric", METRICS),
    k: k ? Number(k) : undefined,
    format: input("format") ? oneOf("format", OUTCOME_FORMATS) : undefined,
    taskColumn: input("task-column"),
    trialColumn: input("trial-column"),
    passedColumn: input("passed-column"),
    scorer: input("scorer"),
    passScore: passScore ? Number(passScore) : undefined,
    model: input("model"),
    prompt: input("prompt"),
    independentTrials: oneOf("independent-trials", ["false", "true"]) === "true",
  };
}
