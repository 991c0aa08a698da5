import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { isRecord, parseJson } from "../../core/domain/json.ts";

const IGNORED = [
  "**/{node_modules,vendor,venv,site-packages,dist,build,out,coverage,passgate-results}/**",
  "**/{test,tests,__tests__,docs,examples,fixtures}/**",
  "**/{*.test.*,*.spec.*,*.d.ts,*.min.js,test_*.py,conftest.py}",
];
const MOST_FILES = 3000;
const LARGEST_FILE = 1_000_000;

/** The files under the config's folder that may say what the agent is. Names are relative to that folder. */
export class Sources {
  readonly dir: string;
  /** The shallowest first. */
  readonly names: string[];
  readonly manifest: Record<string, unknown>;
  readonly #texts = new Map<string, string>();

  constructor(dir: string) {
    this.dir = dir;
    const depth = (name: string) => name.split("/").length;
    this.names = globSync("**/*.{json,yml,yaml,js,mjs,cjs,ts,mts,py,md,txt}", {
      cwd: dir,
      ignore: IGNORED,
      deep: 7,
      followSymbolicLinks: false,
    })
      .sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1))
      .slice(0, MOST_FILES);
    const manifest = parseJson(this.text("package.json"));
    this.manifest = isRecord(manifest) ? manifest : {};
  }

  /** The sources of a project in a subfolder, with names that are relative to it. */
  within(folder: string): Sources {
    return folder === "." ? this : new Sources(join(this.dir, folder));
  }

  /** The packages that package.json asks for, with their versions. */
  get dependencies(): Record<string, unknown> {
    return { ...this.section("dependencies"), ...this.section("devDependencies") };
  }

  has(name: string): boolean {
    return existsSync(join(this.dir, name));
  }

  /** Empty for a file that is missing, unreadable or too large to be source. */
  text(name: string): string {
    const text = this.#texts.get(name) ?? this.#read(join(this.dir, name));
    this.#texts.set(name, text);
    return text;
  }

  /** Source files that fit every pattern. */
  code(...patterns: RegExp[]): string[] {
    return this.names.filter(
      (name) => /\.([cm]?[jt]s|py)$/.test(name) && patterns.every((pattern) => pattern.test(this.text(name))),
    );
  }

  /** An object of package.json, such as its scripts. */
  section(key: string): Record<string, unknown> {
    const value = this.manifest[key];
    return isRecord(value) ? value : {};
  }

  #read(path: string): string {
    try {
      return statSync(path).size > LARGEST_FILE ? "" : readFileSync(path, "utf8");
    } catch {
      return "";
    }
  }
}
