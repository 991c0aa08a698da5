import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/** What a folder holds: each relative path, with a stamp that changes when the file does. */
export type Listing = Map<string, string>;

const FOLDER = "folder";

export function listingOf(dir: string, under = "", listing: Listing = new Map()): Listing {
  if (!existsSync(join(dir, under))) return listing;
  for (const name of readdirSync(join(dir, under))) {
    const path = join(under, name);
    const stats = lstatSync(join(dir, path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) listingOf(dir, path, listing.set(path, FOLDER));
    else if (stats?.isFile() || stats?.isSymbolicLink()) listing.set(path, `${stats.ctimeMs} ${stats.size}`);
  }
  return listing;
}

/** Applies to `to` the changes made in `from` since the listing `since` was taken. */
export function carryChanges(from: string, to: string, since: Listing = new Map()): void {
  const now = listingOf(from);
  for (const path of since.keys())
    if (!now.has(path)) rmSync(join(to, path), { recursive: true, force: true });
  for (const [path, stamp] of now) {
    if (stamp === FOLDER) mkdirSync(join(to, path), { recursive: true });
    else if (stamp !== since.get(path)) cpSync(join(from, path), join(to, path), { verbatimSymlinks: true });
  }
}

export function removeAllBut(dir: string, kept: Listing): void {
  for (const path of listingOf(dir).keys()) {
    if (!kept.has(path)) rmSync(join(dir, path), { recursive: true, force: true });
  }
}
