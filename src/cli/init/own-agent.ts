// The parts of a config, and the driver, for an agent that has its own loop.
import { posix } from "node:path";
import type { Command } from "../../core/domain/task-file.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import type { FoundAgent, FrameworkAgent } from "./detect.ts";
import { frameworkDriver, plainNodeDriver, plainPythonDriver, serviceDriver } from "./drivers.ts";
import { inFolder, setupFor, typeScriptRunner } from "./launch.ts";
import type { NewFiles } from "./new-files.ts";
import { isPython } from "./project.ts";
import { toolVariables } from "./providers.ts";
import type { Sources } from "./sources.ts";
import type { ConfigParts } from "./templates.ts";

export type OwnAgent = Exclude<FoundAgent, { kind: "tools" }>;

interface Context {
  newFiles: NewFiles;
  sources: Sources;
}

/** `folder` is that of the tasks. */
export function ownAgentParts(
  found: OwnAgent,
  folder: string,
  context: Context,
): Pick<ConfigParts, "agent" | "setup"> {
  const { project = "." } = found;
  const sources = context.sources.within(project);
  const agent = agentOf(found, folder, context);
  const started = [agent.serve?.command ?? agent.command].flat().join(" ");
  const packages = found.kind === "framework" ? found.framework.packages?.({ ...context, ...found }) : [];
  const setup = setupFor(started, sources, packages);
  return { agent: { ...agent, env: toolVariables(sources) }, setup: setup && inFolder(project, setup) };
}

function agentOf(found: OwnAgent, folder: string, context: Context): ConfigParts["agent"] {
  const { newFiles, sources } = context;
  if (found.kind === "framework") return { command: frameworkCommand(found, folder, context) };
  const driver = (runner: string[], extension: string, text: string): Command => [
    ...runner,
    addDriver(newFiles, `${folder}/driver.${extension}`, text),
  ];
  if (found.kind === "service") {
    const command = found.command ?? driver(["node"], "mjs", serviceDriver(found));
    return { command, serve: { command: found.serve, ready: found.ready } };
  }
  const file = found.needsDriver;
  if (!file) return { command: found.command };
  const command = isPython(file)
    ? driver(["python3"], "py", plainPythonDriver(file, sources))
    : driver(
        /\.m?ts$/.test(file) ? typeScriptRunner(sources) : ["node"],
        "mjs",
        plainNodeDriver(`../${file}`),
      );
  return { command };
}

/** The driver lies in the agent's project and runs there, so that it finds the same packages and files. */
function frameworkCommand(found: FrameworkAgent, folder: string, { newFiles, sources }: Context): Command {
  const { framework, entry, project } = found;
  const python = framework.language === "python";
  const name = posix.join(project, folder, python ? "driver.py" : "driver.mjs");
  const file = addDriver(newFiles, name, frameworkDriver(framework, { entry, sources }));
  const nodeRunner = /\.m?ts$/.test(entry.file)
    ? typeScriptRunner(sources.within(project), framework.preload)
    : ["node"];
  const words = [...(python ? ["python3"] : nodeRunner), posix.relative(project, file)];
  return project === "." ? words : inFolder(project, words.map(shellWord).join(" "));
}

function addDriver(newFiles: NewFiles, name: string, text: string): string {
  const file = newFiles.add(newFiles.freeName(name), text);
  const marked = text.includes("Fill in:") ? ' Check what is marked "Fill in" there.' : "";
  newFiles.notes.push(`${file} passes the user's message to your agent.${marked}`);
  return file;
}
