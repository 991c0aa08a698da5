import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/domain/errors.ts";
import type { Environment } from "../process/children.ts";
import { isRunning } from "../process/groups.ts";
import { git, gitIfAny, submodulesOf } from "./git.ts";

const OWN_WORKTREE = /[/\\]passgate-run-(\d+)-\w{6}[/\\]x\w{6}$/;

const HURRIED_MS = 1500;

/** Neither the repository's hooks nor its sparse checkout belong in a clean worktree. */
const CLEAN = ["-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false"];

/** A run's temporary folder, and the worktrees in it. */
export class Workspace {
  readonly dir = realpathSync(mkdtempSync(join(tmpdir(), `passgate-run-${process.pid}-`)));
  readonly warnings: string[] = [];
  readonly #worktrees: { repo: string; path: string }[] = [];
  readonly #options: { env?: Environment; signal: AbortSignal };

  constructor(signal: AbortSignal, gitEnv?: Environment) {
    this.#options = { env: gitEnv, signal };
  }

  /** A new folder. Its name is random, so that no side's path says which side it is. */
  folder(): string {
    return mkdtempSync(join(this.dir, "x"));
  }

  /** A clean worktree of a commit, with its submodules. */
  async checkOut(repo: string, commit: string, path = this.folder()): Promise<string> {
    this.#worktrees.push({ repo, path });
    const add = () =>
      git(repo, [...CLEAN, "worktree", "add", "--quiet", "--detach", path, commit], this.#options);
    // git reads every worktree's files when it adds one, and trips over one that another run has half made.
    await add().catch(add).catch(add);
    await this.#checkOutSubmodules(repo, path);
    return path;
  }

  /** From the user's own clones where they have the commit, which needs no network. */
  async #checkOutSubmodules(repo: string, worktree: string): Promise<void> {
    for (const { name, commit } of await submodulesOf(worktree)) {
      const clone = join(repo, name);
      const hasCommit =
        existsSync(join(clone, ".git")) && (await gitIfAny(clone, ["cat-file", "-t", commit]));
      try {
        if (hasCommit) await this.checkOut(clone, commit, join(worktree, name));
        else
          await git(
            worktree,
            [...CLEAN, "submodule", "update", "--init", "--recursive", "--", name],
            this.#options,
          );
      } catch (error) {
        this.#options.signal.throwIfAborted();
        this.warnings.push(
          `The submodule ${name} could not be checked out, and is empty: ${messageOf(error)}`,
        );
      }
    }
  }

  /** Installed packages can take longer to remove than a cancelled job has, so then the result does not wait for that. */
  async close(): Promise<void> {
    const removal = this.#remove();
    await (this.#options.signal.aborted
      ? Promise.race([removal, sleep(HURRIED_MS, undefined, { ref: false })])
      : removal);
  }

  async #remove(): Promise<void> {
    await removeFolder(this.dir);
    await Promise.all(this.#worktrees.map(({ repo, path }) => removeWorktree(repo, path)));
  }
}

/** What cannot be removed stays in the temporary folder; it is no reason to fail a run. */
export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}

function removeWorktree(repo: string, path: string): Promise<unknown> {
  return gitIfAny(repo, ["worktree", "remove", "--force", "--force", path]);
}

/** Removes what runs that were killed outright have left in this repository. */
export async function removeAbandonedWorktrees(repo: string): Promise<void> {
  const listing = (await gitIfAny(repo, ["worktree", "list", "--porcelain"])) ?? "";
  for (const [, path = ""] of listing.matchAll(/^worktree (.*)$/gm)) {
    const pid = OWN_WORKTREE.exec(path)?.[1];
    if (!pid || isRunning(Number(pid))) continue;
    await removeFolder(dirname(path));
    await removeWorktree(repo, path);
  }
}
