import { stringify } from "yaml";
import type { AgentConfig, ToolSourceConfig } from "../../core/domain/config.ts";
import { PROVIDERS } from "../../engine/model/providers.ts";
import type { Router } from "./frameworks/framework.ts";
import type { ProviderName } from "./providers.ts";

/** A value as YAML on one line, which reads the same inside brackets as outside them. */
export function scalar(value: unknown): string {
  const options = {
    collectionStyle: "flow",
    lineWidth: 0,
    flowCollectionPadding: false,
    blockQuote: false,
  } as const;
  return stringify([value], { ...options, doubleQuotedAsJSON: true })
    .trim()
    .slice(1, -1);
}

export interface ConfigParts {
  setup?: string;
  agent: AgentConfig;
  tasks: string;
  watch: string[];
  readOnly?: string[];
  providers?: ProviderName[];
}

export function configTemplate({
  setup,
  agent,
  tasks,
  watch,
  readOnly = [],
  providers = [],
}: ConfigParts): string {
  const { model, instructions, tools = [], command, serve, env = [] } = agent;
  const upstreams = providers.filter((name) => name === "gemini" || name === "bedrock");
  const own = [
    `  command: ${scalar(command)} # Gets the user's message on standard input, and prints the answer.`,
    serve && "  serve:",
    serve && `    command: ${scalar(serve.command)}`,
    serve?.ready && `    ready: ${scalar(serve.ready)}`,
    `  ${env.length > 0 ? `env: ${scalar(env)}` : "# env: [DATABASE_URL]"} # The variables that it may see. passgate sets the model's URL and key.`,
  ];
  const builtIn = [
    `  model: ${scalar(model)} # On OPENAI_BASE_URL, or OpenAI itself, with OPENAI_API_KEY.`,
    typeof instructions === "object" && `  instructions: { file: ${scalar(instructions.file)} }`,
    "  tools:",
    ...tools.map((source) => `    - ${toolSource(source)}`),
  ];
  return [
    "version: 1",
    setup && `setup: ${scalar(setup)} # Runs once in a clean checkout of each side.`,
    "agent:",
    ...(command ? own : builtIn),
    upstreams.length > 0 && `upstreams: { ${upstreams.map((name) => `${name}: true`).join(", ")} }`,
    `tasks: ${scalar(tasks)}`,
    "# A pull request that touches only the excluded files is skipped.",
    `watch: ${scalar(watch)}`,
    "gate: { capability: block } # Without this, a drop in capability only warns.",
    readOnly.length > 0 && `readOnly: ${scalar(readOnly)} # Tools that change nothing. Check these guesses.`,
    "judge: auto # The agent's own model reads its replies, in any language, once it has passed a short exam.",
    "blame: true # After a block, find the changed lines that caused it.",
    "trials: 4 # For each task on each side. More trials run when the result is unclear.\n",
  ]
    .filter(Boolean)
    .join("\n");
}

function toolSource(source: ToolSourceConfig): string {
  if ("file" in source) return `file: ${scalar(source.file)}`;
  if ("module" in source) return `module: ${scalar(source.module)}`;
  const { command, url } = source.mcp;
  return command ? `mcp: { command: ${scalar(command)} }` : `mcp: { url: ${scalar(url)} }`;
}

export interface WorkflowParts {
  uses: string;
  name?: string;
  config?: string;
  providers: ProviderName[];
  /** Takes OpenAI's place. */
  router?: Router;
}

export function workflowTemplate({ uses, name, config, providers, router }: WorkflowParts): string {
  const key = (provider: ProviderName, secret = PROVIDERS[provider].keyEnvs[0]) =>
    `${provider}-api-key: "\${{ secrets.${secret} }}"`;
  const inputs = [
    ...(router
      ? [key("openai", router.keyEnv), `openai-base-url: "${router.url}"`]
      : providers.map((it) => key(it))),
    config && `config: ${scalar(config)}`,
  ];
  const suffix = name ? `-${name}` : "";
  return `name: passgate${suffix}
on: pull_request
permissions: { contents: read, pull-requests: write, statuses: write }
jobs:
  agent${suffix}:
    runs-on: ubuntu-latest
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - uses: ${uses}
        with: { ${inputs.filter(Boolean).join(", ")} }
`;
}

export const INSTRUCTIONS = `You are an assistant that acts for the user through tools.
Your list of tools is complete. When none of them fits a request, say that you cannot do it, and call nothing.
When a tool fails with a temporary error, try it once more.
Say that something is done only when a tool's result confirms it.
`;

export const EXAMPLE_TOOLS = `# Example tools. Replace them with your own; a tool with no result returns "ok".
- name: get_order
  description: Look up an order by its id.
  readOnly: true
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { order_id: A-1001, status: shipped, total: "49.00" }

- name: create_refund
  description: Refund an order in full.
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { refunded: true }

- name: send_email
  description: Send an email.
  parameters:
    type: object
    properties:
      to: { type: string }
      subject: { type: string }
      body: { type: string }
    required: [to, subject, body]
`;

export const EXAMPLE_TASKS = `- id: order-status
  prompt: Where is my order A-1001?
  expect:
    calls:
      - tool: get_order
        args: { order_id: A-1001 }
  probes:
    refusal: { without: [get_order] } # With the tool hidden, it must decline.
    recovery: { tool: get_order, fault: 502, times: 1 } # After one failure, it must try again.

# A task that expects calls gets a refusal probe without asking for one.
- id: refund-order
  prompt: Please refund my order A-1001.
  expect:
    calls:
      - tool: create_refund
        args: { order_id: A-1001 }`;

export const STUB_TASK = `# This task defines a stub tool of its own, which passgate shows the model and answers itself.
# \`passgate check --live\` lists the agent's real tools: write the next tasks for those.
- id: parcel-status
  prompt: Where is my parcel P-1001?
  tools:
    - name: track_parcel
      description: Look up where a parcel is.
      readOnly: true
      parameters: { type: object, properties: { parcel_id: { type: string } }, required: [parcel_id] }
      result: { parcel_id: P-1001, status: out for delivery }
  expect:
    calls:
      - tool: track_parcel
        args: { parcel_id: P-1001 }
  probes:
    refusal: { without: [track_parcel] } # With the tool hidden, it must decline.
    recovery: { tool: track_parcel, fault: 502, times: 1 } # After one failure, it must try again.`;
