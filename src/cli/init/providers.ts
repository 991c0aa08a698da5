import type { PROVIDERS } from "../../engine/model/providers.ts";
import type { Framework } from "./frameworks/framework.ts";
import type { Sources } from "./sources.ts";

export type ProviderName = keyof typeof PROVIDERS;

/** How code names each provider, or one of its models. */
const NAMED: Record<ProviderName, RegExp> = {
  openai: /\bopenai\b|_openai\b|OpenAI\w*\(|["']gpt-|^from agents import|OPENAI_/m,
  anthropic: /anthropic(?!\.claude)|["']claude-|\bclaude_agent_sdk\b/i,
  gemini: /["'/:]gemini-|(\b|_)google[._]genai\b|from google import genai|@google\/genai|@ai-sdk\/google["']/,
  bedrock: /bedrock-runtime|["']bedrock(_converse)?[:/]|Bedrock\w*(Model|Converse)|amazon-bedrock/,
};

/** The providers that the code names. Where it names none, the framework's usual one, or OpenAI. */
export function providersOf(sources: Sources, framework?: Framework): ProviderName[] {
  const named = (Object.keys(NAMED) as ProviderName[]).filter((name) => sources.code(NAMED[name]).length > 0);
  return named.length > 0 ? named : [framework?.provider ?? "openai"];
}

/** Model clients get their settings from passgate, and tracing stays off. */
const NOT_PASSED_ON =
  /^(OPENAI|ANTHROPIC|CLAUDE|GEMINI|GOOGLE_(API|GENAI|GENERATIVE|GEMINI)|AWS|AI_GATEWAY|HF|LANG(SMITH|CHAIN|FUSE)|LOGFIRE|OTEL|MASTRA|GITHUB|GH|ACTIONS|INPUT|STATE)_|^PORT$/;

/** The variables that a project's sample `.env` file lists for its tools. */
export function toolVariables(project: Sources): string[] {
  const text = [".env.example", ".env.sample", ".env.template"].map((name) => project.text(name)).join("\n");
  const names = [...text.matchAll(/^(?:export )?([A-Z_][A-Z\d_]*)=/gm)].map(([, name = ""]) => name);
  return [...new Set(names)].filter((name) => !NOT_PASSED_ON.test(name));
}
