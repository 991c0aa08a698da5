import { existsSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, pathWithin, prefixesOf, realPath } from "./paths.ts";
import { treeOf } from "./tree.ts";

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
    const trees = await Promise.all(commits.map((commit) => treeOf(checkout, commit)));
    for (const { file, isSubmodule } of trees.flat()) {
      if (isSubmodule) code.#submodules.add(file);
      if (code.#tracked.has(file) || PLACEHOLDER.test(file)) continue;
      for (const path of prefixesOf(file)) code.#tracked.add(path);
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
