/** Something wrong in a user's file. */
export interface Problem {
  /** Relative to the repository's root. */
  file: string;
  line?: number;
  message: string;
}

/** Bad usage or config: exit code 2. The message names the cause and the fix. */
export class UsageError extends Error {
  readonly problems: readonly Problem[];

  constructor(cause: string | readonly Problem[]) {
    super(typeof cause === "string" ? cause : describeProblems(cause));
    this.problems = typeof cause === "string" ? [] : cause;
  }
}

const PROBLEMS_SHOWN = 20;

function describeProblems(problems: readonly Problem[]): string {
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`);
  if (problems.length > PROBLEMS_SHOWN) lines.push(`… and ${problems.length - PROBLEMS_SHOWN} more.`);
  return lines.join("\n");
}

/** The reason on the run's AbortSignal: a dead key, an outage, a cancellation, a spent budget. */
export class RunStopped extends Error {}

/** Ends one trial as a failure of the agent's own code, of a tool, or of the model. */
export class TrialFailed extends Error {
  readonly source: "model" | "harness" | "tool";
  readonly category: "crash" | "timeout" | "rejected-request" | "step-limit" | "malformed-call" | "truncated";

  constructor(source: TrialFailed["source"], category: TrialFailed["category"], detail: string) {
    super(detail);
    this.source = source;
    this.category = category;
  }
}

/** Ends one trial with no score: the provider, the judge or passgate itself was at fault. */
export class TrialUnscored extends Error {
  readonly source: "provider" | "judge" | "passgate";

  constructor(source: TrialUnscored["source"], detail: string) {
    super(detail);
    this.source = source;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
