import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, relative, resolve, sep } from "node:path";
import { UsageError } from "../../core/domain/errors.ts";
import { canonicalJson, isRecord } from "../../core/domain/json.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { readDocument, readText } from "./documents.ts";

export function hashOf(value: unknown): string {
  const text = typeof value === "string" ? value : canonicalJson(value);
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** The folder of a config file, to which the paths in users' files are relative. */
export class ConfigFolder {
  readonly root: string;
  readonly dir: string;
  /** The files that have been named, from the root. */
  readonly named = new Set<string>();
  /** The real paths of named files that lie outside the root. */
  readonly outside = new Set<string>();
  readonly #data = new Map<string, unknown>();

  constructor(root: string, dir: string) {
    this.root = root;
    this.dir = dir;
  }

  /** A path as it is read, and as it is shown. */
  locate(name: string): { path: string; file: string } {
    const path = this.#resolve(name);
    const file = relative(this.root, path).replaceAll(sep, "/");
    this.named.add(file);
    this.#follow(path);
    return { path, file };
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

  /** A value as it stands, or what `{ file }` holds: data from JSON or YAML, text from any other file. */
  inlined(value: unknown): unknown {
    if (!isRecord(value) || typeof value.file !== "string" || Object.keys(value).length !== 1) return value;
    const { path, file } = this.locate(value.file);
    if (!existsSync(path))
      throw new UsageError(`There is no file ${file}. Paths are relative to the config file.`);
    if (!this.#data.has(path)) {
      const isData = /^\.(json|ya?ml)$/i.test(extname(path));
      this.#data.set(path, isData ? readDocument(path, file).value : readText(path, file));
    }
    return this.#data.get(path);
  }

  /** What a link points to is named too. */
  #follow(path: string): void {
    if (!existsSync(path)) return;
    const real = realpathSync(path);
    if (real.startsWith(this.root + sep)) this.named.add(relative(this.root, real).replaceAll(sep, "/"));
    else this.outside.add(real);
  }

  #resolve(name: string): string {
    return resolve(this.dir, name.replaceAll("\\", "/"));
  }
}
