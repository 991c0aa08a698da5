import type { Part } from "../../core/conversations/conversation.ts";
import type { OutcomeSource } from "../../core/domain/result.ts";
import { type TrialSummary, trialSchema } from "../../core/domain/trial.ts";

/** What a reader found in one file, or in one folder of logs. */
export interface OutcomeFile {
  outcomes: FileOutcome[];
  read: OutcomeSource;
  warnings: string[];
  /** A sentence for each run in it that did not finish. */
  unfinished: string[];
}

/** One trial from a file of outcomes. */
export interface FileOutcome {
  task: string;
  /** Its name in the file; empty where the file names no trials. */
  trial: string;
  passed: boolean | null;
  /** Set when the file distinguishes sides. */
  side?: string;
  /** Set when the file is passgate's own log. */
  own?: OwnFields;
  /** Set when the file is promptfoo's or Inspect's. */
  recording?: Recording;
}

/** What promptfoo or Inspect recorded of a trial, apart from its outcome. */
export interface Recording {
  /** The Inspect task whose sample this is. */
  group?: string;
  /** The task's name is a number, which may be no more than its position. */
  numbered?: boolean;
  /** What tells apart tests that have one name, the most readable first. */
  details: string[];
  /** The messages that the model was given, and what followed. */
  input: Part[];
  output: Part[];
  cached: boolean;
  /** Why the trial failed or has no score, in the harness's words. */
  why: string;
  expected: string;
  ms: number;
  usage?: TrialSummary["usage"];
}

export const ownFieldsSchema = trialSchema
  .pick({
    wording: true,
    round: true,
    outcomes: true,
    failure: true,
    severe: true,
    digest: true,
    unscored: true,
    ms: true,
    usage: true,
    dollars: true,
    retries: true,
  })
  .partial();
type OwnFields = Partial<Pick<TrialSummary, keyof typeof ownFieldsSchema.shape>>;
