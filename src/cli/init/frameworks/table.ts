import { claudeAgentSdk, claudeAgentSdkForNode } from "./claude-agent-sdk.ts";
import type { Framework } from "./framework.ts";
import { googleAdk } from "./google-adk.ts";
import { langGraph } from "./langgraph.ts";
import { mastra } from "./mastra.ts";
import { openAiAgents } from "./openai-agents.ts";
import { pydanticAi } from "./pydantic-ai.ts";
import { smolagents } from "./smolagents.ts";
import { vercelAi } from "./vercel-ai.ts";

/** A framework that can wrap another comes before it. */
export const FRAMEWORKS: Framework[] = [
  googleAdk,
  langGraph,
  openAiAgents,
  pydanticAi,
  smolagents,
  claudeAgentSdk,
  mastra,
  claudeAgentSdkForNode,
  vercelAi,
];
