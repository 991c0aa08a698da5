import { posix } from "node:path";
import picomatch from "picomatch";
import { hashOf } from "../config/folder.ts";
import { namedFiles } from "../config/named-files.ts";
import type { Project } from "../config/project.ts";
import { taskGlobs } from "../config/task-files.ts";
import { treeOf } from "./tree.ts";

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|requirements[^/]*\.txt|pylock\.toml|[^/]+\.lock(file)?)$/;

/** A requirements file counts as a lockfile for `watch`, but its lines are written one by one. */
export function isLockfile(file: string): boolean {
  return LOCKFILE.test(file) && !file.endsWith(".txt");
}

/** Whether a file, named from the repository's root, can affect the agent or its suite. The first project's `watch` decides. */
export function watchedBy(projects: readonly [Project, ...Project[]]): (file: string) => boolean {
  const { watch } = projects[0].config;
  if (!watch) return () => true;
  const tests = projects.map((project) => watchedAround(project, watch));
  return (file) => tests.some((isWatched) => isWatched(file));
}

/** The globs are relative to each side's own config, which the change may have moved. */
function watchedAround(project: Project, watch: string[]): (file: string) => boolean {
  const dir = posix.dirname(project.configPath);
  const fromConfig = (file: string) => posix.relative(`/${dir}`, `/${file}`);
  const matcher = (glob: string) => {
    const pattern = posix.normalize(glob).replace(/\/$/, "");
    // A glob may reach up and back down, as ../*/tools.json does, so the path is tried as seen from the root too.
    const [near, far] = [pattern, posix.join(dir, pattern)].map((p) =>
      picomatch([p, `${p}/**`], { dot: true }),
    );
    return (file: string) => !!(near?.(fromConfig(file)) || far?.(file));
  };

  const named = new Set(namedFiles(project));
  const isTaskFile = taskGlobs(project.config)
    .filter((glob) => !glob.startsWith("!"))
    .map(matcher);
  const globs = watch.every((glob) => glob.startsWith("!")) ? ["**", ...watch] : watch;
  const rules = globs.map((glob) => ({
    watched: !glob.startsWith("!"),
    matches: matcher(glob.replace(/^!/, "")),
  }));
  const isOwnLockfile = (file: string) =>
    LOCKFILE.test(file) && /^(\.\.\/)*[^/]+$|^(?!\.\.\/)/.test(fromConfig(file));

  return (file) =>
    named.has(file) ||
    isTaskFile.some((matches) => matches(file)) ||
    (rules.findLast((rule) => rule.matches(file))?.watched ?? isOwnLockfile(file));
}

/** A hash of a commit's watched files. */
export async function hashWatched(
  repo: string,
  commit: string,
  isWatched: (file: string) => boolean,
): Promise<string> {
  const entries = await treeOf(repo, commit);
  // A submodule is one entry, and a glob may be about the files inside it.
  const watched = entries.filter(({ file, isSubmodule }) => isSubmodule || isWatched(file));
  return hashOf(watched.map(({ record }) => record).join("\n"));
}
