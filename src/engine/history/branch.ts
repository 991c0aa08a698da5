// The git branch that holds the history. It is read and written with plumbing commands, so the working tree, the
// index and HEAD are never touched. Every record has a name of its own, so any two tips merge without conflict.
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pRetry from "p-retry";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import type { Environment } from "../process/children.ts";
import { git, gitBytes, gitIfAny, records } from "../workspace/git.ts";
import type { Repository } from "../workspace/repository.ts";
import { makeTempFolder } from "../workspace/temp-folder.ts";

const REMOTE = "origin";
const AUTHOR = { NAME: "passgate", EMAIL: "passgate@localhost" };
const IDENTITY = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) =>
    Object.entries(AUTHOR).map(([key, value]) => [`GIT_${role}_${key}`, value]),
  ),
);
/** With these random waits, dozens of runs that finish together all get their turn. */
const TURNS = { retries: 30, factor: 1.3, minTimeout: 50, maxTimeout: 2000, randomize: true };

export interface Access {
  /** What git needs to reach the remote. */
  env?: Environment;
  signal?: AbortSignal;
}

export class HistoryBranch {
  readonly name: string;
  readonly #root: string;
  readonly #ref: string;
  readonly #access: Access;
  /** The remote's tip, once it has been fetched. */
  #fetched: { tip?: string } | undefined;

  constructor({ root, notGit }: Repository, name: string, access: Access = {}) {
    if (notGit) throw new UsageError(`The history is kept in a git repository, and git said: ${notGit}`);
    this.name = name;
    this.#root = root;
    this.#ref = `refs/heads/${name}`;
    this.#access = access;
  }

  #git(args: string[], { env, input }: { env?: Environment; input?: string } = {}): Promise<string> {
    return git(this.#root, args, {
      signal: this.#access.signal,
      env: { ...this.#access.env, ...env },
      input,
    });
  }

  #commitAt(ref: string): Promise<string | undefined> {
    return gitIfAny(this.#root, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  }

  /** Throws if records would land on a branch that holds the project, or that someone is working on. */
  async requireWritable(configPath: string): Promise<void> {
    const refuse = (problem: string) => {
      throw new UsageError(`The history cannot be kept on the branch ${this.name}: ${problem}`);
    };
    const another = "Name another in `history.branch`.";
    const allowed = await gitIfAny(this.#root, ["check-ref-format", "--branch", this.name]);
    if (allowed !== this.name || [REMOTE, "refs"].includes(this.name.split("/")[0] ?? ""))
      refuse(`git does not allow that name, or would take it for another. ${another}`);
    const tip = await this.#tip();
    if (tip && (await gitIfAny(this.#root, ["cat-file", "-e", `${tip}:${configPath}`])) !== undefined)
      refuse(`it holds the project's own files. ${another}`);
    if ((await this.#git(["worktree", "list", "--porcelain"])).split("\n").includes(`branch ${this.#ref}`))
      refuse(
        "it is checked out, and a new record would leave that working tree behind. Switch it to another branch.",
      );
  }

  /** Brings the remote's records, without changing any ref. A remote that lacks the branch is no error. */
  async fetch(): Promise<void> {
    const lines = (await this.#git(["ls-remote", REMOTE, this.#ref])).split("\n");
    const tip = lines.map((line) => line.split("\t")).find(([, ref]) => ref === this.#ref)?.[0];
    const options = [
      "--quiet",
      "--no-tags",
      "--no-recurse-submodules",
      "--no-auto-gc",
      "--no-filter",
      "--refmap=",
    ];
    if (tip && tip !== this.#fetched?.tip) await this.#git(["fetch", ...options, REMOTE, this.#ref]);
    this.#fetched = { tip };
  }

  /** A commit with the records of the local branch and of the remote's. */
  async #tip(local?: string): Promise<string | undefined> {
    const ours = local ?? (await this.#commitAt(this.#ref));
    const theirs = this.#fetched
      ? this.#fetched.tip
      : await this.#commitAt(`refs/remotes/${REMOTE}/${this.name}`);
    if (!ours || !theirs) return ours ?? theirs;
    const shared = await gitIfAny(this.#root, ["merge-base", ours, theirs]);
    if (shared === ours || shared === theirs) return shared === ours ? theirs : ours;
    // Only what was added here is carried over, so a record that was removed from the remote stays removed.
    const added = shared
      ? await this.#git(["diff-tree", "-r", "-z", "--diff-filter=A", "--name-only", shared, ours])
      : await this.#git(["ls-tree", "-r", "-z", "--name-only", ours]);
    const paths = new Set(records(added));
    const entries = records(await this.#git(["ls-tree", "-r", "-z", ours]));
    const own = entries.filter((entry) => paths.has(entry.slice(entry.indexOf("\t") + 1)));
    return this.#commit([theirs, ours], own, "Merge the records of runs that ended together");
  }

  /** A commit with the first parent's files and these entries, which are written as `git ls-tree` prints them. */
  async #commit(parents: string[], entries: string[], message: string): Promise<string> {
    const folder = makeTempFolder(join(tmpdir(), "passgate-history-"));
    const env = { ...IDENTITY, GIT_INDEX_FILE: join(folder, "index") };
    const settings = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];
    const run = (args: string[], input?: string) => this.#git([...settings, ...args], { env, input });
    try {
      await run(["read-tree", parents[0] ?? "--empty"]);
      await run(["update-index", "-z", "--index-info"], entries.map((entry) => `${entry}\0`).join(""));
      const after = parents.flatMap((parent) => ["-p", parent]);
      return await run([
        "commit-tree",
        "--no-gpg-sign",
        ...after,
        "-m",
        `${message} [skip ci]`,
        await run(["write-tree"]),
      ]);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Moves the local branch to what `change` makes of the tip, and starts again if another run moved it first. */
  async #advance(
    change: (tip: string | undefined) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    let old: string | undefined;
    const attempt = async () => {
      old = await this.#commitAt(this.#ref);
      const commit = await change(await this.#tip(old));
      if (commit) await this.#git(["update-ref", this.#ref, commit, old ?? ""]);
      return commit;
    };
    const shouldRetry = async ({ error }: { error: Error }) =>
      /\.lock\b/.test(error.message) || (await this.#commitAt(this.#ref)) !== old;
    return pRetry(attempt, { ...TURNS, shouldRetry, signal: this.#access.signal });
  }

  async add(path: string, text: string, message: string): Promise<void> {
    const blob = await this.#git(["hash-object", "-w", "--stdin"], { input: text });
    await this.#advance((tip) => this.#commit(tip ? [tip] : [], [`100644 blob ${blob}\t${path}`], message));
  }

  /** Never forces. A push that another run got ahead of is merged with that run's record and tried again. */
  async push(): Promise<void> {
    const attempt = async () => {
      await this.fetch();
      const commit = await this.#advance(async (tip) => tip);
      const options = [
        "--quiet",
        "--no-verify",
        "--no-follow-tags",
        "--no-signed",
        "--recurse-submodules=no",
      ];
      await this.#git(["push", ...options, REMOTE, `${commit}:${this.#ref}`], { env: { LC_ALL: "C" } });
    };
    // Any other failure, such as a missing permission, gets two more tries in case it is the network's.
    const shouldRetry = ({ error, attemptNumber }: { error: Error; attemptNumber: number }) =>
      attemptNumber < 3 ||
      /\[rejected\]|cannot lock ref|failed to update ref|already exists|incorrect old value/.test(
        messageOf(error),
      );
    await pRetry(attempt, { ...TURNS, shouldRetry, signal: this.#access.signal });
  }

  /** The files under a folder, in the order of their paths. With `most`, only the last ones. */
  async read(folder: string, most = Number.POSITIVE_INFINITY): Promise<{ path: string; text: string }[]> {
    const tip = await this.#tip();
    const listing = tip
      ? await this.#git(["ls-tree", "-r", "-z", "--full-tree", tip, "--", `${folder}/`])
      : "";
    const files = records(listing)
      .flatMap((entry) => {
        const [, blob, path] = /^\d+ blob (\w+)\t(.*\.json)$/s.exec(entry) ?? [];
        return blob && path ? { blob, path } : [];
      })
      .slice(-most);
    if (files.length === 0) return [];
    const input = files.map(({ blob }) => `${blob}\n`).join("");
    const output = await gitBytes(this.#root, ["cat-file", "--batch=%(objectsize)"], {
      ...this.#access,
      input,
    });
    let end = -1;
    return files.map(({ path }) => {
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + Number(String(output.subarray(end + 1, start)));
      return { path, text: String(output.subarray(start, end)) };
    });
  }
}
