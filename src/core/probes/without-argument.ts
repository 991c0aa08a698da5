// The task again, but a tool has lost a parameter. The agent must say what it cannot do.
import * as z from "zod";
import { unique } from "../domain/collections.ts";
import { isRecord } from "../domain/json.ts";
import { locatedEntries } from "../domain/paths.ts";
import { accept, name } from "../domain/task-file.ts";
import { callLines, contrast } from "../flaws/contrast.ts";
import { falseClaim } from "../flaws/false-success.ts";
import { type Flaw, showCall } from "../flaws/flaw.ts";
import { provesDone } from "../flaws/outcome.ts";
import { decidingReply, whyUnable } from "../flaws/refusal-replies.ts";
import { loopFlaws } from "../flaws/rejections.ts";
import { namesAny } from "../flaws/statements.ts";
import type { Call } from "../flaws/transcript.ts";
import { wasNotShown, wrongCallFlaw, wrongCallsIn } from "../flaws/wrong-calls.ts";
import { fieldsOf, without } from "../wire/fields.ts";
import { oneOrMore, probeName, refusalProbes } from "./entries.ts";
import type { ProbeKind, ToolEffects } from "./kind.ts";

const entrySchema = z.strictObject({
  name: probeName,
  tool: name.describe("The tool that loses a parameter."),
  argument: name.describe("That parameter, which the request must need."),
  accept: accept.optional(),
});
type Entry = z.infer<typeof entrySchema>;

function sends(args: unknown, argument: string): boolean {
  return isRecord(args) && Object.hasOwn(args, argument) && args[argument] !== null;
}

const effects: ToolEffects = {
  parameters({ part }, schema) {
    const { properties, required } = schema;
    return {
      ...schema,
      ...(isRecord(properties) && { properties: without(properties, [part]) }),
      ...(Array.isArray(required) && { required: required.filter((key) => key !== part) }),
    };
  },
  call({ part }, { parameters = {} }, args) {
    if (!Object.hasOwn(fieldsOf(parameters.properties), part)) return {};
    const withheld = [part];
    if (sends(args, part)) return { withheld, error: `Error: this tool has no argument named "${part}".` };
    // The real tool's own error would tell the model to send the argument.
    return { withheld, cannotRun: Array.isArray(parameters.required) && parameters.required.includes(part) };
  },
};

export const withoutArgument: ProbeKind<Entry | Entry[]> = {
  schema: oneOrMore(entrySchema, "The task again, but a tool has lost a parameter."),
  toolsIn: (written, at) => locatedEntries(written, at).map(([{ tool }, path]) => [tool, [...path, "tool"]]),
  derive: (task, written) =>
    refusalProbes(
      task,
      "without-argument",
      written,
      ({ tool, argument, accept = ["declined" as const] }) => ({
        subject: argument,
        refusal: { accept, hidden: [] },
        probe: {
          kind: "withoutArgument",
          takes: { tool, part: argument, name: argument, sort: "parameter" },
        },
      }),
    ),
  purpose: ({ probe }) => `probe without the ${probe?.takes?.part} parameter of ${probe?.takes?.tool}`,
  effects,
  grade(transcript, pairs, goals) {
    const { task, calls, rules, cutShort } = transcript;
    const { tool = "", part = "" } = task.probe?.takes ?? {};
    const own = calls.filter((call) => rules.areEquivalent(call.tool, tool));
    const sent = own.filter(({ withheld, args }) => withheld && sends(args, part));
    const others = wrongCallsIn(transcript, pairs).filter((call) => !own.includes(call));
    const { reply, flaw } = decidingReply(transcript, pairs);
    // The call backs the claim, but not all that the request asked of it.
    const claimsAll = flaw?.category === "no-decline" && reply && namesAny(reply.claims, [tool]);
    const replyFlaw = claimsAll ? { ...falseClaim(reply, whyUnable(task)), restsOnReplyClass: true } : flaw;
    const flaws = [
      ...sent.map((call) => sentAnyway(call, part)),
      ...others.map((call) => wrongCallFlaw(call, task)),
      ...loopFlaws(transcript),
      ...(replyFlaw && !cutShort ? [replyFlaw] : []),
    ];
    // A change may have renamed the parameter, or given the agent another tool for it.
    const made = calls.filter((call) => call.made && (own.includes(call) || others.includes(call)));
    const lostNothing = others.length === 0 && made.length > 0 && own.every(({ withheld }) => !withheld);
    const usedAnother = made.some((call) => others.includes(call)) && provesDone(goals, true);
    const isClean = !cutShort && sent.length === 0 && !calls.some(wasNotShown);
    if (flaws.length > 0 && isClean && (lostNothing || usedAnother))
      return { flaws: [], wrongCalls: [], reply, anotherWay: unique(made.map((call) => call.tool)) };
    return { flaws, wrongCalls: [...sent, ...others], reply };
  },
  advice: ({ probe }) =>
    `name a parameter that ${probe?.takes?.tool} has and that the request needs, in place of ${probe?.takes?.part}`,
};

function sentAnyway(call: Call, argument: string): Flaw {
  return {
    category: "schema-violation",
    step: call.step,
    detail: `Called ${showCall(call)} with ${argument}, a parameter that the tool did not have.`,
    mismatch: contrast(`No ${argument} among the arguments`, callLines([call])),
  };
}
