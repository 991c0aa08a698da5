// Reads a change from git, and writes its variants as commits that no ref points to.
import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { linesOf } from "../../core/blame/lines.ts";
import { textWithout } from "../../core/blame/undo.ts";
import { type ChangedFile, type Hunk, isWholeFile, type Unit } from "../../core/blame/units.ts";
import { groupBy } from "../../core/domain/collections.ts";
import { isLfsText } from "../config/documents.ts";
import { git, gitBytes } from "../workspace/git.ts";
import { COMMITTER } from "../workspace/snapshot.ts";
import { isLockfile } from "../workspace/watch.ts";

/** A file on one side, as git's index holds it. */
interface Entry {
  path: string;
  mode: string;
  object: string;
}

const ABSENT = "000000";
const SUBMODULE = "160000";
const LARGEST_TEXT_BYTES = 2_000_000;

/** The files that differ between two commits. A file that was moved is compared with its earlier self. */
async function differences(repo: string, from: string, to: string): Promise<[Entry, Entry][]> {
  const listing = String(await gitBytes(repo, ["diff-tree", "-r", "-z", "--find-renames=25%", from, to]));
  const found = listing.matchAll(/:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|\w+)\0([^\0]+)\0/g);
  return [...found].map(([, oldMode = "", mode = "", oldObject = "", object = "", oldPath, path = ""]) => [
    { path: oldPath ?? path, mode: oldMode, object: oldObject },
    { path, mode, object },
  ]);
}

/** The paths that differ between two commits, and whether a submodule is among them. */
export async function differingPaths(repo: string, from: string, to: string) {
  const entries = (await differences(repo, from, to)).flat();
  return {
    paths: entries.map(({ path }) => path),
    hasSubmodule: entries.some(({ mode }) => mode === SUBMODULE),
  };
}

/** git keeps an added function or object in one hunk, where a plain diff would match its lines with its neighbours'. */
const DIFF = [
  ...[
    "diff",
    "--unified=0",
    "--inter-hunk-context=0",
    "--ignore-all-space",
    "--patience",
    "--indent-heuristic",
  ],
  ...["--text", "--no-color", "--no-ext-diff", "--no-textconv"],
];

async function hunksOf(repo: string, before: Entry, after: Entry, head: string): Promise<Hunk[]> {
  if (before.mode === ABSENT) return [{ baseAt: 0, removed: 0, at: 0, added: linesOf(head).length }];
  return hunksIn(await git(repo, [...DIFF, before.object, after.object]));
}

function hunksIn(diff: string): Hunk[] {
  // An empty range has the number of the line before it.
  const range = (start = "", count = "1") =>
    [Number(start) - (count === "0" ? 0 : 1), Number(count)] as const;
  return [...diff.matchAll(/\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map(([, ...numbers]) => {
    const [[baseAt, removed], [at, added]] = [range(numbers[0], numbers[1]), range(numbers[2], numbers[3])];
    return { baseAt, removed, at, added };
  });
}

/** The part of a change that is searched. */
export class Change {
  readonly #repo: string;
  readonly #head: string;
  readonly #entries = new Map<ChangedFile, [base: Entry, head: Entry]>();

  private constructor(repo: string, head: string) {
    this.#repo = repo;
    this.#head = head;
  }

  static async read(
    repo: string,
    baseCommit: string,
    headCommit: string,
    isSearched: (path: string) => boolean,
  ) {
    const change = new Change(repo, headCommit);
    for (const [before, after] of await differences(repo, baseCommit, headCommit)) {
      if (!isSearched(before.path) && !isSearched(after.path) && after.mode !== SUBMODULE) continue;
      const [baseText, headText] = await Promise.all([change.#textOf(before), change.#textOf(after)]);
      const [base = "", head = ""] = [baseText, headText];
      const isDeleted = after.mode === ABSENT;
      // A file whose lines are the same on both sides was moved, or had its mode changed.
      const hasOtherLines = linesOf(head).join("") !== linesOf(base).join("");
      const splits =
        baseText !== undefined && headText !== undefined && !isDeleted && !isLockfile(after.path);
      const hunks = splits && hasOtherLines ? await hunksOf(repo, before, after, head) : undefined;
      const file = { path: after.path, base, head, hunks, isDeleted };
      change.#entries.set(file, [before, after]);
    }
    return change;
  }

  get files(): ChangedFile[] {
    return [...this.#entries.keys()];
  }

  /** `undefined` for anything but a plain file of UTF-8 text. */
  async #textOf({ mode, object }: Entry): Promise<string | undefined> {
    if (mode === ABSENT) return "";
    if (!mode.startsWith("100")) return undefined;
    if (Number(await git(this.#repo, ["cat-file", "-s", object])) > LARGEST_TEXT_BYTES) return undefined;
    const bytes = await gitBytes(this.#repo, ["cat-file", "blob", object]);
    return isUtf8(bytes) && !bytes.includes(0) && !isLfsText(String(bytes)) ? String(bytes) : undefined;
  }

  /** Commits the head with these units undone. `folder` holds an index of its own meanwhile. */
  async commitWithout(units: readonly Unit[], folder: string): Promise<string> {
    const env = { GIT_INDEX_FILE: join(folder, "index"), ...COMMITTER };
    const run = (args: string[], input?: string) => git(this.#repo, args, { env, input });
    const entries: Entry[] = [];
    for (const [file, own] of groupBy(units, (unit) => unit.file)) {
      const [before, after] = this.#entries.get(file) as [Entry, Entry];
      const text = own.some(isWholeFile) ? undefined : textWithout(file, own);
      if (text === undefined || (text === "" && before.mode === ABSENT))
        entries.push({ ...after, mode: ABSENT }, before);
      else entries.push({ ...after, object: await run(["hash-object", "-w", "--stdin"], text) });
    }
    await run(["read-tree", this.#head]);
    const lines = entries.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`);
    await run(["update-index", "-z", "--index-info"], lines.join(""));
    return run(["commit-tree", "--no-gpg-sign", "-m", "Variant", await run(["write-tree"])]);
  }

  /** What `git apply` takes at the head in order to give this commit's files. */
  patchTo(commit: string): Promise<Buffer> {
    return gitBytes(this.#repo, ["diff-tree", "--patch", "--binary", "--find-renames", this.#head, commit]);
  }
}
