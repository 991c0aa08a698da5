import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { toList } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import type { Project } from "./project.ts";

/** The config, what it and the tasks name, and the scripts that its commands run. */
export function namedFiles({ folder, config: { agent, setup, hooks } }: Project): string[] {
  const commands = [agent.command, agent.serve?.command, setup, hooks.before, hooks.after];
  const names = typeof agent.instructions === "object" ? [agent.instructions.file] : [];
  for (const source of toList(agent.tools)) {
    if ("mcp" in source) commands.push(source.mcp.command);
    else names.push("file" in source ? source.file : source.module);
  }
  names.push(...commands.flatMap((command) => (command ? folder.filesIn(command) : [])));
  return [...names.map((name) => folder.locate(name).file), ...folder.named];
}

/** A path that leads back into the user's checkout would give both sides the same file, and hide a change to it. */
export function rejectPathsInto(checkout: string, project: Project): void {
  const { folder, document } = project;
  namedFiles(project);
  const inCheckout = [...folder.outside].filter((path) => path.startsWith(checkout + sep));
  const shared = inCheckout.find((path) => existsSync(join(folder.root, relative(checkout, path))));
  if (!shared) return;
  const message = `An absolute path or link leads to ${shared}, so both sides would use that one copy. Make it relative.`;
  throw new UsageError([{ file: document.file, message }]);
}
