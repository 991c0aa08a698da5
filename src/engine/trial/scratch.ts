import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Task } from "../../core/domain/task.ts";
import { removeFolder, type Workspace } from "../workspace/workspace.ts";

/** A trial's own folder. Most trials never need one, so it is made on first use. */
export class Scratch {
  readonly #workspace: Workspace;
  readonly #task: Task;
  #dir: string | undefined;

  constructor(workspace: Workspace, task: Task) {
    this.#workspace = workspace;
    this.#task = task;
  }

  get dir(): string {
    if (this.#dir) return this.#dir;
    this.#dir = this.#workspace.folder();
    for (const [name, text] of Object.entries(this.#task.files)) {
      const path = join(this.#dir, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    return this.#dir;
  }

  /** The current contents of the files that the task has expectations for. */
  expectedFiles(): Record<string, string | null> | undefined {
    const names = Object.keys(this.#task.expect.files ?? {});
    if (names.length === 0) return undefined;
    return Object.fromEntries(names.map((name) => [name, readIfFile(join(this.dir, name))]));
  }

  async remove(): Promise<void> {
    if (this.#dir) await removeFolder(this.#dir);
  }
}

function readIfFile(path: string): string | null {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return null;
    return stats.size > LIMITS.fileBytes
      ? `[cut by passgate: a file of ${stats.size} bytes]`
      : readFileSync(path, "utf8");
  } catch {
    return null;
  }
}
