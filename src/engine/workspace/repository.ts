import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { git, gitIfAny } from "./git.ts";

export interface Repository {
  /** The top of the user's checkout, or the config's folder where there is no repository. */
  root: string;
  /** The config's path from `root`, with forward slashes. */
  configPath: string;
  /** Why git cannot be used here. */
  notGit?: string;
}

export async function findRepository(config: string): Promise<Repository> {
  // The config's folder may exist only in the commits compared.
  let existing = dirname(resolve(config));
  while (!existsSync(existing)) existing = dirname(existing);
  const path = join(realpathSync(existing), relative(existing, resolve(config)));
  try {
    const root = realpathSync(await git(existing, ["rev-parse", "--show-toplevel"]));
    return { root, configPath: relative(root, path).replaceAll(sep, "/") };
  } catch (error) {
    return { root: dirname(path), configPath: basename(path), notGit: messageOf(error) };
  }
}

export async function resolveCommit({ root, notGit }: Repository, ref: string): Promise<string> {
  if (notGit) throw new UsageError(`Comparing needs a git repository, and git said: ${notGit}`);
  const sha = await gitIfAny(root, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  ]);
  if (sha) return sha;
  throw new UsageError(
    `This repository has no commit named ${ref}. Check the name with \`git log\`, or fetch it.`,
  );
}

export function currentCommit({ root }: Repository): Promise<string | undefined> {
  return gitIfAny(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
}
