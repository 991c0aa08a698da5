import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { isRunning } from "../process/groups.ts";

export const LOCK = ".lock";
const claimed = new Set<string>();
process.on("exit", () => {
  for (const lock of claimed) rmSync(lock, { force: true });
});

/**
 * Takes the folder for this process's results, unless another run is writing there. The lock holds a process id, and not
 * a time as the usual libraries' do, so that `--resume` can take over at once after a run was killed.
 */
export function tryClaim(dir: string): boolean {
  const lock = resolve(dir, LOCK);
  if (claimed.has(lock)) return true;
  try {
    mkdirSync(dir, { recursive: true });
    // Results are not source, and must not enter the next snapshot of the working tree.
    if (readdirSync(dir).length === 0) writeFileSync(join(dir, ".gitignore"), "*\n");
    const holder = existsSync(lock) ? Number(readFileSync(lock, "utf8")) : 0;
    if (holder > 0 && (holder === process.pid || !isRunning(holder))) rmSync(lock, { force: true });
    writeFileSync(lock, String(process.pid), { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST" && existsSync(lock)) return false;
    throw new UsageError(`Results cannot be written to ${dir} (${messageOf(error)}). Name another folder.`);
  }
  claimed.add(lock);
  return true;
}

export function claim(dir: string): void {
  if (tryClaim(dir)) return;
  throw new UsageError(
    `Another run is writing to ${dir}. Wait for it or name another folder; if none is, delete ${join(dir, LOCK)}.`,
  );
}

/** A reader sees the old file or the new one, never half of it. */
export function writeWhole(path: string, text: string | Buffer): void {
  try {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  } finally {
    rmSync(`${path}.new`, { force: true });
  }
}
