import { lstatSync, lutimesSync } from "node:fs";
import { join } from "node:path";
import { sameJson } from "../../core/domain/json.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { loadSettings } from "../config/project.ts";
import type { Checkout, Session } from "../session/session.ts";
import { type Environments, setUp } from "../session/set-up.ts";
import { git, records } from "../workspace/git.ts";
import { runSetup } from "../workspace/setup.ts";
import { removeFolder } from "../workspace/workspace.ts";
import { differingPaths } from "./changed-files.ts";
import { filesReadBy } from "./file-reads.ts";

/** The commands at the start of a `setup` that only install packages, and so leave the shell as it was. */
const INSTALLS =
  /^(?:\s*(?:npm (?:ci|install|i)|(?:npx --yes )?(?:pnpm|yarn|bun|poetry|pdm|bundle) install|uv sync|(?:uv |python3? -m )?pip3? install|go mod download)(?: [\w ./=@,[\]-]*)?(?:&&|\n))+(?=\s*\S)/;

/** A `setup` as its installs, if it starts with any, and the rest, which is its build. */
function stepsOf(setup: Command): [Command] | [string, string] {
  const [installs] = (typeof setup === "string" && !/\|\||;/.test(setup) && INSTALLS.exec(setup)) || [];
  if (!installs || typeof setup !== "string") return [setup];
  return [installs.replace(/&&$/, ""), setup.slice(installs.length)];
}

interface SetUp {
  setup: Command | undefined;
  environments: Environments;
  /** The changed files that the first step read. If one differs, everything is set up again. */
  readFirst: string[];
  build?: {
    run(): Promise<void>;
    /** The changed files that it read. Absent while it has to run again. */
    read?: string[];
    /** The untracked files that were there before it. */
    installed: Set<string>;
  };
}

/** One worktree that holds each variant in turn. A step of `setup` runs again only if a file that it read differs. */
export class VariantWorktree {
  readonly #session: Session;
  readonly #changed: string[];
  readonly #root: string;
  #commit: string;
  #setUp: SetUp | undefined;
  #modified = 0;

  private constructor(session: Session, changed: string[], root: string, commit: string) {
    this.#session = session;
    this.#changed = changed;
    this.#root = root;
    this.#commit = commit;
  }

  /** It starts at the head, which is known to build. */
  static async open(session: Session, base: string, head: string): Promise<VariantWorktree> {
    const { repository, workspace } = session;
    const { paths } = await differingPaths(repository.root, base, head);
    const worktree = new VariantWorktree(
      session,
      paths,
      await workspace.checkOut(repository.root, head),
      head,
    );
    await worktree.#setUpAll();
    return worktree;
  }

  /** Throws if the variant's config is invalid, or its `setup` fails. */
  async moveTo(commit: string): Promise<{ checkout: Checkout; environments: Environments }> {
    const { repository, workspace } = this.#session;
    const { paths, hasSubmodule } = await differingPaths(repository.root, this.#commit, commit);
    const anyDiffers = (files: string[]) => files.some((file) => paths.includes(file));
    const earlier = this.#setUp;
    this.#commit = commit;
    this.#setUp = undefined;
    if (earlier && !hasSubmodule && !anyDiffers(earlier.readFirst)) {
      const { build } = earlier;
      if (build && anyDiffers(build.read ?? [])) build.read = undefined;
      const rebuilds = build && !build.read;
      await workspace.moveTo(this.#root, commit, { discardEdits: !!rebuilds });
      this.#markModified(paths);
      this.#setUp = earlier;
      const checkout = this.#checkout();
      if (sameJson(checkout.project.config.setup, earlier.setup)) {
        if (rebuilds) await this.#build(build);
        return { checkout, environments: earlier.environments };
      }
    }
    this.#setUp = undefined;
    await workspace.restore(this.#root, commit);
    return { environments: await this.#setUpAll(), checkout: this.#checkout() };
  }

  #checkout(): Checkout {
    const project = loadSettings(this.#root, this.#session.repository.configPath);
    return { label: "variant", sha: null, commit: this.#commit, project };
  }

  async #setUpAll(): Promise<Environments> {
    const checkout = this.#checkout();
    const steps: Pick<SetUp, "readFirst" | "build"> = { readFirst: [] };
    const environments = await setUp(this.#session, checkout, async (setup, place, options) => {
      const [first, rest] = stepsOf(setup);
      steps.readFirst = await this.#filesReadBy(() => runSetup(first, place, options));
      if (!rest) return;
      const installed = new Set(await this.#untracked());
      steps.build = { run: () => runSetup(rest, place, options), installed };
      await this.#build(steps.build);
    });
    this.#setUp = { ...steps, environments, setup: checkout.project.config.setup };
    return environments;
  }

  /** A build may count on a clean worktree, so what the last one wrote is removed first. */
  async #build(build: NonNullable<SetUp["build"]>): Promise<void> {
    for (const file of await this.#untracked()) {
      if (!build.installed.has(file)) await removeFolder(join(this.#root, file));
    }
    build.read = await this.#filesReadBy(build.run);
  }

  async #untracked(): Promise<string[]> {
    return records(await git(this.#root, ["ls-files", "-z", "--others", "--directory"]));
  }

  #filesReadBy(work: () => Promise<void>): Promise<string[]> {
    return filesReadBy(work, this.#root, this.#changed, this.#session.workspace.folder());
  }

  /** Python reuses a file's bytecode if its size and its time, in whole seconds, are unchanged. */
  #markModified(files: string[]): void {
    this.#modified = Math.max(this.#modified, Date.now() / 1000) + 1;
    for (const path of files.map((file) => join(this.#root, file))) {
      if (lstatSync(path, { throwIfNoEntry: false })) lutimesSync(path, this.#modified, this.#modified);
    }
  }
}
