import type { ChildProcess } from "node:child_process";
import { execa, type Options, type ResultPromise } from "execa";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { forgetIfEmpty, superviseGroup } from "./groups.ts";
import { RUN_MARK } from "./watchdog.ts";

export type Environment = Record<string, string>;

/** Where a side's code runs. */
export interface Place {
  cwd: string;
  env: Environment;
}

/** Replaces `$NAME` and `${NAME}` where the environment has that name. */
export function expand(text: string, env: Environment): string {
  return text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => env[bare ?? braced] ?? whole);
}

export function commandText(command: Command): string {
  return typeof command === "string" ? command : command.join(" ");
}

export interface Child {
  subprocess: ResultPromise<Options & { reject: false }>;
  /** Kills it and all that it started. */
  end(): void;
  /** The end of its standard error so far. */
  stderr(): string;
}

/** Starts a user's command in a process group of its own: a string in a shell, a list as it is. */
export function startCommand(command: Command, { cwd, env }: Place, options: Options = {}): Child {
  const [file = "", ...args] =
    typeof command === "string" ? [command] : command.map((part) => expand(part, env));
  const subprocess = execa(file, args, {
    cwd,
    env: { ...env, ...RUN_MARK },
    extendEnv: false,
    shell: typeof command === "string",
    detached: process.platform !== "win32",
    buffer: false,
    ...(options.input === undefined && { stdin: "ignore" }),
    ...options,
    reject: false,
  });
  return { subprocess, end: superviseGroup(subprocess), stderr: keepTail(subprocess.stderr) };
}

/** Drains a stream, keeping its last whole words, so that a cut never leaves half a secret behind. */
export function keepTail(
  stream: NodeJS.ReadableStream | null,
  limit: number = LIMITS.stderrCharacters,
): (clear?: boolean) => string {
  let text = "";
  let cut = false;
  stream?.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    if (text.length <= limit) return;
    text = text.slice(-limit);
    cut = true;
  });
  return (clear) => {
    const tail = cut ? `[earlier output cut by passgate]\n${text.replace(/^\S*\s?/, "")}` : text;
    if (clear) [text, cut] = ["", false];
    return tail;
  };
}

export interface Finished {
  ok: boolean;
  exitCode: number | undefined;
  /** For a message: "exited with code 3", "could not start (ENOENT)". */
  ending: string;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  input?: string;
  signal?: AbortSignal;
  seconds?: number;
  /** Leave running what the command starts in the background, as a hook that starts a database must. */
  leaveBackground?: boolean | "on-success";
  /** Gets the end of its standard error, also when `signal` cut it short. */
  onStderr?(text: string): void;
}

const DRAIN_MS = 200;

/**
 * Resolves once a process has ended and its output is read. A background process that it started may hold the
 * pipes open forever.
 */
export function drained(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    // On a busy machine the timer may be due before the pipes have been polled even once.
    child.once("exit", () => (timer = setTimeout(() => setImmediate(resolve), DRAIN_MS)));
    child.once("close", () => resolve(clearTimeout(timer)));
  });
}

/** Runs a command to its end. When `signal` aborts, its process tree is killed and the reason is thrown. */
export async function runCommand(
  command: Command,
  place: Place,
  options: RunOptions = {},
): Promise<Finished> {
  const { input, signal, seconds } = options;
  signal?.throwIfAborted();
  const { subprocess, end, stderr } = startCommand(command, place, { input });
  if (options.leaveBackground) subprocess.off("exit", end).once("exit", () => forgetIfEmpty(subprocess.pid));
  const stdout = keepTail(subprocess.stdout, LIMITS.stepTextCharacters);
  let timedOut = false;
  const timeOut = () => {
    timedOut = true;
    end();
  };
  const timer = seconds === undefined ? undefined : setTimeout(timeOut, seconds * 1000);
  signal?.addEventListener("abort", end);
  const result = await (subprocess.pid === undefined
    ? subprocess
    : drained(subprocess).then(() => undefined));
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  for (const pipe of [subprocess.stdout, subprocess.stderr]) (pipe as { unref?(): void } | null)?.unref?.();
  options.onStderr?.(stderr());
  signal?.throwIfAborted();

  const exitCode = result?.code ? undefined : (subprocess.exitCode ?? undefined);
  let ending = `exited with code ${exitCode}`;
  if (timedOut) ending = `did not end within ${seconds} s`;
  else if (subprocess.signalCode) ending = `was killed by ${subprocess.signalCode}`;
  else if (exitCode === undefined) ending = `could not start (${result?.code ?? result?.shortMessage})`;
  if (options.leaveBackground === "on-success" && exitCode !== 0) end();
  return { ok: exitCode === 0, exitCode, ending, stdout: stdout(), stderr: stderr() };
}
