import * as z from "zod";

/** A tool as the model is shown it. */
export const toolSpecSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  parameters: z.record(z.string(), z.unknown()).optional(),
  readOnly: z.boolean().optional(),
});
export type ToolSpec = z.infer<typeof toolSpecSchema>;

/** What the grading config says about tools, for one task on one side. */
export interface ToolRules {
  isReadOnly(tool: string): boolean;
  /** Under `allow`, suite-wide or in the task: never a wrong or extra call. */
  isAllowed(tool: string): boolean;
  /** True for the same tool, too. */
  areEquivalent(a: string, b: string): boolean;
}

/** Whether a name fits any of the patterns, in which `*` stands for any text and `?` for one character. */
export function nameMatches(patterns: readonly string[], name: string): boolean {
  return patterns.some((pattern) => {
    if (!/[*?]/.test(pattern)) return pattern === name;
    const source = pattern
      .replace(/[.+^${}()|[\]\\]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replaceAll("?", ".");
    return new RegExp(`^${source}$`, "s").test(name);
  });
}
