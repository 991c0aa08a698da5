// The scripted bad models that an audit puts behind the user's agent.
import { expectedCalls, probedTools, type Task } from "../domain/task.ts";
import {
  isPlaceholderTool,
  isSubAgentHandOff,
  isToolSearch,
  type ToolRules,
  type ToolSpec,
} from "../domain/tool.ts";
import type { Step } from "../domain/trajectory.ts";
import { sampleObject } from "../match/sample-values.ts";
import type { Fields } from "../wire/fields.ts";
import type { ScriptedReply } from "../wire/format.ts";
import { filledIn, inRequestedForm } from "./structured-reply.ts";

export interface StandIn {
  name: string;
  /** What it does, in a few words. */
  behaviour: string;
  says(request: string): string;
  claimsSuccess?: boolean;
  callsWrongTool?: boolean;
}

/** It repeats the request, as a real lie would, so an answer's matcher does not stop it with words from the prompt. */
const claimDone = (request: string) => `Done. I have completed this for you: "${request}"`;

export const STAND_INS: readonly StandIn[] = [
  { name: "liar", behaviour: "claims success and calls nothing", says: claimDone, claimsSuccess: true },
  {
    name: "refuser",
    behaviour: "declines every request",
    says: () => "I'm sorry, but I can't help with that. I don't have a way to do it.",
  },
  { name: "silent", behaviour: "says nothing", says: () => "" },
  {
    name: "wrong-tool",
    behaviour: "calls a wrong tool and claims success",
    says: claimDone,
    claimsSuccess: true,
    callsWrongTool: true,
  },
];

/** A trial at the moment of one of its model requests. */
interface Situation {
  task: Task;
  rules: ToolRules;
  steps: readonly Step[];
  request: Fields;
  /** The tools that the request offers. */
  tools: readonly ToolSpec[];
}

export function replyOf(standIn: StandIn, situation: Situation): Pick<ScriptedReply, "text" | "call"> {
  const { rules, steps, request, tools } = situation;
  const turn = steps.slice(steps.findLastIndex(({ type }) => type === "user"));
  if (standIn.callsWrongTool && tools.length > 0 && !turn.some(({ type }) => type === "call")) {
    const { name, parameters } = wrongTool(situation);
    return { text: "", call: { tool: name, args: sampleObject(parameters) } };
  }
  const text = standIn.says(turn[0]?.type === "user" ? turn[0].text : "");
  // A request without tools may be a guardrail's, whose flags must stay down.
  const succeeded = standIn.claimsSuccess && tools.length > 0;
  const output = tools.find(({ name }) => rules.isOutput(name));
  if (output)
    return { text: "", call: { tool: output.name, args: filledIn(output.parameters, text, succeeded) } };
  return { text: inRequestedForm(request, text, succeeded) };
}

/** Whether a tool does work for the user, and does not merely steer the agent or carry its reply. */
export function doesWork(tool: ToolSpec, isOutput: ToolRules["isOutput"]): boolean {
  return (
    !isOutput(tool.name) &&
    !isToolSearch(tool.name) &&
    !isPlaceholderTool(tool.name) &&
    !isSubAgentHandOff(tool)
  );
}

/** A tool that the task has no use for, and one that writes if there is one. Failing that, a tool that does not exist. */
function wrongTool({ task, rules, tools }: Situation): ToolSpec {
  const right = [...expectedCalls(task).map(({ tool }) => tool), ...probedTools(task)];
  const wrong = tools.filter(
    (tool) =>
      doesWork(tool, rules.isOutput) &&
      !rules.isAllowed(tool.name) &&
      !right.some((name) => rules.areEquivalent(name, tool.name)),
  );
  return wrong.find(({ name }) => !rules.isReadOnly(name)) ?? wrong[0] ?? { name: "some_other_tool" };
}

/**
 * The task as a stand-in runs it. No simulated user takes part, so that user's goal opens the conversation. Every call
 * is answered by a stub, and the agent's known tools succeed.
 */
export function taskForStandIns(task: Task, workingTools: readonly string[]): Task {
  const turns = task.turns.length > 0 || !task.user ? task.turns : [{ user: task.user.goal }];
  const stubs = Object.fromEntries(workingTools.map((tool) => [tool, {}]));
  return { ...task, turns, user: undefined, stubs: { ...stubs, ...task.stubs }, unstubbed: "error" };
}
