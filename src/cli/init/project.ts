// Where a source file's project begins, and how Python imports the file.
import { posix } from "node:path";
import { unique } from "../../core/domain/collections.ts";
import type { Sources } from "./sources.ts";

export function isPython(file: string): boolean {
  return file.endsWith(".py");
}

/** The nearest folder above a file that lists its dependencies. It is `.` for the config's own folder. */
export function projectOf(file: string, sources: Sources): string {
  const manifests = isPython(file) ? ["requirements.txt", "pyproject.toml", "setup.py"] : ["package.json"];
  let dir = posix.dirname(file);
  while (dir !== "." && !manifests.some((name) => sources.has(`${dir}/${name}`))) dir = posix.dirname(dir);
  return dir;
}

/** A file's module, and the folders, from its project, that must be on Python's path for it and its imports. */
export function pythonModule(file: string, sources: Sources): { module: string; paths: string[] } {
  const project = projectOf(file, sources);
  const isPackage = (dir: string) => {
    const name = posix.basename(dir);
    if (!/^[A-Za-z_]\w*$/.test(name)) return false;
    const isImported = sources.code(new RegExp(`^\\s*(from|import) ([\\w.]+\\.)?${name}\\.`, "m")).length > 0;
    const importsSiblings = dir === posix.dirname(file) && /^from \./m.test(sources.text(file));
    if (dir === project) return importsSiblings || (isImported && sources.has(`${dir}/__init__.py`));
    return isImported || importsSiblings || sources.has(`${dir}/__init__.py`);
  };
  let root = posix.dirname(file);
  while (isPackage(root)) root = posix.dirname(root);
  const module = posix.relative(root, file).replace(/(\/__init__)?\.py$/, "");
  return { module: module.replaceAll("/", "."), paths: unique([posix.relative(project, root) || ".", "."]) };
}
