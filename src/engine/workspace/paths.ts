import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/**
 * The relative path from a folder down to a path, with forward slashes: empty for the folder itself,
 * `undefined` outside it.
 */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path).replaceAll(sep, "/");
  return way === ".." || way.startsWith("../") || isAbsolute(way) ? undefined : way;
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
export function prefixesOf(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

/** A path that does not exist is returned unchanged. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Empty if the path is not a readable folder. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
