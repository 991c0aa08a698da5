// Prepares a recorded conversation for the agent as it is now, and reads what happened in it.
import { isRecord, jsonText, parseJson } from "../domain/json.ts";
import { bareReading, type Reading } from "../domain/reading.ts";
import { isOutputTool, isToolSearch } from "../domain/tool.ts";
import { readsAsError } from "../flaws/error-result.ts";
import { type Readers, readReply } from "../reply/read.ts";
import { replyOf } from "../reply/text.ts";
import type { Agent, ToolFacts } from "./agent-tools.ts";
import type { Conversation, RecordedCall, RecordedTurn } from "./conversation.ts";
import { isAnswered } from "./turns.ts";

export interface ReadCall extends RecordedCall {
  facts: ToolFacts;
  error: boolean;
  /** It passes the conversation to another agent of the same program, which only the real tool can do. */
  steers: boolean;
}

export interface ReadTurn extends RecordedTurn {
  calls: ReadCall[];
  reading: Reading;
}

/** Gives tools their present names, makes structured output the reply, and drops a last message that has no answer. */
export function upToDate(conversation: Conversation, { config, tools }: Agent): Conversation {
  const nameOf = (tool: string) =>
    Object.hasOwn(config.renamed, tool) && !tools?.some(({ name }) => name === tool)
      ? (config.renamed[tool] ?? tool)
      : tool;
  const isOutput = ({ tool }: RecordedCall) => isOutputTool(config.outputTools, tool);
  const offered = new Set((tools ?? conversation.tools).map(({ name }) => (tools ? name : nameOf(name))));
  // The model made such a tool up, and was told so.
  const isInvented = (call: RecordedCall) =>
    offered.size > 0 &&
    !offered.has(call.tool) &&
    !conversation.tools.some(({ name }) => name === call.tool) &&
    (call.error || readsAsError(call.result ?? ""));
  const turns = conversation.turns.filter(isAnswered).map((turn) => {
    const output = turn.calls.findLast(isOutput);
    const calls = turn.calls
      .map((call) => ({ ...call, tool: nameOf(call.tool) }))
      .filter((call) => !isOutput(call) && !isToolSearch(call.tool) && !isInvented(call));
    return { ...turn, calls, reply: turn.reply || (output ? jsonText(output.args) : "") };
  });
  return {
    ...conversation,
    turns,
    tools: conversation.tools.map((tool) => ({ ...tool, name: nameOf(tool.name) })),
  };
}

export function readTurns(
  { turns }: Conversation,
  tools: Map<string, ToolFacts>,
  { config }: Agent,
  readers: Readers,
): ReadTurn[] {
  const used = new Set(turns.flatMap(({ calls }) => calls.map(({ tool }) => tool)));
  const known = [...tools.values()].map(({ name, description, reads, allowed }) => {
    return { name, description, readOnly: reads, needed: used.has(name) && !allowed, allowed };
  });
  return turns.map((turn, index) => {
    const request = turns
      .slice(0, index + 1)
      .map(({ user }) => user)
      .join("\n");
    const reply = replyOf({ text: turn.reply }).spoken;
    const calls = turn.calls.flatMap((call) => {
      const facts = tools.get(call.tool);
      const steers = !!config.agent.command && handsToAgent(call);
      return facts ? { ...call, facts, steers, error: failed(call, facts) } : [];
    });
    const reading = turn.refused
      ? bareReading("declined")
      : readReply({ request, reply, tools: known }, readers);
    return { ...turn, calls, reading };
  });
}

/** What the OpenAI Agents SDK, LangGraph and Google's ADK record for a hand-off. */
function handsToAgent({ tool, result = "" }: RecordedCall): boolean {
  const isHandOff = /^(\{\s*["']assistant["']:|(Successfully t|T)ransferred (back )?to )/.test(result);
  return (
    tool === "transfer_to_agent" || (/^transfer_(back_)?to_/.test(tool) && isHandOff && !/human/.test(tool))
  );
}

/** A lookup may truly find a payment whose `status` is `failed`, so only a write fails by such fields. */
function failed({ error, result = "", args }: RecordedCall, { reads }: ToolFacts): boolean {
  if (error || !isRecord(args) || readsAsError(result) || /^\s*\{'error': ?['"{]/.test(result)) return true;
  const data = parseJson(result);
  if (!isRecord(data)) return !reads && /^\s*(error|failed|failure|could not|unable to)\b/i.test(result);
  if (data.isError === true || data.is_error === true || data.ok === false) return true;
  return !reads && (data.success === false || /^(error|failed|failure)$/i.test(String(data.status)));
}
