import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { messageOf, RunStopped } from "../../core/domain/errors.ts";

/** git gives no reason when it cannot write a file of a worktree. */
const FULL_DISK =
  /^.*(\bENOSPC\b|\bEDQUOT\b|No space left on device|Disk quota exceeded|Out of diskspace|error: unable to write file ).*$/im;

/** A new folder whose path starts with `prefix`. */
export function makeTempFolder(prefix: string): string {
  try {
    return realpathSync(mkdtempSync(prefix));
  } catch (error) {
    const fix = "Set TMPDIR to a folder that passgate can write to.";
    throw (
      explainFullDisk(error) ??
      new RunStopped(`The temporary folder ${tmpdir()} cannot be used. ${fix} (${messageOf(error)})`)
    );
  }
}

/** Also recognises a full disk in the error messages of git and of users' commands. */
export function explainFullDisk(error: unknown): RunStopped | undefined {
  if (error instanceof RunStopped) return FULL_DISK.test(error.message) ? error : undefined;
  const [line] = FULL_DISK.exec(messageOf(error)) ?? [];
  if (!line) return undefined;
  return new RunStopped(
    `The disk is full. Each side needs room for a worktree in the temporary folder, ${tmpdir()}: ` +
      `free some space, or set TMPDIR to a folder on another disk. (${line.trim()})`,
  );
}
