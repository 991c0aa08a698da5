const MIB = 1024 * 1024;

/** Fixed bounds, well above real use. docs/limits.md states each. */
export const LIMITS = {
  fileBytes: 32 * MIB,
  /** A text file that `analyze` reads. Node cannot hold a longer string than 512 MiB. */
  outcomeFileBytes: 500 * MIB,
  tasks: 50_000,
  nesting: 64,
  /** Values in one file once its YAML aliases are expanded. */
  values: 5_000_000,
  toolResultCharacters: 1_000_000,
  modelReplyBytes: 16 * MIB,
  stepTextCharacters: 1_000_000,
  stderrCharacters: 16_000,
  pathsPerStep: 10_000,
  patternSeconds: 2,
} as const;

const LONGEST_KEY = 256;

/**
 * Cuts text at a limit, and says so in the text. Also drops the last word, since half of a key could not be
 * redacted.
 */
export function cutAt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = limit - (/\S*$/.exec(text.slice(Math.max(0, limit - LONGEST_KEY), limit))?.[0].length ?? 0);
  return `${text.slice(0, end)}\n[cut by passgate: ${text.length - end} more characters]`;
}

/**
 * The time limit for loading tools, a hook, a check or the judge. It is at least 60 seconds, even for short trials.
 */
export function secondsAroundTrial({ trialSeconds }: { trialSeconds: number }): number {
  return Math.max(60, trialSeconds);
}
