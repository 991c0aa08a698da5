import { chmodSync, existsSync, mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, relative } from "node:path";
import type { Command } from "../../core/domain/task-file.ts";
import { NotOwnFiles } from "../config/named-files.ts";
import { commandText, type Environment, expand } from "../process/children.ts";
import { findLinkAbove, findLinkBack, linksIn } from "./links.ts";
import { entriesOf, realPath } from "./paths.ts";
import type { ProjectCode } from "./project-code.ts";

/** These variables say where to write files and do not point to code, so they are not redirected. */
const LEFT_ALONE = /^(HOME|USERPROFILE|TMPDIR|TEMP|TMP)$/i;
const SEARCH_PATH = /^(PATH|NODE_PATH|PYTHONPATH|CLASSPATH|GOPATH|RUBYLIB|PERL5LIB|LD_LIBRARY_PATH)$/i;
const PATH_IN_TEXT = /(?<=^|[\s"'=,:;(])\/[^\s"',:;&|<>()]*/g;
const INSTALL = "Have `setup` install or build it in each side's worktree, as `setup: npm ci` does.";
const NOT_BUILT = `#!/bin/sh
echo "passgate: $0 is in your checkout, and not in this side's worktree. Build it in setup." >&2
exit 127
`;

/** Keeps one side's processes away from the project's code in the user's checkout. */
export class OwnCode {
  readonly #code: ProjectCode;
  readonly #worktree: string;
  readonly #newFolder: () => string;

  constructor(code: ProjectCode, worktree: string, newFolder: () => string) {
    this.#code = code;
    this.#worktree = worktree;
    this.#newFolder = newFolder;
  }

  /** `setup` may borrow ignored files, as in `ln -s $GITHUB_WORKSPACE/node_modules`, so it can still find the checkout. */
  forSetup(env: Environment): Environment {
    const namesCheckout = (name: string, value: string) =>
      !SEARCH_PATH.test(name) && isAbsolute(value) && realPath(value) === this.#code.checkout;
    return this.#redirect(env, namesCheckout);
  }

  /** The environment with each path to the project's code changed to this side's copy of it. */
  forCommands(env: Environment, commands: Command[]): Environment {
    const text = commands.map(commandText).join(" ");
    const borrowsFrom = (name: string, value: string) =>
      [...text.matchAll(/\$\{?(\w+)\}?"?(\/[^\s"';&|<>()]+)/g)].some(
        ([, variable, rest]) =>
          variable === name && existsSync(value + rest) && !this.#code.find(value + rest),
      );
    return this.#redirect(env, borrowsFrom);
  }

  /**
   * Throws for paths into the user's checkout that cannot be redirected. `dir` is where the commands run, and
   * `env` is the agent's.
   */
  rejectRoutesBack(dir: string, env: Environment, commands: Command[], commandEnv: Environment): void {
    const refuse = (route: string, path: string, fix: string) => {
      const target = realPath(path);
      return new NotOwnFiles(
        `${route} leads to ${target} in your checkout, so both sides would use that one copy. ${fix}`,
      );
    };
    for (const command of commands) {
      const words = typeof command === "string" ? [command] : command;
      const path = words.flatMap((word) => this.#pathsIn(expand(word, commandEnv)))[0];
      if (path) throw refuse(`The command \`${commandText(command)}\``, path, "Make the path relative.");
    }
    for (const [name, value] of Object.entries(env)) {
      const built = this.#pathsIn(value).find((path) => this.#code.find(path)?.built);
      if (built && !LEFT_ALONE.test(name)) throw refuse(`The variable ${name}`, built, INSTALL);
    }
    const link = findLinkBack(this.#worktree, this.#code);
    if (link) throw refuse(`The link ${relative(this.#worktree, link)}`, link, `Remove the link. ${INSTALL}`);
    const above = findLinkAbove(this.#worktree, [this.#worktree, dir], this.#code);
    if (above) {
      const fix = `Set TMPDIR to a folder outside ${dirname(above.slice(0, above.lastIndexOf("node_modules") + 1))}.`;
      throw refuse(`Node looks for packages above the temporary folder, where ${above}`, above, fix);
    }
  }

  #pathsIn(text: string): string[] {
    const whole = text.split(delimiter).filter((part) => isAbsolute(part) && existsSync(part));
    const words = whole.reduce((rest, path) => rest.replace(path, ""), text).match(PATH_IN_TEXT) ?? [];
    return [...whole, ...words].filter((path) => existsSync(path) && this.#code.find(path));
  }

  #redirect(env: Environment, isKept: (name: string, value: string) => boolean): Environment {
    const redirected = (name: string, value: string) =>
      value
        .split(delimiter)
        .flatMap((part) => {
          if (!isAbsolute(part) || !existsSync(part))
            return part.replace(PATH_IN_TEXT, (path) => this.#ownCopy(path) ?? path);
          if (/^(NODE_)?PATH$/i.test(name)) return this.#searchFolders(part, name !== "NODE_PATH");
          return this.#ownCopy(part) ?? part;
        })
        .join(delimiter);
    return Object.fromEntries(
      Object.entries(env).map(([name, value]) => [
        name,
        LEFT_ALONE.test(name) || isKept(name, value) ? value : redirected(name, value),
      ]),
    );
  }

  #ownCopy(path: string): string | undefined {
    const found = this.#code.find(path);
    if (!found) return undefined;
    const own = join(this.#worktree, found.file);
    if (found.built && !existsSync(own)) return undefined;
    // The slashes of a URL such as file:///app, and one at the end, belong to the value's syntax.
    return `${/^\/*(?=\/)/.exec(path)?.[0] ?? ""}${own}${path.endsWith("/") ? "/" : ""}`;
  }

  /** The folders that replace one entry of `PATH` or `NODE_PATH`. */
  #searchFolders(folder: string, holdsPrograms: boolean): string[] {
    const own = this.#ownCopy(folder);
    if (own) {
      // A tracked folder may also hold ignored programs that the job has downloaded.
      const paths = entriesOf(folder).map(({ name }) => [name, join(folder, name)] as const);
      const ignored = holdsPrograms ? paths.filter(([, path]) => !this.#code.find(path)) : [];
      return [own, ...this.#folderOfLinks(ignored, false)];
    }
    const ownLinks = linksIn(folder).flatMap((name) => {
      const found = this.#code.find(join(folder, name));
      return found ? [[name, join(this.#worktree, found.file)] as const] : [];
    });
    return [...this.#folderOfLinks(ownLinks, holdsPrograms), folder];
  }

  /** A PATH search skips a program that is missing or not executable, and would then find the checkout's copy. */
  #folderOfLinks(links: (readonly [name: string, target: string])[], mustRun: boolean): string[] {
    if (links.length === 0) return [];
    const folder = this.#newFolder();
    for (const [name, target] of links) {
      const link = join(folder, name);
      const stats = statSync(target, { throwIfNoEntry: false });
      mkdirSync(dirname(link), { recursive: true });
      if (mustRun && stats) chmodSync(target, stats.mode | 0o111);
      if (mustRun && !stats) writeFileSync(link, NOT_BUILT, { mode: 0o755 });
      else symlinkSync(target, link);
    }
    return [folder];
  }
}
