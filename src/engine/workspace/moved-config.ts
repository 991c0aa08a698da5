import { extname, join } from "node:path";
import { UsageError } from "../../core/domain/errors.ts";
import { readText } from "../config/documents.ts";
import { loadProject, loadSettings, type Project } from "../config/project.ts";
import { git, records } from "./git.ts";
import { realPath } from "./paths.ts";
import type { Worktree } from "./workspace.ts";

/**
 * Finds the base's path for a config that the change has moved. That is a config which the change removes,
 * and which no other new config resembles more closely. Returns `undefined` for a new suite that is added
 * beside the old ones.
 */
export async function findMovedConfig(
  base: Worktree,
  head: Worktree & { project: Project },
): Promise<string | undefined> {
  const { configPath } = head.project;
  const changes = await changesBetween(base, head);
  const configsIn = (root: string, files: (string | undefined)[]) =>
    files.flatMap((file) => (file && mayBeConfig(root, file, configPath) && readSuite(root, file)) || []);
  const staysInPlace = (file: string) =>
    realPath(join(head.path, file)) !== realPath(join(head.path, configPath)) &&
    !!attempt(() => loadProject(head.path, file));
  const changed = changes.map(({ from }) => from);
  const gone = configsIn(base.path, changed).filter((old) => !staysInPlace(old.configPath));
  if (gone.length === 0) return undefined;

  const added = changes.map(({ from, to }) => (from === to ? undefined : to));
  const rivals = configsIn(head.path, added);
  // Shared task ids weigh most, because git's rename detection treats any two short configs as the same file.
  const likeness = (old: Project, next: Project) => {
    const ids = new Set(old.written.map(({ task }) => task.id));
    const renamed = changes.some(({ from, to }) => from === old.configPath && to === next.configPath);
    const sameName = old.config.name !== undefined && old.config.name === next.config.name;
    return (
      3 * next.written.filter(({ task }) => ids.has(task.id)).length + Number(renamed) + Number(sameName)
    );
  };
  const [likeliest] = gone
    .map((old) => ({ old, score: likeness(old, head.project) }))
    .filter(({ old, score }) => score > 0 && rivals.every((rival) => likeness(old, rival) <= score))
    .sort((a, b) => b.score - a.score);
  return likeliest?.old.configPath;
}

/** Each changed file's path on the base and on the head, where it has one. */
async function changesBetween(base: Worktree, head: Worktree): Promise<{ from?: string; to?: string }[]> {
  const fields = records(
    await git(head.path, ["diff-tree", "-r", "-z", "--name-status", "-M30%", base.commit, head.commit]),
  ).reverse();
  const changes = [];
  for (let status = fields.pop(); status; status = fields.pop()) {
    const from = status === "A" ? undefined : fields.pop();
    const hasNewPath = status === "A" || status.startsWith("R");
    changes.push({ from, to: hasNewPath ? fields.pop() : status === "D" ? undefined : from });
  }
  return changes;
}

/** A quick filter that avoids parsing every file of a large change. */
function mayBeConfig(root: string, file: string, configPath: string): boolean {
  if (!/\.(ya?ml|json)$/i.test(file) && extname(file) !== extname(configPath)) return false;
  const text = attempt(() => readText(join(root, file))) ?? "";
  return /\bagent\b/.test(text) && /\btasks\b/.test(text);
}

/** Its tasks may be in a submodule that could not be fetched. */
function readSuite(root: string, file: string): Project | undefined {
  return attempt(() => loadProject(root, file)) ?? attempt(() => loadSettings(root, file));
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
