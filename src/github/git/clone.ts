import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import pRetry from "p-retry";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import type { Environment } from "../../engine/process/children.ts";
import { git, gitBytes, gitIfAny, trustAnyOwner } from "../../engine/workspace/git.ts";
import { pathWithin, prefixesOf } from "../../engine/workspace/paths.ts";
import { mask } from "../log.ts";
import type { Step } from "../step.ts";
import type { Tag } from "./releases.ts";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--refmap="];
const DEEPENINGS = ["--deepen=50", "--deepen=1000", "--unshallow"];

/**
 * The clone that actions/checkout made. Fetching adds objects to it, but leaves its files, refs and config
 * unchanged.
 */
export class Clone {
  readonly #dir: string;
  readonly #config: string;
  readonly #signal: AbortSignal;
  /** What git needs to reach the server. */
  readonly env: Environment;
  /** The same, with the server's SSH URLs turned to HTTPS, as actions/checkout does for submodules. */
  readonly submoduleEnv: Environment;

  private constructor(
    dir: string,
    config: string,
    server: string,
    header: string | undefined,
    signal: AbortSignal,
  ) {
    const credentials = header ? headerSettings(server, header) : [];
    this.#dir = dir;
    this.#config = relative(dir, config).replaceAll(sep, "/");
    this.env = asVariables(credentials);
    this.submoduleEnv = asVariables([...credentials, ...httpsSettings(server)]);
    this.#signal = signal;
  }

  /** The repository that holds the config, which need not be at the workspace's root. */
  static async open({ workspace, config, server, token, signal }: Step): Promise<Clone> {
    const path = resolve(workspace, config);
    let dir = dirname(path);
    while (!existsSync(dir)) dir = dirname(dir);
    const scope = `${new URL(server).origin}/`;
    await requireRepository(dir, workspace);
    const persisted = (await gitIfAny(dir, ["config", "--get-urlmatch", "http.extraheader", scope])) ?? "";
    const own = token && `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
    // Prefer the checkout's own credentials, which may also give access to private submodules.
    const header = /^authorization:/i.test(persisted) ? persisted : own;
    mask(header?.split(" ").at(-1));
    return new Clone(dir, path, scope, header, signal);
  }

  #git(...args: string[]): Promise<string> {
    return git(this.#dir, args, { env: this.env, signal: this.#signal });
  }

  /** Returns `undefined` when the git command fails. */
  async #ask(...args: string[]): Promise<string | undefined> {
    const answer = await this.#git(...args).catch(() => undefined);
    this.#signal.throwIfAborted();
    return answer;
  }

  /** Two steps may share a clone, and git lets one at a time move its shallow boundary. */
  #fetch(...args: string[]): Promise<string> {
    const shouldRetry = ({ error }: { error: Error }) =>
      /\.lock|shallow file has changed/.test(error.message);
    return pRetry(() => this.#git(...FETCH, ...args), {
      retries: 5,
      minTimeout: 250,
      shouldRetry,
      signal: this.#signal,
    });
  }

  async #isShallow(): Promise<boolean> {
    return (await this.#git("rev-parse", "--is-shallow-repository")) === "true";
  }

  localCommit(revision: string): Promise<string | undefined> {
    return this.#ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
  }

  /** Fetches a commit, or a tag that points to one, unless the clone already has it. */
  async commit(sha: string): Promise<string> {
    const present = await this.localCommit(sha);
    if (present) return present;
    // A depth would turn a full clone into a shallow one.
    const depth = (await this.#isShallow()) ? ["--depth=1"] : [];
    await this.#fetch(...depth, "origin", sha).catch((error) => {
      this.#signal.throwIfAborted();
      throw new Error(`Could not fetch commit ${sha}; the token needs "contents: read". ${messageOf(error)}`);
    });
    return this.#git("rev-parse", `${sha}^{commit}`);
  }

  /** Read from the commit itself, since a shallow clone hides them from `rev-parse`. */
  async parents(sha: string): Promise<string[]> {
    const [header = ""] = (await this.#git("cat-file", "commit", sha)).split("\n\n", 1);
    return header.split("\n").flatMap((line) => (line.startsWith("parent ") ? [line.slice(7)] : []));
  }

  async mergeBase(a: string, b: string): Promise<string | undefined> {
    for (const deepening of DEEPENINGS) {
      const found = await this.#ask("merge-base", a, b);
      if (found || !(await this.#isShallow())) return found;
      await this.#fetch(deepening, "origin", a, b);
    }
    return this.#ask("merge-base", a, b);
  }

  /** The remote's refs by full name, or this clone's if it has no remote. Tags are resolved to their commits. */
  async refs(...patterns: string[]): Promise<Map<string, string>> {
    const remote = (await this.#ask("remote", "get-url", "origin")) ? "origin" : ".";
    const listing = await this.#git("ls-remote", remote, ...patterns.flatMap((name) => [name, `${name}^{}`]));
    const lines = listing.split("\n").filter(Boolean);
    return new Map(
      lines.map((line) => {
        const [sha = "", name = ""] = line.split("\t");
        return [name.replace(/\^\{\}$/, ""), sha];
      }),
    );
  }

  async tags(): Promise<Tag[]> {
    const refs = await this.refs("refs/tags/*");
    return [...refs].map(([name, sha]) => ({ name: name.slice("refs/tags/".length), sha }));
  }

  /** A file's text, named from the repository's root. The commit is fetched if need be. */
  async textAt(sha: string, path: string): Promise<string | undefined> {
    const read = async () =>
      gitBytes(this.#dir, ["cat-file", "blob", `${await this.commit(sha)}:${path}`], { env: this.env });
    return read().then(String, () => undefined);
  }

  configAt(sha: string): Promise<string | undefined> {
    return this.#ask("show", `${sha}:./${this.#config}`);
  }
}

/**
 * In a `container:` job the runner's user owns the workspace, and actions/checkout marks it as a safe
 * directory only for its own git commands.
 */
async function requireRepository(dir: string, workspace: string): Promise<void> {
  const find = () => git(dir, ["rev-parse", "--git-dir"]);
  const way = pathWithin(workspace, dir);
  const isInWorkspace =
    way !== undefined &&
    ["", ...prefixesOf(way)].some((folder) => existsSync(join(workspace, folder, ".git")));
  try {
    await find().catch((error) => {
      if (!isInWorkspace) throw error;
      trustAnyOwner();
      return find();
    });
  } catch (error) {
    throw new UsageError(`No git checkout was found: run actions/checkout first. (${messageOf(error)})`);
  }
}

type Setting = [key: string, value: string];

function headerSettings(scope: string, header: string): Setting[] {
  // An empty value clears the list: GitHub rejects a request with two such headers.
  return ["", header].map((value) => [`http.${scope}.extraheader`, value]);
}

function httpsSettings(scope: string): Setting[] {
  const { hostname } = new URL(scope);
  return [`git@${hostname}:`, `ssh://git@${hostname}/`].map((ssh) => [`url.${scope}.insteadOf`, ssh]);
}

/** In the environment, so that the header is on no command line and in no file. */
function asVariables(settings: Setting[]): Environment {
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(first + settings.length), ...Object.fromEntries(variables) };
}
