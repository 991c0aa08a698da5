import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";

/** Every process that passgate starts hands this down, also to children that leave its process group. */
export const RUN_MARK = { PASSGATE_RUN_ID: randomUUID() };

/** Each line of its input lists the live groups. When the input ends, it kills them and all that carries the mark. */
const SCRIPT = `
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
  file=\${file#/proc/}
  kill -s KILL "\${file%/environ}"
done`;

const ARGUMENTS = ["-c", SCRIPT, "passgate-watchdog", `PASSGATE_RUN_ID=${RUN_MARK.PASSGATE_RUN_ID}`];

/** A shell that ends what passgate started, even when passgate is killed outright: the system then closes its input. */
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
