import type { Unit } from "../../core/blame/units.ts";
import { messageOf, RunStopped } from "../../core/domain/errors.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Session } from "../session/session.ts";
import { loadSide, type Side } from "../session/sides.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import type { Change } from "./changed-files.ts";
import { VariantWorktree } from "./variant-worktree.ts";

/** Loads the head with some units undone as a side. One variant is loaded at a time. */
export class Variants {
  readonly #session: Session;
  readonly #change: Change;
  readonly #upstreams: Upstreams;
  /** By commit. */
  readonly #names = new Map<string, string>();
  readonly #unloadable = new Set<string>();
  #worktree: Promise<VariantWorktree> | undefined;
  #loaded: { units: readonly Unit[]; side: Side } | undefined;
  #cleanUps: (() => unknown)[] = [];

  constructor(session: Session, change: Change, upstreams: Upstreams) {
    this.#session = session;
    this.#change = change;
    this.#upstreams = upstreams;
    session.defer(() => this.#unload());
  }

  /** `undefined` if the variant does not build or load. */
  async load(units: readonly Unit[]): Promise<Side | undefined> {
    const loaded = this.#loaded;
    if (loaded?.units.length === units.length && units.every((unit) => loaded.units.includes(unit)))
      return loaded.side;
    const { workspace, signal } = this.#session;
    const commit = await this.#change.commitWithout(units, workspace.folder());
    if (this.#unloadable.has(commit)) return undefined;
    await this.#unload();
    this.#worktree ??= this.#openWorktree();
    const worktree = await this.#worktree;
    try {
      const { checkout, environments } = await worktree.moveTo(commit);
      const name = this.#names.get(commit) ?? `variant-${this.#names.size + 1}`;
      this.#names.set(commit, name);
      const session = {
        ...this.#session,
        defer: (cleanUp: () => unknown) => void this.#cleanUps.unshift(cleanUp),
      };
      const { config } = checkout.project;
      const side = await loadSide(session, {
        name,
        checkout,
        config,
        environments,
        upstreams: this.#upstreams,
      });
      this.#loaded = { units, side };
      return side;
    } catch (error) {
      signal.throwIfAborted();
      if (explainFullDisk(error)) throw explainFullDisk(error);
      this.#unloadable.add(commit);
      return undefined;
    }
  }

  async #openWorktree(): Promise<VariantWorktree> {
    const { base, head, signal } = this.#session;
    return VariantWorktree.open(this.#session, base?.commit ?? "", head.commit ?? "").catch((error) => {
      signal.throwIfAborted();
      throw new RunStopped(`The head could not be set up a second time. ${messageOf(error)}`);
    });
  }

  async #unload(): Promise<void> {
    this.#loaded = undefined;
    for (const cleanUp of this.#cleanUps.splice(0)) await Promise.allSettled([cleanUp()]);
  }
}
