import { createHash } from "node:crypto";
import { existsSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { UsageError } from "../../core/domain/errors.ts";
import { canonicalJson, isRecord, neverChanging } from "../../core/domain/json.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { readDocument, readText } from "./documents.ts";

export function hashOf(value: unknown): string {
  const text = typeof value === "string" ? value : canonicalJson(value);
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** As many as Linux follows in one path. */
const MOST_LINKS = 40;

/** The folder of a config file, to which the paths in users' files are relative. */
export class ConfigFolder {
  readonly root: string;
  readonly dir: string;
  /** The files that have been named, from the root. */
  readonly named = new Set<string>();
  /** The real paths of named files that lie outside the root. */
  readonly outside = new Set<string>();
  /** The globs that were used to search for task files. */
  readonly searched: string[] = [];
  readonly #data = new Map<string, unknown>();

  constructor(root: string, dir: string) {
    this.root = root;
    this.dir = dir;
  }

  /** The absolute path for reading a file, and the path from the root for messages. */
  locate(name: string): { path: string; file: string } {
    const path = this.#resolve(name);
    const file = relative(this.root, path).replaceAll(sep, "/");
    this.named.add(file);
    this.#follow(path);
    return { path, file };
  }

  noteSearch(glob: string): void {
    this.searched.push(glob);
    this.#nameLinksTo(this.#resolve(picomatch.scan(glob).base));
  }

  has(name: string): boolean {
    const path = this.#resolve(name);
    return existsSync(path) && statSync(path).isFile();
  }

  /** The words of a command that name files of the repository. */
  filesIn(command: Command): string[] {
    const words = typeof command === "string" ? command.split(/[\s"';&|<>=]+/) : command;
    for (const word of words.filter(isAbsolute)) this.#follow(word);
    return words.filter((word) => this.#resolve(word).startsWith(this.root + sep) && this.has(word));
  }

  hash(name: string): string {
    return hashOf(readFileSync(this.locate(name).path, "latin1"));
  }

  /** Whether a task or the config has named this file as a state or a result. */
  holdsData(file: string): boolean {
    return this.#data.has(resolve(this.root, file));
  }

  text(name: string): string {
    const { path, file } = this.locate(name);
    return readText(path, file);
  }

  /**
   * Returns the value unchanged or, for `{ file }`, the file's content: data from JSON or YAML, text from any
   * other file.
   */
  inlined(value: unknown): unknown {
    if (!isRecord(value) || typeof value.file !== "string" || Object.keys(value).length !== 1)
      return neverChanging(value);
    const { path, file } = this.locate(value.file);
    if (!existsSync(path))
      throw new UsageError(`There is no file ${file}. Paths are relative to the config file.`);
    if (!this.#data.has(path)) {
      const isData = /^\.(json|ya?ml)$/i.test(extname(path));
      this.#data.set(path, isData ? readDocument(path, file).value : readText(path, file));
    }
    return neverChanging(this.#data.get(path));
  }

  #follow(path: string): void {
    this.#nameLinksTo(path);
    const real = existsSync(path) ? realpathSync(path) : undefined;
    if (real && real !== this.root && !real.startsWith(this.root + sep)) this.outside.add(real);
  }

  /**
   * Adds every symlink along a path to `named`, because repointing any of them changes the file, and then the
   * final target.
   */
  #nameLinksTo(path: string): void {
    const name = (passed: string) => {
      if (passed.startsWith(this.root + sep))
        this.named.add(relative(this.root, passed).replaceAll(sep, "/"));
    };
    const isInside = path.startsWith(this.root + sep);
    let reached = isInside ? this.root : parse(path).root;
    const ahead = path.slice(reached.length).split(sep);
    for (let links = 0; ahead.length > 0 && links <= MOST_LINKS; ) {
      const next = join(reached, ahead.shift() ?? "");
      const target = linkTarget(next);
      if (target === undefined) {
        reached = next;
        continue;
      }
      name(next);
      links++;
      const { root } = parse(target);
      reached = root || reached;
      ahead.unshift(...target.slice(root.length).split(/[/\\]/));
    }
    name(reached);
  }

  #resolve(name: string): string {
    return resolve(this.dir, name.replaceAll("\\", "/"));
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
