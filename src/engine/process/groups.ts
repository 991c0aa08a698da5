import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { Watchdog } from "./watchdog.ts";

const liveGroups = new Set<number>();
const watchdog = new Watchdog();
process.on("exit", () => {
  liveGroups.forEach(killTree);
  watchdog.finish();
});

function forget(pid: number): void {
  liveGroups.delete(pid);
  watchdog.watch(liveGroups);
}

/** Kills a process group, and the groups that its leader's descendants have made for themselves. */
function killTree(pid: number): void {
  forget(pid);
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    return;
  }
  for (const leader of [pid, ...descendantsOf(pid)]) {
    try {
      process.kill(-leader, "SIGKILL");
    } catch {
      // The process is not a group leader, or its group has ended.
    }
  }
}

/** Works only on Linux. */
function descendantsOf(pid: number): number[] {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((thread) =>
      readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8"),
    );
    const children = lists.join(" ").split(" ").filter(Boolean).map(Number);
    return children.flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    return [];
  }
}

/** An empty group's id may go to another process, which must not be killed in its place. */
export function forgetIfEmpty(pid: number | undefined): void {
  if (pid !== undefined && !isRunning(-pid)) forget(pid);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * Kills a detached child's process group when the child or this process exits. Returns a function that kills
 * it now.
 */
export function superviseGroup(child: {
  pid?: number;
  once(event: "exit", listener: () => void): unknown;
}): () => void {
  const { pid } = child;
  if (pid === undefined) return () => {};
  watchdog.watch(liveGroups.add(pid));
  const end = () => {
    if (liveGroups.has(pid)) killTree(pid);
  };
  child.once("exit", end);
  return end;
}
