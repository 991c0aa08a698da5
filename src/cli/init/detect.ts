import { join, posix } from "node:path";
import { unique } from "../../core/domain/collections.ts";
import type { ToolSourceConfig } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { isRecord, parseJson } from "../../core/domain/json.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import { readDocument } from "../../engine/config/documents.ts";
import { readToolList } from "../../engine/config/tool-list.ts";
import { findEntry } from "./entry.ts";
import type { Entry, Framework } from "./frameworks/framework.ts";
import { FRAMEWORKS } from "./frameworks/table.ts";
import { inFolder, pythonApp, pythonServer, runFile } from "./launch.ts";
import { isPython, projectOf } from "./project.ts";
import type { Sources } from "./sources.ts";

export interface Service {
  kind: "service";
  serve: Command;
  ready?: string;
  /** Where a message is posted, and the field that holds it. */
  route: string;
  field: string;
  /** The user's own driver. */
  command?: Command;
  /** Set for FastAPI with a route whose body, as its OpenAPI description gives it, holds a message. */
  isDescribed?: boolean;
  /** The folder that lists its dependencies, if that is not the config's. */
  project?: string;
}

export interface FrameworkAgent {
  kind: "framework";
  framework: Framework;
  entry: Entry;
  project: string;
}

export type FoundAgent =
  | { kind: "tools"; tools: ToolSourceConfig[] }
  /** `needsDriver` names a file that shows no sign of reading a message. */
  | { kind: "command"; command: Command; needsDriver?: string; project?: string }
  | FrameworkAgent
  | Service;

const USES_MODEL =
  /(?:import|from|require)\b[^\n]*\b(openai|anthropic|langchain\w*|langgraph|litellm|pydantic_ai|llama_index|crewai|genai)\b|bedrock-runtime|^from agents\b|["'](ai|@ai-sdk\/[\w-]+)["']|(OPENAI|ANTHROPIC)_BASE_URL/m;
const MCP_SERVER =
  /StdioServerTransport|serveStdio|\bstdio_server\(|\b(FastMCP|MCPServer)\(|(case\s+|==\s*)["']tools\/list["']|["']tools\/list["']\s*:/;
const WEB_SERVER = /\b(FastAPI|Starlette|Flask|express|[fF]astify|createServer|(Threading)?HTTPServer)\(/;
const MODEL_ROUTE = /\/(chat\/completions|responses|v1\/messages)$/;
const READS_INPUT = /\bstdin\b|\binput\(|readFileSync\(0\b|PASSGATE_PROMPT/;

/** Every agent that the files suggest, the likeliest first. Nothing is run. */
export function detectAgents(sources: Sources): FoundAgent[] {
  const tools = [...toolFiles(sources), ...toolModules(sources), ...mcpServers(sources)];
  const usesModel = unique(
    [USES_MODEL, ...FRAMEWORKS.map(({ imports }) => imports)].flatMap((it) => sources.code(it)),
  );
  const built = FRAMEWORKS.flatMap((framework): FrameworkAgent[] => {
    const entry = findEntry(framework, sources);
    return entry ? [{ kind: "framework", framework, entry, project: projectOf(entry.file, sources) }] : [];
  });
  const served = services(sources, usesModel);
  // A service is tested as a whole where a driver can tell how to talk to it.
  const fronts = built.length > 0 ? served.filter(({ isDescribed }) => isDescribed) : [];
  return unique([
    ...fronts,
    ...built,
    ...tools.map((source): FoundAgent => ({ kind: "tools", tools: [source] })),
    ...served,
    ...commands(sources, usesModel),
  ]);
}

function toolFiles(sources: Sources): ToolSourceConfig[] {
  const isToolList = (file: string) => {
    const named = /tool|function/i.test(file);
    const text = sources.text(file);
    if (!(named ? /description|parameters/ : /parameters|input_?schema/i).test(text)) return false;
    try {
      return readToolList(readDocument(join(sources.dir, file), file)).length > 0;
    } catch (error) {
      if (error instanceof UsageError) return false;
      throw error;
    }
  };
  return sources.names
    .filter((name) => /\.(json|ya?ml)$/.test(name) && !/lock\.(json|yaml)$/.test(name) && isToolList(name))
    .map((file) => ({ file }));
}

function toolModules(sources: Sources): ToolSourceConfig[] {
  const exportsList = (file: string) => {
    const text = sources.text(file);
    const exported = /(?:export default|module\.exports\s*=)\s*(\[|\w+)/.exec(text)?.[1];
    return exported === "[" || (!!exported && new RegExp(`\\b${exported}\\b[^=\\n]*=\\s*\\[`).test(text));
  };
  return sources
    .code(/\bname["']?\s*:/, /\b(description|parameters)["']?\s*:/, /\b(run|result)["']?\s*[:(]/)
    .filter(exportsList)
    .map((module) => ({ module }));
}

/** An editor's MCP settings mostly list third-party servers, so only servers whose code is in the repository count. */
function mcpServers(sources: Sources): ToolSourceConfig[] {
  const declared = [".mcp.json", "mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"].flatMap((file) => {
    const settings = parseJson(sources.text(file));
    const servers = isRecord(settings) && (settings.mcpServers ?? settings.servers);
    return Object.values(isRecord(servers) ? servers : {})
      .filter(isRecord)
      .map(({ command, args }) => [command, args].flat().filter((word) => typeof word === "string"))
      .filter((words) => words.some((word) => /^[^/].*\.\w+$/.test(word) && sources.has(word)));
  });
  const written = sources.code(MCP_SERVER).map((file) => runFile(file, sources));
  return [...declared, ...written].map((command) => ({ mcp: { command } }));
}

function services(sources: Sources, usesModel: string[]): Service[] {
  if (usesModel.length === 0) return [];
  const route = sources.names.find(
    (name) => /(^|\/)app\/.*api\/.*route\.[jt]s$/.test(name) && usesModel.includes(name),
  );
  if (route && "next" in sources.dependencies) {
    const path = route.replace(/^(src\/)?app|\/route\.\w+$|\/\([^/]*\)/g, "");
    const serve = ["env", "NEXT_TELEMETRY_DISABLED=1", "npx", "next", "start", "--port", "$PASSGATE_PORT"];
    return [{ kind: "service", serve, route: path, field: messageField(sources.text(route)) }];
  }
  return sources
    .code(WEB_SERVER)
    .filter((file) => usesModel.some((other) => isPython(other) === isPython(file)))
    .map((file) => ({
      ...describeService(serveCommand(file, sources), sources.text(file)),
      isDescribed: isDescribed(file, sources),
      project: projectOf(file, sources),
    }));
}

function serveCommand(file: string, sources: Sources): Command {
  const project = projectOf(file, sources);
  const app = pythonApp(sources.text(file));
  const words = app
    ? pythonServer(file, app, sources)
    : runFile(posix.relative(project, file), sources.within(project));
  const settings = [
    ...(app ? [] : ["PORT=$PASSGATE_PORT"]),
    ...FRAMEWORKS.filter(({ imports }) => sources.code(imports).length > 0).flatMap(({ env }) =>
      Object.entries(env).map(([name, value]) => `${name}=${value}`),
    ),
  ];
  if (project === "." && settings.length === 0) return words;
  const quoted = words.map((word) => (word === "$PASSGATE_PORT" ? word : shellWord(word)));
  return inFolder(project, [...unique(settings), ...quoted].join(" "));
}

/** Whether FastAPI's description of the service will have a route that is posted a model with a message in it. */
export function isDescribed(file: string, sources: Sources): boolean {
  if (!/\bFastAPI\(/.test(sources.text(file)) || /openapi_url\s*=/.test(sources.text(file))) return false;
  const code = sources
    .code()
    .map((name) => sources.text(name))
    .join("\n");
  const model =
    /^class (\w+)\(.*\n(?:\s*\n| .*\n)*? +(?:user_?)?(?:messages?|msg|prompt|query|question|input|text|content):/gm;
  return [...code.matchAll(model)].some(([, name]) =>
    new RegExp(`\\.post\\([^@]*?\\bdef \\w+\\([^@]*?:\\s*(\\w+\\.)?${name}\\b`).test(code),
  );
}

export function describeService(serve: Command, code: string): Service {
  const posted = [...code.matchAll(/\.(?:post|route)\(\s*["'](\/[\w/-]*)["']/g)].map(
    ([, path]) => path ?? "/",
  );
  const quoted = [...code.matchAll(/["'](\/[\w/-]+)["']/g)].map(([, path]) => path ?? "/");
  const ready = quoted.find((path) => /\/(health|healthz|ready|ping)$/.test(path));
  const served =
    posted.length > 0 ? posted : quoted.filter((path) => path !== ready && !MODEL_ROUTE.test(path));
  const route = served.find((path) => /chat|agent|message|ask|invoke/.test(path)) ?? served[0];
  return { kind: "service", serve, ready, route: route ?? "/chat", field: messageField(code) };
}

/** The field that the handler reads from the request's body. */
function messageField(code: string): string {
  const fields = "(message|prompt|query|question|input|text)";
  const patterns = [
    `^\\s+${fields}: str\\b`,
    `\\b(?:body|data|payload|json|req|request)\\)*(?:\\.get\\(|\\[|\\.)["']?${fields}\\b`,
    `\\{\\s*${fields}\\b[^}]*\\}\\s*=[^\\n]*\\b(?:body|req|request)\\b`,
  ];
  return patterns.map((pattern) => new RegExp(pattern, "mi").exec(code)?.[1]).find(Boolean) ?? "message";
}

function commands(sources: Sources, usesModel: string[]): FoundAgent[] {
  if (usesModel.length === 0) return [];
  const isEntry = (file: string) => /(^|\/)(\w*agent|_*main_*|cli|run|app|bot|index)\.\w+$/.test(file);
  const rank = (file: string) =>
    4 * Number(READS_INPUT.test(sources.text(file)) || /\bargv\b/.test(sources.text(file))) +
    2 * Number(usesModel.includes(file)) +
    Number(isEntry(file));
  const [file] = sources
    .code()
    .filter((name) => usesModel.includes(name) || isEntry(name))
    .sort((a, b) => rank(b) - rank(a));
  if (!file) return [];
  const project = projectOf(file, sources);
  const words = runFile(posix.relative(project, file), sources.within(project));
  const text = sources.text(file);
  const readsInput = READS_INPUT.test(text);
  const takesArgument = !readsInput && /\bargv\b/.test(text);
  const command =
    project === "."
      ? [...words, ...(takesArgument ? ["$PASSGATE_PROMPT"] : [])]
      : inFolder(project, words.map(shellWord).join(" ") + (takesArgument ? ' "$PASSGATE_PROMPT"' : ""));
  return [{ kind: "command", command, project, ...(!readsInput && !takesArgument && { needsDriver: file }) }];
}

export function detectInstructions(sources: Sources): string | undefined {
  const texts = sources.names.filter((name) => /\.(md|txt)$/.test(name) && sources.text(name).trim() !== "");
  return (
    texts.find((name) => /(^|\/)(system[-_.]?(prompt|message)?|instructions?|prompt)\.\w+$/i.test(name)) ??
    texts.find((name) => /(^|\/)prompts?\/(?!readme)[^/]+$/i.test(name))
  );
}
