import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { toList } from "../../core/domain/collections.ts";
import type { Config } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { isLfsPointer, LFS_FIX } from "./documents.ts";
import type { Project } from "./project.ts";

/**
 * A side would use files that are not from its own commit. That is not a regression, so the verdict is never
 * `blocked`.
 */
export class NotOwnFiles extends UsageError {}

export function commandsOf({ agent, setup, hooks }: Config): Command[] {
  const servers = toList(agent.tools).map((source) => ("mcp" in source ? source.mcp.command : undefined));
  const commands = [agent.command, agent.serve?.command, setup, hooks.before, hooks.after, ...servers];
  return commands.filter((command) => command !== undefined);
}

/** The config, what it and the tasks name, and the scripts that its commands run. */
export function namedFiles({ folder, config }: Project): string[] {
  const { instructions, tools } = config.agent;
  const names = typeof instructions === "object" ? [instructions.file] : [];
  for (const source of toList(tools)) {
    if (!("mcp" in source)) names.push("file" in source ? source.file : source.module);
  }
  names.push(...commandsOf(config).flatMap((command) => folder.filesIn(command)));
  return [...names.map((name) => folder.locate(name).file), ...folder.named];
}

export function rejectLfsPointers(project: Project): void {
  const file = namedFiles(project).find((name) => isLfsPointer(join(project.folder.root, name)));
  if (file) throw new NotOwnFiles([{ file, message: LFS_FIX }]);
}

/** A path that leads back into the user's checkout would give both sides the same file, and hide a change to it. */
export function rejectPathsInto(checkout: string, project: Project): void {
  const { folder, document } = project;
  namedFiles(project);
  const inCheckout = [...folder.outside].filter((path) => (path + sep).startsWith(checkout + sep));
  // A side may reach an ignored folder of the checkout, such as node_modules, through a link of the same name.
  const shared = inCheckout.find((path) => {
    const own = join(folder.root, relative(checkout, path));
    return existsSync(own) && realpathSync(own) !== path;
  });
  if (!shared) return;
  const message = `An absolute path or link leads to ${shared}, so both sides would use that one copy. Make it relative.`;
  throw new NotOwnFiles([{ file: document.file, message }]);
}
