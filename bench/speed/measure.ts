import { readFileSync } from "node:fs";
import { execa } from "execa";

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Resident memory of a process and all below it, in bytes. Linux only. */
function treeBytes(pid) {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    // Between fork and exec, a child shows its parent's pages as its own.
    const command = (id) => readFileSync(`/proc/${id}/cmdline`, "utf8");
    return children.reduce(
      (total, child) => total + (command(child) === command(pid) ? 0 : treeBytes(child)),
      own,
    );
  } catch {
    return 0;
  }
}

export async function timed([file, ...args], { cwd, env, memory = false }) {
  const startedAt = performance.now();
  const subprocess = execa(file, args, { cwd, env, stdin: "ignore" });
  let peak = 0;
  const sampler = memory && setInterval(() => (peak = Math.max(peak, treeBytes(subprocess.pid))), 20);
  await subprocess.finally(() => clearInterval(sampler));
  return { seconds: (performance.now() - startedAt) / 1000, megabytes: peak / 1e6 };
}
