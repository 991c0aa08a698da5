import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";

/** Every process that passgate starts inherits this variable, as do children that leave its process group. */
export const RUN_MARK = { PASSGATE_RUN_ID: randomUUID() };

/**
 * Each input line lists the live process groups. When the input ends, the script kills them and every process
 * with `RUN_MARK`.
 */
const SCRIPT = `
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
  file=\${file#/proc/}
  kill -s KILL "\${file%/environ}"
done`;

const ARGUMENTS = ["-c", SCRIPT, "passgate-watchdog", `PASSGATE_RUN_ID=${RUN_MARK.PASSGATE_RUN_ID}`];

/**
 * A shell that kills the processes that passgate started. It works even if passgate is killed, because the
 * system then closes the shell's input.
 */
export class Watchdog {
  #shell: ChildProcess | undefined;

  watch(groups: ReadonlySet<number>): void {
    if (process.platform === "win32") return;
    this.#shell ??= start();
    this.#shell.stdin?.write(`${[...groups].join(" ")}\n`);
  }

  /** At a normal exit the same work is done at once, so that nothing outlives the command. */
  finish(): void {
    if (!this.#shell) return;
    this.#shell.kill("SIGKILL");
    spawnSync("/bin/sh", ARGUMENTS, { stdio: "ignore", env: shellEnvironment() });
  }
}

function start(): ChildProcess {
  const shell = spawn("/bin/sh", ARGUMENTS, {
    cwd: "/",
    env: shellEnvironment(),
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A machine without a shell can still run trials.
  for (const emitter of [shell, shell.stdin]) emitter.on("error", () => {});
  shell.unref();
  (shell.stdin as Socket).unref();
  return shell;
}

function shellEnvironment(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH };
}
