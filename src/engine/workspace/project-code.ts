import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, records } from "./git.ts";
import { entriesOf, pathWithin, prefixesOf, realPath } from "./paths.ts";

const PLACEHOLDER = /(^|\/)\.(gitkeep|gitignore|keep)$/;
const BUILD_FOLDER = /(^|\/)(dist|build|out|target)(\/|$)/;
const PACKAGE_FOLDER = /(^|\/)(node_modules|site-packages)(\/|$)/;

/**
 * Distinguishes the project's own code in the user's checkout, which the sides must not share, from installed
 * packages and other ignored files, which they may share.
 */
export class ProjectCode {
  readonly checkout: string;
  readonly #tempFolder: string;
  /** The files of either side's commit, and the folders that hold them. */
  readonly #tracked = new Set([""]);
  readonly #submodules = new Set<string>();

  private constructor(checkout: string, tempFolder: string) {
    this.checkout = checkout;
    this.#tempFolder = tempFolder;
  }

  /** `tempFolder` holds the sides' worktrees, and may itself lie in the checkout. */
  static async read(checkout: string, commits: string[], tempFolder: string): Promise<ProjectCode> {
    const code = new ProjectCode(checkout, tempFolder);
    const listings = commits.map((commit) => git(checkout, ["ls-tree", "-r", "-z", "--full-tree", commit]));
    for (const entry of new Set((await Promise.all(listings)).flatMap(records))) {
      const file = entry.slice(entry.indexOf("\t") + 1);
      if (entry.startsWith("160000")) code.#submodules.add(file);
      if (!PLACEHOLDER.test(file)) for (const path of prefixesOf(file)) code.#tracked.add(path);
    }
    return code;
  }

  /**
   * Resolves an absolute path relative to the checkout's root, if it is tracked by git or was built in the
   * checkout.
   */
  find(path: string): { file: string; built: boolean } | undefined {
    const real = realPath(path);
    const file = pathWithin(this.checkout, real);
    if (file === undefined || pathWithin(this.#tempFolder, real) !== undefined) return undefined;
    if (this.#tracked.has(file)) return { file, built: false };
    const built = BUILD_FOLDER.test(file);
    const inSubmodule = prefixesOf(file).some((folder) => this.#submodules.has(folder));
    return (built || inSubmodule) && !this.#isInstalled(file) ? { file, built } : undefined;
  }

  #isInstalled(file: string): boolean {
    const holdsPythonPackages = (folder: string) =>
      existsSync(join(folder, "pyvenv.cfg")) ||
      entriesOf(folder).some(({ name }) => name === "conda-meta" || name.endsWith(".dist-info"));
    return (
      PACKAGE_FOLDER.test(file) ||
      prefixesOf(file).some((folder) => holdsPythonPackages(join(this.checkout, folder)))
    );
  }
}
