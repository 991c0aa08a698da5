import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entriesOf, pathWithin, realPath } from "./paths.ts";
import type { ProjectCode } from "./project-code.ts";

/** The links directly in a folder of programs or packages, by name. A scoped package is named `@scope/name`. */
export function linksIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    if (entry.isSymbolicLink()) return entry.name;
    const isScope = entry.isDirectory() && entry.name.startsWith("@");
    return isScope ? linksIn(join(folder, entry.name)).map((name) => `${entry.name}/${name}`) : [];
  });
}

/**
 * Finds a symlink that points to the project's code in the user's checkout. It searches the worktree and the
 * folders that its symlinks lead to.
 */
export function findLinkBack(worktree: string, code: ProjectCode): string | undefined {
  const seen = new Set<string>();

  const follow = (link: string): string | undefined => {
    if (code.find(link)) return link;
    const target = realPath(link);
    if (seen.has(target) || pathWithin(worktree, target) !== undefined) return undefined;
    seen.add(target);
    return inPackages(link) ?? inPackages(join(link, "node_modules"));
  };

  const inPackages = (folder: string): string | undefined =>
    firstOf([folder, join(folder, ".bin")], (parent) =>
      firstOf(linksIn(parent), (name) => follow(join(parent, name))),
    );

  const inTree = (folder: string): string | undefined =>
    basename(folder) === "node_modules"
      ? inPackages(folder)
      : firstOf(entriesOf(folder), (entry) => {
          if (entry.isSymbolicLink()) return follow(join(folder, entry.name));
          return entry.isDirectory() ? inTree(join(folder, entry.name)) : undefined;
        });

  return inTree(worktree);
}

/** Node looks for a package that `ownFolders` lack in every `node_modules` above the worktree. */
export function findLinkAbove(worktree: string, ownFolders: string[], code: ProjectCode): string | undefined {
  const parent = dirname(worktree);
  if (parent === worktree) return undefined;
  const packages = join(parent, "node_modules");
  const isOwn = (name: string) => ownFolders.some((folder) => existsSync(join(folder, "node_modules", name)));
  const name = linksIn(packages).find((link) => !isOwn(link) && code.find(join(packages, link)));
  return name ? join(packages, name) : findLinkAbove(parent, ownFolders, code);
}

function firstOf<T>(items: T[], search: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = search(item);
    if (found) return found;
  }
  return undefined;
}
