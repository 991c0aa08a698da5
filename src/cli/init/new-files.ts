import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { packageRoot } from "../../engine/process/installation.ts";

const SCHEMA_COPIES = ".passgate";

/** The files that `init` means to write, by their paths from the config's folder. */
export class NewFiles {
  readonly dir: string;
  /** What the user still has to know or do. */
  readonly notes: string[] = [];
  readonly #root: string;
  /** The value is a file's text or, for a folder that is written as a whole, its files' texts by name. */
  readonly #files = new Map<string, string | Record<string, string>>();

  constructor(root: string, dir: string) {
    this.#root = root;
    this.dir = dir;
  }

  /** A dangling symlink also counts as taken. */
  isTaken(name: string): boolean {
    try {
      return Boolean(lstatSync(resolve(this.dir, name)));
    } catch {
      return false;
    }
  }

  /** This name, or with `-2`, `-3` … where it is taken. */
  freeName(name: string): string {
    const extension = extname(name);
    let free = name;
    for (let count = 2; this.isTaken(free); count++) {
      free = `${name.slice(0, name.length - extension.length)}-${count}${extension}`;
    }
    return free;
  }

  add(name: string, content: string | Record<string, string>): string {
    this.#files.set(resolve(this.dir, name), content);
    return name;
  }

  /** A YAML file whose first line points editors to its schema. */
  addYaml(name: string, schema: "config" | "tasks" | "tools", text: string): string {
    const path = relative(dirname(resolve(this.dir, name)), this.#schemaPath(`${schema}.schema.json`));
    return this.add(name, `# yaml-language-server: $schema=${path.replaceAll(sep, "/")}\n${text}`);
  }

  /** Replaces a YAML file that `write` has just written. */
  reviseYaml(...[name, schema, text]: Parameters<NewFiles["addYaml"]>): void {
    const path = resolve(this.dir, this.addYaml(name, schema, text));
    writeFileSync(path, String(this.#files.get(path)));
  }

  /**
   * Uses the schema in the repository's own install, which stays up to date. Any other install may move, so
   * its schema is copied.
   */
  #schemaPath(name: string): string {
    const installed = [this.dir, this.#root].map((dir) => join(dir, "node_modules/passgate/schemas", name));
    const found = installed.find((path) => existsSync(path));
    if (found) return found;
    const copy = join(this.#root, SCHEMA_COPIES, name);
    return this.add(copy, readFileSync(join(packageRoot(), "schemas", name), "utf8"));
  }

  /** Writes the files that do not exist yet, and returns a status line for each file. */
  write(): string[] {
    const isHidden = (path: string) => Number(relative(this.#root, path).startsWith("."));
    const files = [...this.#files].sort(([a], [b]) => isHidden(a) - isHidden(b) || a.length - b.length);
    return files.map(([path, content]) => {
      const shown = relative(process.cwd(), path);
      if (this.isTaken(path)) return `kept   ${shown} (it exists already)`;
      try {
        for (const [name, text] of Object.entries(typeof content === "string" ? { "": content } : content)) {
          mkdirSync(dirname(join(path, name)), { recursive: true });
          writeFileSync(join(path, name), text, { flag: "wx" });
        }
      } catch (error) {
        throw new UsageError(
          `${shown} could not be written (${messageOf(error)}). Fix that, and run init again.`,
        );
      }
      return `wrote  ${shown}`;
    });
  }
}
