import { posix, relative, sep } from "node:path";
import type { ToolSourceConfig } from "../../core/domain/config.ts";
import { messageOf } from "../../core/domain/errors.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { describeAgent, fromConfig, listTools } from "./choice.ts";
import { DEFAULT_MODEL } from "./default-model.ts";
import { detectInstructions, type FoundAgent } from "./detect.ts";
import { setupFor } from "./launch.ts";
import type { NewFiles } from "./new-files.ts";
import { ownAgentParts } from "./own-agent.ts";
import type { Sources } from "./sources.ts";
import { type StarterTools, starterTasks } from "./starter-tasks.ts";
import { type ConfigParts, EXAMPLE_TOOLS, INSTRUCTIONS } from "./templates.ts";

export interface LoopOptions {
  model?: string;
  instructions?: string;
}

interface Context extends LoopOptions {
  root: string;
  newFiles: NewFiles;
  sources: Sources;
}

/**
 * Left out of `watch` unless the agent's code mentions them. An agent may read any other file, such as a
 * policy under docs/.
 */
const UNWATCHED = ["README.md", "CHANGELOG.md", "LICENSE"];

type AgentParts = Pick<ConfigParts, "agent" | "setup"> & { starter: StarterTools };

/** Adds the tasks and the files that the config names, and returns the config with the agent's tools, if they are known. */
export async function addSuite(
  found: FoundAgent | undefined,
  context: Context,
): Promise<{ config: ConfigParts; tools?: ToolSpec[] }> {
  const { newFiles, sources } = context;
  const folder = taskFolder(context);
  const { starter, ...parts }: AgentParts =
    !found || found.kind === "tools"
      ? await builtInLoop(found?.tools, context)
      : { ...ownAgentParts(found, folder, context), starter: { from: "unknown" } };
  if (taskFilesIn(folder, sources).length === 0) {
    newFiles.addYaml(`${folder}/starter.yml`, "tasks", starterTasks(starter));
  }
  const unwatched = UNWATCHED.filter((name) => !isNamedIn(sources, name));
  // An agent in a subfolder may import code from anywhere in the repository.
  const everything = posix.join(relative(newFiles.dir, context.root).replaceAll(sep, "/"), "**");
  const watch = [everything, ...unwatched.map((name) => `!${name}`)];
  const config = { ...parts, watch, tasks: `${folder}/*.yml` };
  return { config, tools: starter.from === "list" ? starter.tools : undefined };
}

function isNamedIn(sources: Sources, file: string): boolean {
  return sources.code().some((name) => sources.text(name).includes(posix.parse(file).name));
}

function taskFilesIn(folder: string, sources: Sources): string[] {
  return sources.names.filter((name) => posix.dirname(name) === folder && name.endsWith(".yml"));
}

/** `evals`, unless YAML files of another kind live there, which the glob would take for tasks. */
function taskFolder({ newFiles, sources }: Context): string {
  const holdsTasks = (name: string) =>
    [/^- +\{? *id:/m, /\bexpect:/].every((it) => it.test(sources.text(name)));
  const isUsable = sources.has("evals/.") || !newFiles.isTaken("evals");
  return isUsable && taskFilesIn("evals", sources).every(holdsTasks)
    ? "evals"
    : newFiles.freeName("passgate-evals");
}

async function builtInLoop(found: ToolSourceConfig[] | undefined, context: Context): Promise<AgentParts> {
  const { newFiles, sources, model = DEFAULT_MODEL, instructions } = context;
  const file = instructions
    ? fromConfig(newFiles.dir, instructions, "--instructions")
    : (detectInstructions(sources) ?? newFiles.add(newFiles.freeName("prompts/system.md"), INSTRUCTIONS));
  if (!instructions && newFiles.isTaken(file))
    newFiles.notes.push(`Check that ${file} is the agent's system prompt.`);
  const tools = found ?? [{ file: newFiles.addYaml(newFiles.freeName("tools.yml"), "tools", EXAMPLE_TOOLS) }];
  const starter = found ? await starterTools(found, context) : { from: "example" as const };
  const setup = found && setupFor(describeAgent({ kind: "tools", tools }).target, sources);
  return { agent: { model, instructions: { file }, tools }, setup, starter };
}

async function starterTools(sources: ToolSourceConfig[], { root, newFiles }: Context): Promise<StarterTools> {
  const live = sources.some((source) => !("file" in source));
  try {
    const tools = await listTools(sources, root, newFiles.dir);
    return tools.length > 0 ? { from: "list", tools, live } : { from: "unknown" };
  } catch (error) {
    // A module or server may need `setup` before it can load, but a tools file that does not load is simply invalid.
    if (!live) throw error;
    newFiles.notes.push(
      `The tools did not load, so the starter task defines a stub tool. The cause: ${messageOf(error)}`,
    );
    return { from: "unknown" };
  }
}
