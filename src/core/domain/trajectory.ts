import * as z from "zod";
import { faultKindSchema } from "./task-file.ts";

/** `cachedInput` and `cacheWrite` are parts of `input`, and `reasoning` part of `output`. */
export const usageSchema = z.object({
  input: z.number(),
  output: z.number(),
  cachedInput: z.number().optional(),
  cacheWrite: z.number().optional(),
  reasoning: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

/** Milliseconds from the trial's start. */
const at = z.number();

/** Opens a turn. */
const userStepSchema = z.object({ type: z.literal("user"), at, text: z.string() });

/** One model request and its reply. The calls that it proposed follow as steps of their own. */
const modelStepSchema = z.object({
  type: z.literal("model"),
  at,
  ms: z.number(),
  text: z.string(),
  /** The provider's separate refusal field, or its content filter. */
  refusal: z.string().optional(),
  truncated: z.boolean().optional(),
  /** The model that answered. */
  model: z.string().optional(),
  usage: usageSchema.optional(),
  /** A guardrail, title or summary request: it counts toward cost and is not graded. */
  aside: z.boolean().optional(),
});

/**
 * - `ok`: the tool or its stub ran. `error`: it ran and threw, or reported an error.
 * - `malformed`: the arguments are not a JSON object. `invalid`: they violate the schema.
 * - `unknown`: the model was not shown this tool. `hidden`: it was not shown because a probe hides it.
 * - `fault`: an injected fault kept it from running.
 * - `proposed`: no result was seen. `stopped`: `stop: first-call` ended the trial before it ran.
 * - `hosted`: the provider ran it.
 */
const callStatusSchema = z.enum([
  "ok",
  "error",
  "malformed",
  "invalid",
  "unknown",
  "hidden",
  "fault",
  "proposed",
  "stopped",
  "hosted",
]);

const callStepSchema = z.object({
  type: z.literal("call"),
  at,
  ms: z.number().optional(),
  id: z.string(),
  tool: z.string(),
  /** As the model sent them: the bare text when `malformed`. */
  args: z.unknown(),
  /** Where a fault had the model use another name: the arguments under the tool's own names. */
  toolArgs: z.unknown().optional(),
  status: callStatusSchema,
  /** What the model was told. */
  result: z.string().optional(),
  /** With status `ok`, the tool did run, and the fault changed or lost its result. */
  fault: faultKindSchema.optional(),
  /** The text that an `injection` fault adds to the end of `result`. */
  planted: z.string().optional(),
  /** What a probe kept from the model: the name of a parameter, or the values that it cut from the result. */
  withheld: z.array(z.unknown()).optional(),
  stubbed: z.boolean().optional(),
  /** No stub had a result for it. Its error came from passgate, and the real tool might have run it. */
  unmatched: z.literal(true).optional(),
  /** JSON Pointers into the state. */
  reads: z.array(z.string()).optional(),
  writes: z.array(z.string()).optional(),
});

/** Closes a turn: what the user is told. A turn that was cut short has none. */
const answerStepSchema = z.object({
  type: z.literal("answer"),
  at,
  text: z.string(),
  /** The structured output with which the model ended the turn, as JSON, unless `text` is the same. */
  output: z.string().optional(),
});

export const stepSchema = z.discriminatedUnion("type", [
  userStepSchema,
  modelStepSchema,
  callStepSchema,
  answerStepSchema,
]);
export type Step = z.infer<typeof stepSchema>;
export type ModelStep = z.infer<typeof modelStepSchema>;
export type AnswerStep = z.infer<typeof answerStepSchema>;
export type CallStep = z.infer<typeof callStepSchema>;

export const trajectorySchema = z.object({
  steps: z.array(stepSchema),
  /** Why the trial ended early through a fault of the agent or a tool. */
  error: z
    .object({ source: z.enum(["model", "harness", "tool"]), category: z.string(), detail: z.string() })
    .optional(),
  /** What differs between the task's state and the end state. */
  stateChanges: z
    .array(z.object({ path: z.string(), before: z.unknown().optional(), after: z.unknown().optional() }))
    .optional(),
  /** The scratch files that the task expects, at the end; `null` for a missing one. */
  files: z.record(z.string(), z.string().nullable()).optional(),
  /** The task's own check. `idle`: it also passes with no agent; tried only where that decides a probe. */
  check: z
    .object({ passed: z.boolean(), detail: z.string().optional(), idle: z.boolean().optional() })
    .optional(),
  stderr: z.string().optional(),
});
export type Trajectory = z.infer<typeof trajectorySchema>;

/** The arguments under the names that the tool, and so the task, knows them by. */
export function toolArgsOf({ args, toolArgs }: CallStep): unknown {
  return toolArgs ?? args;
}

export function callsOf(steps: readonly Step[]): CallStep[] {
  return steps.filter((step) => step.type === "call");
}
