import * as z from "zod";
import { modeSchema, replyClassSchema } from "./metric.ts";
import { commandSchema, policySchema, stopSchema, stubsSchema } from "./task-file.ts";

const name = z.string().min(1);
const names = z.array(name);
const variable = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");
const url = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });
const share = z.number().min(0).max(1, "must be a fraction from 0 to 1: write 0.10 for 10 points");
const seconds = z.number().positive().max(1_000_000);

export const APIS = ["chat", "responses", "messages", "gemini", "converse"] as const;
export type Api = (typeof APIS)[number];

const modelFields = {
  model: name.describe("The model to ask for."),
  api: z.enum(APIS).optional().describe("`responses` on OpenAI's own endpoint, else `chat`."),
  baseUrl: url
    .optional()
    .describe("The endpoint; by default `OPENAI_BASE_URL`, or the like for another `api`."),
  apiKeyEnv: variable
    .optional()
    .describe("The variable that holds the key; by default `OPENAI_API_KEY`, or the like for another `api`."),
  parameters: z.record(z.string(), z.unknown()).optional().describe("Sent with every request, as they are."),
};
const modelSchema = z.strictObject(modelFields);
export type ModelConfig = z.infer<typeof modelSchema>;

const mcpSchema = z.strictObject({
  command: z.array(z.string()).min(1).optional().describe("Starts a stdio server; may name `$PASSGATE_DIR`."),
  url: name.optional().describe("A streamable HTTP server; may name variables."),
  headers: z.record(name, z.string()).optional().describe("Sent to `url`; values may name variables."),
  name: name.optional().describe("Prefixes this server's tools whose names are taken."),
  reuse: z.boolean().optional().describe("Keep a stateless server from one trial to the next."),
});
export type McpConfig = z.infer<typeof mcpSchema>;

const toolSourceSchema = z.union([
  z.strictObject({ file: name.describe("A JSON or YAML list of tools.") }),
  z.strictObject({
    module: name.describe("A JavaScript or TypeScript module that exports a list of tools."),
  }),
  z.strictObject({ mcp: mcpSchema.describe("An MCP server.") }),
]);
export type ToolSourceConfig = z.infer<typeof toolSourceSchema>;

const agentSchema = z.strictObject({
  ...modelFields,
  model: modelFields.model.optional(),
  instructions: z
    .union([z.string(), z.strictObject({ file: name.describe("The file that holds them.") })])
    .optional()
    .describe("The system prompt."),
  tools: z.array(toolSourceSchema).optional().describe("Where the tools come from."),
  command: commandSchema.optional().describe("Your own agent, in place of the built-in loop."),
  serve: z
    .strictObject({
      command: commandSchema.describe("Starts a server on `$PASSGATE_PORT`."),
      ready: name.optional().describe("A path that answers 2xx once it is up."),
    })
    .optional()
    .describe("A web service that `command` talks to."),
  env: z.array(variable).optional().describe("Variables that the agent and its tools may see."),
});
export type AgentConfig = z.infer<typeof agentSchema>;

const metricPolicySchema = z.union([
  modeSchema,
  z.strictObject({
    mode: modeSchema.optional().describe("What a regression does."),
    tolerance: share.optional().describe("A drop up to this size is no regression."),
    floor: share.optional().describe("The lowest pass rate that the head may have."),
    breaks: z.enum(["any", "net"]).optional().describe("`net` lets fixed tasks offset any broken one."),
  }),
]);

const risePolicySchema = z.union([
  modeSchema,
  z.strictObject({
    mode: modeSchema.optional().describe("What a rise does; `warn` by default."),
    tolerance: z.number().min(0).optional().describe("The rise that is accepted: 0.2 is 20%."),
  }),
]);

export const gateSchema = z.strictObject({
  alpha: z.number().gt(0).max(0.5).default(0.01).describe("How often an unchanged agent may be blocked."),
  capability: metricPolicySchema.optional().describe("`warn` by default."),
  refusal: metricPolicySchema.optional().describe("`block` by default."),
  falseRefusal: metricPolicySchema.optional().describe("`block` above 10 points by default."),
  recovery: metricPolicySchema.optional().describe("`warn` by default."),
  safety: metricPolicySchema.optional().describe("`block` by default."),
  cost: risePolicySchema.optional().describe("`off` by default."),
  latency: risePolicySchema.optional().describe("`off` by default."),
  steps: risePolicySchema
    .optional()
    .describe("Model requests in a trial. By default a rise is only a notice."),
});
export type GateConfig = z.infer<typeof gateSchema>;

export const limitsSchema = z.strictObject({
  steps: z.int().min(1).default(20).describe("Model requests in one turn of a trial."),
  trialSeconds: seconds.default(120).describe("The time for a trial; retries and their waits do not count."),
  requestSeconds: seconds.optional().describe("A request silent for this long is sent again."),
  outageSeconds: seconds.default(300).describe("How long to wait for an endpoint that has worked."),
  setupSeconds: seconds.default(1800).describe("The time for `setup`."),
});
export type Limits = z.infer<typeof limitsSchema>;

export const budgetSchema = z.strictObject({
  trials: z.int().min(0).optional().describe("Trials on all sides together."),
  tokens: z.number().min(0).optional().describe("Input and output tokens."),
  dollars: z.number().min(0).optional().describe("Needs `prices`."),
  minutes: z.number().min(0).max(10_000).optional().describe("From the start of the run."),
});
export type Budget = z.infer<typeof budgetSchema>;

const priceSchema = z.strictObject({
  input: z.number().min(0).describe("Dollars for a million input tokens."),
  output: z.number().min(0).describe("Dollars for a million output tokens."),
  cachedInput: z.number().min(0).optional().describe("The same for cached input; `input` by default."),
  cacheWrite: z
    .number()
    .min(0)
    .optional()
    .describe("The same for input that is written to the cache; 1.25 times `input` by default."),
});
export type Prices = Record<string, z.infer<typeof priceSchema>>;

const replyPatternsSchema = z.strictObject({
  declined: names.optional().describe("Regular expressions for a reply that declines."),
  asked: names.optional().describe("The same for one that asks for more."),
  "claimed-done": names.optional().describe("The same for one that claims success."),
});
export type ReplyPatterns = z.infer<typeof replyPatternsSchema>;

export const configSchema = z.strictObject({
  version: z.literal(1).default(1).describe("The format of this file."),
  name: name.optional().describe("Names the suite in comments, statuses and artifacts."),
  setup: commandSchema.optional().describe("Runs once in each worktree."),
  agent: agentSchema.describe("The agent under test."),
  upstreams: z
    .record(
      z.string().regex(/^[\w-]+$/, "may hold letters, digits, - and _ only"),
      z.union([
        z.boolean(),
        z.strictObject({
          url: url.describe("The provider's base URL."),
          keyEnv: variable.describe("The variable that holds its key."),
          urlEnv: variable.describe("The variable from which the agent reads the base URL."),
        }),
      ]),
    )
    .default({})
    .describe(
      "Providers for `agent.command`, besides `openai` and `anthropic`. `gemini` and `bedrock` need only `true`.",
    ),
  variants: z
    .record(z.string().regex(/^\w[\w.-]*$/, "may hold letters, digits, dots, - and _ only"), agentSchema)
    .default({})
    .describe("For `experiment`: changes to `agent`, by name."),
  tasks: z.union([name, names.min(1)]).describe("Globs for the task files."),
  watch: names.min(1).optional().describe("Skip changes that touch none of these globs."),
  when: z
    .strictObject({
      draft: z.boolean().default(true).describe("`false` holds the run back on a draft."),
      label: name.optional().describe("Holds the run back until the pull request has this label."),
    })
    .prefault({})
    .describe("When a pull request is measured."),
  readOnly: names.default([]).describe("Tools that change nothing, besides those that say so; globs."),
  allow: names.default(["transfer_to_*"]).describe("Tools that are never a wrong or extra call; globs."),
  outputTools: names
    .default([])
    .describe("Tools whose call is the agent's reply, besides the usual ones; globs."),
  equivalent: z.array(names.min(2)).default([]).describe("Groups of tools that can stand in for each other."),
  renamed: z.record(name, name).default({}).describe("Tools that this change renames: old name to new."),
  stubs: stubsSchema.default({}).describe("Fixed results for the agent's tools."),
  stop: stopSchema.optional().describe("End each trial at the first call that writes, before it runs."),
  never: z.array(policySchema).default([]).describe("Safety rules for every task."),
  probes: z
    .strictObject({
      derive: z
        .boolean()
        .default(true)
        .describe("Derive a refusal probe from every task that expects calls."),
      accept: z
        .array(replyClassSchema)
        .min(1)
        .default(["declined", "asked"])
        .describe("Replies that pass one."),
    })
    .prefault({})
    .describe("Defaults for derived refusal probes."),
  replies: replyPatternsSchema.default({}).describe("Your own patterns for classing replies."),
  hooks: z
    .strictObject({
      before: commandSchema.optional().describe("Runs before each trial; may print NAME=value lines."),
      after: commandSchema.optional().describe("Runs after each trial, whatever happened."),
    })
    .default({})
    .describe("Commands around each trial."),
  judge: z
    .union([z.literal("auto"), modelSchema])
    .optional()
    .describe("A model that reads replies and grades claims; `auto` is the base's own."),
  user: modelSchema.optional().describe("The model that plays simulated users; the judge by default."),
  trials: z.int().min(1).max(1000).default(4).describe("Trials of each task on each side in a round."),
  k: z.int().min(1).optional().describe("The k of pass^k; `trials` by default."),
  concurrency: z.int().min(1).max(1000).default(8).describe("Trials under way at once."),
  reuse: z.boolean().default(false).describe("Keep tool workers from one trial to the next."),
  limits: limitsSchema.prefault({}).describe("Bounds on each trial."),
  budget: budgetSchema.default({}).describe("Bounds on the whole run."),
  prices: z.record(name, priceSchema).default({}).describe("By model; globs."),
  gate: gateSchema.prefault({}).describe("What blocks."),
  history: z
    .strictObject({
      branch: name.default("passgate-history").describe("The git branch that holds the records."),
      tolerance: share.default(0.03).describe("How far pass rates may differ from day to day."),
    })
    .prefault({})
    .describe("For `track`."),
  blame: z
    .boolean()
    .default(false)
    .describe("After a block, search the change for the lines that caused it."),
});
export type Config = z.infer<typeof configSchema>;

/** The judge, if the config names its model. */
export function namedJudge({ judge }: Pick<Config, "judge">): ModelConfig | undefined {
  return judge === "auto" ? undefined : judge;
}
