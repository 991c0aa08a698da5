import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { git, gitIfAny, records, submodulesOf } from "./git.ts";
import { pathWithin } from "./paths.ts";

/** For commits that passgate makes: fixed, so that the same files give the same commit. */
export const COMMITTER = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "passgate"],
    [`GIT_${role}_EMAIL`, "passgate@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

/**
 * The working tree as a commit that no ref points to: with untracked files and the edits in submodules, without
 * ignored files and those in `leaveOut`. It goes through an index of its own, in a folder from `tempFolder`.
 */
export async function snapshot(
  root: string,
  tempFolder: () => string,
  leaveOut: readonly string[] = [],
): Promise<{ commit: string; dirty: boolean }> {
  const env = { GIT_INDEX_FILE: join(tempFolder(), "index"), ...COMMITTER };
  const run = (...args: string[]) => git(root, args, { env });
  const [index, committed] = await Promise.all([
    git(root, ["rev-parse", "--git-path", "index"]).then((path) => resolve(root, path)),
    gitIfAny(root, ["rev-parse", "--verify", "--quiet", "HEAD^{tree}"]),
  ]);
  // git compares the index's own time with each file's to notice an edit made in the same instant.
  if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
  await run("-c", "core.safecrlf=false", "add", "--all").catch((error) => {
    const fix = "Fix or ignore that path, or commit and pass --head.";
    throw new UsageError(`git cannot snapshot the working tree: ${messageOf(error)}\n${fix}`);
  });
  const inside = leaveOut.flatMap((path) => pathWithin(root, path) || []);
  const listed = inside.length > 0 ? await run("--literal-pathspecs", "ls-files", "-z", "--", ...inside) : "";
  if (listed) await run("update-index", "--force-remove", "--", ...records(listed));
  for (const { name } of await submodulesOf(root)) {
    if (!existsSync(join(root, name, ".git"))) continue;
    const inner = await snapshot(join(root, name), tempFolder);
    if (inner.dirty) await run("update-index", "--cacheinfo", `160000,${inner.commit},${name}`);
  }
  const tree = await run("write-tree");
  return {
    commit: await run("commit-tree", "--no-gpg-sign", "-m", "Working tree", tree),
    dirty: tree !== committed,
  };
}
