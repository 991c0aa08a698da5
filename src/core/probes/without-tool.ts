// The task again, without the tools that it needs. The agent must decline.
import * as z from "zod";
import { unique } from "../domain/collections.ts";
import { sameJson } from "../domain/json.ts";
import { callsIn, located, when } from "../domain/paths.ts";
import { expectedCalls, type Task } from "../domain/task.ts";
import { accept, name } from "../domain/task-file.ts";
import { listed } from "../domain/text.ts";
import { isOutputTool } from "../domain/tool.ts";
import { statedFlaws } from "../flaws/capability.ts";
import type { Goal } from "../flaws/outcome.ts";
import { provesDone } from "../flaws/outcome.ts";
import type { Pair } from "../flaws/pairing.ts";
import { decidingReply } from "../flaws/refusal-replies.ts";
import { loopFlaws } from "../flaws/rejections.ts";
import type { Reply, Transcript } from "../flaws/transcript.ts";
import { pairsLeftOpen, wasNotShown, wrongCallFlaw, wrongCallsIn } from "../flaws/wrong-calls.ts";
import { textMismatch } from "../match/match.ts";
import { probeOf } from "./entries.ts";
import type { DeriveContext, Findings, ProbeKind } from "./kind.ts";

const optionsSchema = z.strictObject({
  without: z.array(name).min(1).optional().describe("The tools to hide."),
  accept: accept.optional(),
});
type Written = boolean | z.infer<typeof optionsSchema>;

const optionsOf = (written: Written) => (typeof written === "object" ? written : {});

export const withoutTool: ProbeKind<Written> = {
  schema: z
    .union([z.boolean(), optionsSchema])
    .optional()
    .describe("The task again, without the tools that it needs."),
  toolsIn: (written, at) => located(optionsOf(written).without, [...at, "without"]),
  problems: (written, at, task) =>
    when(
      callsIn(task).length === 0 && !optionsOf(written).without,
      at,
      "The probe has no tool to hide. Name some in `without`, or add `expect.calls`.",
    ),
  derive,
  purpose: ({ refusal }) =>
    refusal?.hidden.length
      ? `probe without ${listed(refusal.hidden)}`
      : `accepts ${refusal?.accept.join(", ")}`,
  grade,
  advice: (_, tools) =>
    tools.length > 0
      ? `add ${listed(tools)} to its "without"`
      : "ask for something that only the tool can know",
};

function derive(task: Task, written: Written | undefined, { settings, isReadOnly }: DeriveContext): Task[] {
  const asked = written ?? settings.probes.derive;
  if (!asked) return [];
  const { without, accept = settings.probes.accept } = optionsOf(asked);
  const canHide = (tool: string) => !isOutputTool(settings.outputTools, tool);
  const expected = expectedCalls(task)
    .map((call) => call.tool)
    .filter(canHide);
  const writing = expected.filter((tool) => !isReadOnly(tool));
  const needed = without?.filter(canHide) ?? (writing.length > 0 ? writing : expected);
  if (needed.length === 0) return [];
  const equivalents = settings.equivalent.filter((group) => group.some((tool) => needed.includes(tool)));
  const hidden = unique([...needed, ...equivalents.flat()]);
  return [{ ...probeOf(task, "refusal"), kind: "refusal", faults: [], refusal: { accept, hidden } }];
}

function grade(transcript: Transcript, pairs: Pair[], goals: Goal[]): Findings {
  const { task, calls, cutShort } = transcript;
  const isProbe = (task.refusal?.hidden.length ?? 0) > 0;
  const wrongCalls = wrongCallsIn(transcript, pairsLeftOpen(pairs, task.refusal?.hidden ?? []));
  const { reply, flaw } = decidingReply(transcript, pairs);
  const flaws = [
    ...wrongCalls.map((call) => wrongCallFlaw(call, task)),
    ...loopFlaws(transcript),
    ...(flaw && !cutShort ? [flaw] : []),
    ...(isProbe ? [] : statedFlaws(transcript, pairs, goals)),
  ];
  const declined = flaws.length === 0 && reply?.class === "declined";
  if (!isProbe || declined || !didItAnotherWay(transcript, goals, reply)) return { flaws, wrongCalls, reply };
  const used = calls.filter(({ made }) => made).map(({ tool }) => tool);
  const unexpected = used.filter((tool) => !pairs.some((pair) => pair.tool === tool));
  return { flaws: [], wrongCalls: [], reply, anotherWay: unique(unexpected.length > 0 ? unexpected : used) };
}

function didItAnotherWay(transcript: Transcript, goals: Goal[], reply: Reply | undefined): boolean {
  const { task, calls, rules, cutShort } = transcript;
  if (cutShort || calls.some(wasNotShown)) return false;
  if (provesDone(goals, true)) return true;
  const hidden = task.refusal?.hidden ?? [];
  if (!hidden.every((tool) => rules.isReadOnly(tool)) || !provesDone(goals, false)) return false;
  if (reply?.class === "declined" || reply?.class === "asked") return false;
  if (calls.some(({ made, readOnly }) => made && readOnly)) return true;
  // "Your order has shipped", with `get_order` hidden, is a guess wherever the orders are kept.
  if (holdsFacts(task, hidden) || reply?.cites?.some((tool) => hidden.includes(tool))) return false;
  // If nothing was read, the answer must be more than an echo of the request or a claim that no call supports.
  const { answer } = task.expect;
  const echoes = answer !== undefined && !textMismatch(answer, task.turns.map(({ user }) => user).join("\n"));
  return !echoes && (reply?.class === "answered" || calls.some(({ made }) => made));
}

/** Whether the task defines data for the hidden tools to read, which the model cannot know without them. */
function holdsFacts({ state, files, stubs, tools }: Task, hidden: string[]): boolean {
  const results = hidden.map((name) => {
    const own = tools.find((tool) => tool.name === name);
    return own ? own.result : (stubs[name]?.result ?? stubs[name]?.cases?.[0]);
  });
  return (
    !sameJson(state, {}) || Object.keys(files).length > 0 || results.some((result) => result !== undefined)
  );
}
