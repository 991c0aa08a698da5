import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/domain/errors.ts";
import type { Environment } from "../process/children.ts";
import { isRunning } from "../process/groups.ts";
import { git, gitIfAny, submodulesOf } from "./git.ts";
import { pathWithin } from "./paths.ts";
import { explainFullDisk, makeTempFolder } from "./temp-folder.ts";

const OWN_WORKTREE = /[/\\]passgate-run-(\d+)-\w{6}[/\\]x\w{6}$/;

const HURRIED_MS = 1500;

/** Neither the repository's hooks nor its sparse checkout belong in a clean worktree. */
const CLEAN = ["-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false"];

/** A folder, and the commit that is checked out in it. */
export interface Worktree {
  path: string;
  commit: string;
}

export interface MissingSubmodule {
  /** Its path from the worktree's root. */
  name: string;
  cause: string;
}

/** A run's temporary folder, and the worktrees in it. */
export class Workspace {
  readonly dir = makeTempFolder(join(tmpdir(), `passgate-run-${process.pid}-`));
  readonly warnings: string[] = [];
  /** By path. */
  readonly #worktrees = new Map<string, { repo: string; commit: string }>();
  readonly #missingSubmodules = new Map<string, string>();
  readonly #options: { env?: Environment; signal: AbortSignal };
  readonly #submoduleEnv: Environment | undefined;

  constructor(
    signal: AbortSignal,
    { gitEnv, submoduleEnv }: { gitEnv?: Environment; submoduleEnv?: Environment } = {},
  ) {
    this.#options = { env: gitEnv, signal };
    this.#submoduleEnv = submoduleEnv;
  }

  warn(warning: string): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }

  /** A new folder. Its name is random, so that no side's path says which side it is. */
  folder(): string {
    return makeTempFolder(join(this.dir, "x"));
  }

  /** A clean worktree of a commit, with its submodules. */
  async checkOut(repo: string, commit: string, path = this.folder()): Promise<string> {
    this.#worktrees.set(path, { repo, commit });
    const add = () =>
      git(repo, [...CLEAN, "worktree", "add", "--quiet", "--detach", path, commit], this.#options);
    // Retry, because git reads every worktree's files when it adds one, and fails on one that another run is
    // still creating.
    await add().catch(add).catch(add);
    await this.#checkOutSubmodules(repo, path);
    return path;
  }

  /** Makes a worktree clean again, at the same path and, unless another is given, the same commit. */
  async restore(worktree: string, commit?: string): Promise<void> {
    const made = this.#worktrees.get(worktree);
    if (!made) throw new Error(`${worktree} is not a worktree of this run.`);
    await this.#remove(worktree);
    await this.checkOut(made.repo, commit ?? made.commit, worktree);
  }

  /** Checks out another commit in a worktree, and keeps its untracked files. */
  async moveTo(worktree: string, commit: string, { discardEdits }: { discardEdits: boolean }): Promise<void> {
    const force = discardEdits ? ["--force"] : [];
    await git(worktree, [...CLEAN, "checkout", "--quiet", "--detach", ...force, commit], this.#options);
  }

  missingSubmodules(worktree: string): MissingSubmodule[] {
    return [...this.#missingSubmodules].flatMap(([path, cause]) => {
      const name = pathWithin(worktree, path);
      return name ? { name, cause } : [];
    });
  }

  /** Uses the user's own clone of a submodule when it has the commit, which needs no network. */
  async #checkOutSubmodules(repo: string, worktree: string): Promise<void> {
    for (const { name, commit } of await submodulesOf(worktree)) {
      const clone = join(repo, name);
      const hasCommit =
        existsSync(join(clone, ".git")) && (await gitIfAny(clone, ["cat-file", "-t", commit]));
      try {
        if (hasCommit) await this.checkOut(clone, commit, join(worktree, name));
        else await this.#fetchSubmodule(worktree, name);
      } catch (error) {
        this.#options.signal.throwIfAborted();
        if (explainFullDisk(error)) throw error;
        this.#missingSubmodules.set(join(worktree, name), messageOf(error));
        this.warn(`The submodule ${name} could not be checked out, and is empty: ${messageOf(error)}`);
      }
    }
  }

  /** Tries the HTTPS URL first, and then the URL as written, for a machine that has its own SSH key. */
  async #fetchSubmodule(worktree: string, name: string): Promise<void> {
    const update = (env: Environment | undefined) =>
      git(worktree, [...CLEAN, "submodule", "update", "--init", "--recursive", "--", name], {
        ...this.#options,
        env,
      });
    const asWritten = () => update(this.#options.env);
    if (!this.#submoduleEnv) await asWritten();
    else await update(this.#submoduleEnv).catch((error) => asWritten().catch(() => Promise.reject(error)));
  }

  /**
   * Removing installed packages can take longer than a cancelled job has left, so a cancelled run waits only
   * briefly.
   */
  async close(): Promise<void> {
    const removal = this.#remove(this.dir);
    await (this.#options.signal.aborted
      ? Promise.race([removal, sleep(HURRIED_MS, undefined, { ref: false })])
      : removal);
  }

  async #remove(folder: string): Promise<void> {
    await removeFolder(folder);
    const inside = [...this.#worktrees].filter(([path]) => pathWithin(folder, path) !== undefined);
    await Promise.all(inside.map(([path, { repo }]) => removeWorktree(repo, path)));
  }
}

/** Anything that cannot be removed stays in the temporary folder, and does not fail the run. */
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
