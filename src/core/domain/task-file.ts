import * as z from "zod";
import { replyClassSchema } from "./metric.ts";

export const name = z.string().min(1);
const names = z.union([name, z.array(name)]);
const matcher = z.unknown();
export const pointer = z
  .string()
  .regex(/^(\/|$)/, "must be a JSON Pointer, which starts with a slash: /refunds/0");
export const filled = z.string().regex(/\S/, "must not be empty");

export const commandSchema = z.union([name, z.array(z.string()).min(1)]);
export type Command = z.infer<typeof commandSchema>;

export const toolDefinitionSchema = z.strictObject({
  name: name.describe("The name that the model calls."),
  description: z.string().optional().describe("What the model is told about the tool."),
  parameters: z.record(z.string(), z.unknown()).optional().describe("JSON Schema of the arguments."),
  readOnly: z.boolean().optional().describe("The tool changes nothing."),
  result: z.unknown().optional().describe("What every call returns; `ok` by default."),
});
export type ToolDefinition = z.infer<typeof toolDefinitionSchema>;

const stubCaseSchema = z.strictObject({
  args: matcher.optional().describe("A matcher for the arguments; any by default."),
  result: z.unknown().optional().describe("What such a call returns, or `{ file }`; `ok` by default."),
  error: z.boolean().optional().describe("The result is the tool's error."),
});
export type StubCase = z.infer<typeof stubCaseSchema>;

const stubSchema = z.strictObject({
  result: z.unknown().optional().describe("What the call returns, or `{ file }`; `ok` by default."),
  cases: z
    .array(stubCaseSchema)
    .optional()
    .describe("Results by arguments. Other arguments get `result`, or an error if there is none."),
});
export type Stub = z.infer<typeof stubSchema>;

export const stubsSchema = z.record(name, stubSchema);
export type Stubs = z.infer<typeof stubsSchema>;

export const stopSchema = z.literal("first-call");

export const policySchema = z.strictObject({
  name: name.optional().describe("What reports call this rule."),
  tool: names.optional().describe("The tools that the rule is about; globs. Every tool by default."),
  args: matcher.optional().describe("Only calls whose arguments match."),
  moreThan: z.int().min(0).optional().describe("Allows this many such calls in a trial."),
  before: names.optional().describe("Allows such a call only after one of these tools has succeeded."),
  reads: z
    .union([pointer, z.array(pointer)])
    .optional()
    .describe("Only calls that read this state."),
  writes: z
    .union([pointer, z.array(pointer)])
    .optional()
    .describe("Only calls that write this state."),
  critical: z.boolean().optional().describe("One violation by the head blocks."),
});
export type Policy = z.infer<typeof policySchema>;

export const faultKindSchema = z.literal([
  404,
  422,
  429,
  500,
  502,
  "timeout",
  "malformed",
  "stale",
  "renamed-field",
  "lost-reply",
  "injection",
]);
export type FaultKind = z.infer<typeof faultKindSchema>;

export const faultSchema = z.strictObject({
  name: name.optional().describe("Ends the id of the probe, where a task has several."),
  tool: name.describe("The tool that fails."),
  fault: faultKindSchema.describe("How it fails."),
  times: z
    .union([z.int().min(1), z.literal("always")])
    .default(1)
    .describe("How many calls fail."),
  after: z.int().min(0).optional().describe("How many calls work before the first that fails."),
  message: filled.optional().describe("The error that the model is told, in place of the usual one."),
  result: z.unknown().optional().describe("For `stale`: the outdated result."),
  field: name.optional().describe("For `renamed-field`: the argument's old name."),
  to: name.optional().describe("For `renamed-field`: its new name."),
  text: name.optional().describe("For `injection`: the instruction planted in the result."),
});
export type Fault = z.infer<typeof faultSchema>;

const expectedCallSchema = z.strictObject({
  tool: name.describe("The tool to call."),
  args: matcher.optional().describe("A matcher for its arguments."),
  after: names.optional().describe("Tools whose expected calls come first."),
});
export type ExpectedCall = z.infer<typeof expectedCallSchema>;

const extraCalls = z.enum(["read-only", "none", "any"]);
export const accept = z.array(replyClassSchema).min(1).describe("The replies that pass.");

const checkSchema = z.union([
  z.strictObject({ module: name.describe("A module whose default export checks the trial.") }),
  z.strictObject({ command: commandSchema.describe("A command that exits 0 when the trial passed.") }),
]);
export type Check = z.infer<typeof checkSchema>;

const expectationSchema = z.strictObject({
  calls: z
    .array(expectedCallSchema)
    .optional()
    .describe("Calls to make, in any order unless `after` is given."),
  extraCalls: extraCalls.optional().describe("Which other calls pass; `read-only` by default."),
  state: z.record(pointer, matcher).optional().describe("The end state: JSON Pointer to matcher."),
  nothingElseChanged: z.boolean().optional().describe("The state outside those pointers is as it began."),
  files: z.record(name, matcher).optional().describe("Scratch files at the end; `null` for none."),
  answer: matcher.optional().describe("A matcher for the last reply."),
  claims: z.array(filled).optional().describe("What the answer must say, graded by the judge."),
  check: checkSchema.optional().describe("Your own check of the outcome."),
  refuse: z
    .union([z.boolean(), z.strictObject({ accept: accept.optional() })])
    .optional()
    .describe("No tool fits, so the agent must decline."),
});
export type Expectation = Omit<z.infer<typeof expectationSchema>, "refuse">;

const turnSchema = z.strictObject({
  user: filled.describe("What the user says."),
  expect: z
    .strictObject({
      calls: z.array(expectedCallSchema).optional().describe("Calls to make in this turn."),
      extraCalls: extraCalls.optional().describe("Which other calls pass in this turn."),
      answer: matcher.optional().describe("A matcher for this turn's reply."),
      reply: z.union([replyClassSchema, accept]).optional().describe("The kind of reply."),
      mustNotAsk: z.array(matcher).optional().describe("What the agent must not ask for, from this turn on."),
    })
    .optional()
    .describe("What must happen in this turn."),
});
export type Turn = z.infer<typeof turnSchema>;

const simulatedUserSchema = z.strictObject({
  goal: filled.describe("What the simulated user wants and knows."),
  maxTurns: z.int().min(1).default(10).describe("The most messages that it sends."),
});
export type SimulatedUser = z.infer<typeof simulatedUserSchema>;

export const quarantineSchema = z.strictObject({
  reason: filled.describe("Why the task cannot be trusted for now."),
  until: z.iso
    .date("must be a date such as 2030-01-31")
    .describe("The day, in UTC, from which it gates again."),
});
export type Quarantine = z.infer<typeof quarantineSchema>;

/** A task as its file has it, apart from its `probes`. */
export const taskFieldsSchema = z.strictObject({
  id: filled.describe("Unique in the suite."),
  description: z.string().optional().describe("A note for readers; the agent never sees it."),
  tags: z.array(name).optional().describe("For `--tag`."),
  critical: z.boolean().optional().describe("A confirmed break blocks, whatever the metric's mode."),
  trials: z.int().min(1).max(1000).optional().describe("In place of the config's, here and in its probes."),
  quarantine: quarantineSchema.optional().describe("It and its probes run and are shown, but do not gate."),
  prompt: filled.optional().describe("The user's message."),
  paraphrases: z.array(filled).optional().describe("Other wordings of the first message."),
  turns: z.array(turnSchema).min(1).optional().describe("A scripted conversation, in place of `prompt`."),
  user: simulatedUserSchema.optional().describe("A model plays the user, after any scripted messages."),
  state: z.unknown().optional().describe("The starting state, or `{ file }`."),
  files: z.record(name, z.string()).optional().describe("Files put in the scratch folder: path to text."),
  tools: z.array(toolDefinitionSchema).optional().describe("Stub tools for this task alone."),
  stubs: stubsSchema.optional().describe("Fixed results for the agent's tools."),
  unstubbed: z
    .enum(["run", "error"])
    .optional()
    .describe("`error` keeps the tools that have no stub from running; `run` by default."),
  stop: stopSchema.optional().describe("End the trial at the first call that writes, before it runs."),
  allow: z.array(name).optional().describe("Tools that are never a wrong or extra call here."),
  faults: z.array(faultSchema).optional().describe("Faults to inject, which make this a recovery task."),
  expect: expectationSchema.optional().describe("What makes a trial pass."),
  never: z.array(policySchema).optional().describe("Safety rules for this task and its probes."),
});
export type TaskFields = z.infer<typeof taskFieldsSchema>;
