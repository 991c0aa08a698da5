import { lstatSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Runs `work`, and returns those of the files that it may have read. The file system tells, by moving a file's access
 * time. Where it keeps no access times, that is all of them.
 */
export async function filesReadBy(
  work: () => Promise<void>,
  root: string,
  files: readonly string[],
  scratch: string,
): Promise<string[]> {
  const control = join(scratch, "control");
  writeFileSync(control, "read");
  for (const path of [control, ...files.map((file) => join(root, file))]) markUnread(path);
  readFileSync(control);
  await work();
  return isUnread(control) ? [...files] : files.filter((file) => !isUnread(join(root, file)));
}

function markUnread(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) utimesSync(path, 0, stats.mtime);
}

/** A file that is missing counts as read, since the work may have looked for it. */
function isUnread(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.atimeMs === 0;
}
