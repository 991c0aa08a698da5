const MIB = 1024 * 1024;

/** Fixed bounds, well above real use. docs/limits.md states each. */
export const LIMITS = {
  fileBytes: 32 * MIB,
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

/** Cuts text at a limit, and says so in the text. */
export function cutAt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit)}\n[cut by passgate: ${text.length - limit} more characters]`;
}

/** The time for work beside a trial's own: loading tools, a hook, a check, the judge. A short trial does not shorten it. */
export function secondsAroundTrial({ trialSeconds }: { trialSeconds: number }): number {
  return Math.max(60, trialSeconds);
}
