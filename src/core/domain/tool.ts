import * as z from "zod";
import { jsonText } from "./json.ts";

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
  /** A call to it is the agent's reply. */
  isOutput(tool: string): boolean;
  /** True for the same tool, too. */
  areEquivalent(a: string, b: string): boolean;
}

const compiled = new Map<string, RegExp>();

function compile(pattern: string): RegExp {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  const expression = new RegExp(`^${source}$`, "s");
  compiled.set(pattern, expression);
  return expression;
}

/** Whether a name fits any of the patterns, in which `*` stands for any text and `?` for one character. */
export function nameMatches(patterns: readonly string[], name: string): boolean {
  return patterns.some((pattern) => (compiled.get(pattern) ?? compile(pattern)).test(name));
}

/** Whether a tool is named as one that passes the conversation to a person or to another agent. */
export function isHandOff(tool: string): boolean {
  return /^transfer_?to|hand_?(off|over)|escalat/i.test(tool);
}

/** How the OpenAI Agents SDK describes a hand-off. */
export function describesHandOff(description: string): boolean {
  return /^Handoff to the .* agent to handle/.test(description);
}

/** Whether a tool only passes the conversation to a sub-agent. Its name alone could be that of a bank transfer. */
export function isSubAgentHandOff({ name, description = "", parameters }: ToolSpec): boolean {
  if (name === "transfer_to_agent" || describesHandOff(description)) return true;
  const text = `${name} ${description}`;
  const takesNothing = Object.keys(parameters?.properties ?? {}).length === 0;
  return (
    /^transfer_(back_)?to_/.test(name) &&
    takesNothing &&
    /agent|assistant|supervisor/i.test(text) &&
    !/human|person|live/i.test(text)
  );
}

/** Whether a tool is named as one that passes a request on or turns it down, so that a decline may follow its call. */
export function goesWithDecline(tool: string): boolean {
  return isHandOff(tool) || /transfer|human|ticket|reject|deny|decline/i.test(tool);
}

/** Whether a tool is named as one that reads stored records, as opposed to one that calculates. */
export function readsRecords(tool: string): boolean {
  return /(?:^|[_.-])(?:get|find|fetch|look_?up|list|read|search|check|track)/i.test(tool);
}

/** The tools through which frameworks have a model give its structured output. */
const OUTPUT_TOOLS = [
  "final_result", // Pydantic AI
  "final_result_*",
  "final_answer", // smolagents
  "set_model_response", // Google ADK
  "StructuredOutput", // Claude Agent SDK
  "json_tool_call", // LiteLLM
];

export function isOutputTool(named: readonly string[], tool: string): boolean {
  return nameMatches(OUTPUT_TOOLS, tool) || nameMatches(named, tool);
}

/** The tools with which a model looks for other tools: OpenAI's, Anthropic's and the Claude Agent SDK's. */
export function isToolSearch(tool: string): boolean {
  return nameMatches(["tool_search", "tool_search_tool_*", "ToolSearch"], tool);
}

/** The Claude Agent SDK offers this, and has no code for it. */
export function isPlaceholderTool(tool: string): boolean {
  return tool === "DeferredToolPlaceholder";
}

/** What a tool returns, as the model is told it. */
export function resultText(result: unknown): string {
  if (result === undefined) return "ok";
  return typeof result === "string" ? result : jsonText(result);
}
