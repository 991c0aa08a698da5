import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import type { ToolSourceConfig } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import { ConfigFolder } from "../../engine/config/folder.ts";
import { commandText } from "../../engine/process/children.ts";
import { currentEnvironment, minimalEnvironment } from "../../engine/process/environment.ts";
import { loadToolbox } from "../../engine/tools/toolbox.ts";
import { describeService, type FoundAgent, isDescribed } from "./detect.ts";
import type { Sources } from "./sources.ts";

export interface AgentOptions {
  tools?: string;
  mcp?: string;
  command?: string;
  serve?: string;
}

const LOAD_SECONDS = 30;

/** Converts a path from the command line to one relative to the config's folder. */
export function fromConfig(dir: string, file: string, option: string): string {
  if (!existsSync(file)) throw new UsageError(`There is no file ${file}. Check the path given to ${option}.`);
  return relative(dir, resolve(file)).replaceAll(sep, "/");
}

/** The agent that the options name, if they name one. */
export function namedAgent(
  { tools, mcp, command, serve }: AgentOptions,
  sources: Sources,
): FoundAgent | undefined {
  if (serve) {
    const isNamed = (file: string) =>
      serve.includes(file) || serve.includes(`${file.replace(/\.py$/, "").replaceAll("/", ".")}:`);
    const files = sources.code().filter(isNamed);
    const code = files.map((file) => sources.text(file));
    const withPort = serve.includes("PASSGATE_PORT") ? serve : `PORT=$PASSGATE_PORT ${serve}`;
    const service = describeService(withPort, code.join("\n"));
    return { ...service, command, isDescribed: files.some((file) => isDescribed(file, sources)) };
  }
  if (command) return { kind: "command", command };
  const named: ToolSourceConfig[] = [];
  if (tools) {
    const path = fromConfig(sources.dir, tools, "--tools");
    named.push(/\.(json|ya?ml)$/i.test(path) ? { file: path } : { module: path });
  }
  if (mcp) named.push({ mcp: /^https?:\/\//.test(mcp) ? { url: mcp } : { command: wordsOf(mcp) } });
  return named.length > 0 ? { kind: "tools", tools: named } : undefined;
}

function wordsOf(command: string): string[] {
  return (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
}

/** What an agent is, the command or file behind it, and the option that chooses it. */
export function describeAgent(agent: FoundAgent): { kind: string; target: string; option?: string } {
  if (agent.kind === "framework") {
    const { framework, entry } = agent;
    const target = entry.kind === "script" ? entry.file : `${entry.name} in ${entry.file}`;
    return { kind: `an agent on ${framework.name}`, target };
  }
  if (agent.kind === "service")
    return { kind: "a web service", target: commandText(agent.serve), option: "--serve" };
  if (agent.kind === "command")
    return { kind: "a command", target: commandText(agent.command), option: "--command" };
  const parts = agent.tools.map((source) => {
    if ("file" in source) return { kind: "a tools file", target: source.file, option: "--tools" };
    if ("module" in source) return { kind: "a tool module", target: source.module, option: "--tools" };
    const { command = [], url = command.map(shellWord).join(" ") } = source.mcp;
    return { kind: "an MCP server", target: url, option: "--mcp" };
  });
  return {
    kind: parts.map((part) => part.kind).join(" and "),
    target: parts.map((part) => part.target).join(" and "),
    option: parts[0]?.option ?? "--tools",
  };
}

/** Imports a module or starts a server to list its tools, and calls none of them. */
export async function listTools(tools: ToolSourceConfig[], root: string, dir: string): Promise<ToolSpec[]> {
  const cache = mkdtempSync(join(tmpdir(), "passgate-init-"));
  const context = {
    cwd: dir,
    env: minimalEnvironment(currentEnvironment(), []),
    reuse: false,
    seconds: LOAD_SECONDS,
    signal: new AbortController().signal,
  };
  try {
    const toolbox = await loadToolbox(tools, new ConfigFolder(root, dir), context, cache);
    await toolbox.close();
    return toolbox.tools;
  } finally {
    rmSync(cache, { recursive: true, force: true });
  }
}
