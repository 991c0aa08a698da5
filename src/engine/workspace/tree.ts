import { git, records } from "./git.ts";

export interface TreeEntry {
  /** The path from the repository's root. */
  file: string;
  isSubmodule: boolean;
  /** The entry as git prints it, which changes with the file's path, mode and content. */
  record: string;
}

const FULL_SHA = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/** git's output, by repository and commit. */
const listings = new Map<string, Promise<string>>();

/** A commit's files and submodules. git lists each commit only once, however many callers ask. */
export async function treeOf(repo: string, commit: string): Promise<TreeEntry[]> {
  const key = `${repo}\0${commit}`;
  const listing = listings.get(key) ?? git(repo, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  // A name such as HEAD can move to another commit, so its listing is not kept.
  if (FULL_SHA.test(commit)) listings.set(key, listing);
  return records(await listing).map((record) => ({
    file: record.slice(record.indexOf("\t") + 1),
    isSubmodule: record.startsWith("160000"),
    record,
  }));
}
