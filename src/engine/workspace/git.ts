import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { Environment } from "../process/children.ts";
import { makeTempFolder } from "./temp-folder.ts";

/** git sets these inside its own hooks, where they would point every command at the hook's repository. */
const INHERITED = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

let trust: Environment = {};

/**
 * Lets passgate's own git commands work in a checkout, and its submodules, that another user owns. The setting goes
 * in a global config file of their own, since git before 2.38 ignores it on the command line.
 */
export function trustAnyOwner(): void {
  const { GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME } = process.env;
  const usual = [
    join(XDG_CONFIG_HOME || join(homedir(), ".config"), "git/config"),
    join(homedir(), ".gitconfig"),
  ];
  const includes = (GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : usual).map(
    (path) => `path = ${JSON.stringify(path)}`,
  );
  const folder = makeTempFolder(join(tmpdir(), "passgate-git-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "config"), ["[include]", ...includes, "[safe]", "directory = *", ""].join("\n"));
  trust = { GIT_CONFIG_GLOBAL: join(folder, "config") };
}

interface GitOptions {
  env?: Environment;
  signal?: AbortSignal;
  input?: string;
}

/** Runs git and returns its output. Throws with git's own error message. */
export async function gitBytes(
  cwd: string,
  args: string[],
  { env, signal, input }: GitOptions = {},
): Promise<Buffer> {
  const result = await execa("git", args, {
    cwd,
    env: { ...INHERITED, ...trust, GIT_TERMINAL_PROMPT: "0", ...env },
    cancelSignal: signal,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    encoding: "buffer",
    stripFinalNewline: false,
    reject: false,
    // execa's clean-up installs signal handlers, which turn a file size limit from an error into a kill.
    cleanup: false,
  });
  signal?.throwIfAborted();
  if (result.code === "ENOENT")
    throw new Error(`git could not be started in ${cwd}. Install git, and check the folder.`);
  if (result.failed) throw new Error(String(Buffer.from(result.stderr)).trim() || result.shortMessage);
  return Buffer.from(result.stdout);
}

/** The same, with the output as trimmed text. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return String(await gitBytes(cwd, args, options)).trim();
}

/** Like `git`, but returns `undefined` when the command fails. */
export function gitIfAny(cwd: string, args: string[]): Promise<string | undefined> {
  return git(cwd, args).catch(() => undefined);
}

export function records(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

export async function submodulesOf(worktree: string): Promise<{ name: string; commit: string }[]> {
  if (!existsSync(join(worktree, ".gitmodules"))) return [];
  return records(await git(worktree, ["ls-files", "--stage", "-z"])).flatMap((entry) => {
    const [, commit, name] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    return commit && name ? { name, commit } : [];
  });
}
