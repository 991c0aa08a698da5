import type { ToolSourceConfig } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { loadFileSource } from "./file.ts";
import { ToolModules } from "./module.ts";
import type { SourceContext, ToolSession, ToolSource } from "./source.ts";

/** All of a side's tool sources as one. */
export async function loadToolbox(
  configs: readonly ToolSourceConfig[],
  folder: ConfigFolder,
  context: SourceContext,
  cacheDir: string,
): Promise<ToolSource> {
  const moduleNames = configs.flatMap((config) => ("module" in config ? config.module : []));
  const modules = new ToolModules(moduleNames, folder, context, cacheDir);
  const load = async (config: ToolSourceConfig): Promise<ToolSource> => {
    if ("file" in config) return loadFileSource(config.file, folder);
    if ("module" in config) return modules.source(config.module);
    return (await import("./mcp.ts")).loadMcpSource(config.mcp, context);
  };

  const sources: ToolSource[] = [];
  const close = async () => void (await Promise.all(sources.map((source) => source.close())));
  const owners = new Map<string, { source: ToolSource; spec: ToolSpec }>();
  try {
    for (const config of configs) {
      const source = await load(config);
      sources.push(source);
      for (const spec of source.tools) {
        const prefix = "mcp" in config && (config.mcp.name ?? `mcp${sources.length}`);
        const name = owners.has(spec.name) && prefix ? `${prefix}_${spec.name}` : spec.name;
        if (owners.has(name))
          throw new UsageError(`Two sources under agent.tools have a tool named ${name}. Rename one.`);
        owners.set(name, { source, spec });
      }
    }
  } catch (error) {
    await close();
    throw error;
  }

  return {
    tools: [...owners].map(([name, { spec }]) => ({ ...spec, name })),
    instructions: sources.flatMap((source) => source.instructions || []).join("\n\n"),
    close,
    open(trial) {
      const sessions = new Map<ToolSource, ToolSession>();
      return {
        call(tool, args, state) {
          const owner = owners.get(tool);
          if (!owner) throw new Error(`No source has the tool ${tool}.`);
          const session = sessions.get(owner.source) ?? owner.source.open(trial);
          sessions.set(owner.source, session);
          return session.call(owner.spec.name, args, state);
        },
        close: async () => void (await Promise.all([...sessions.values()].map((session) => session.close()))),
      };
    },
  };
}
