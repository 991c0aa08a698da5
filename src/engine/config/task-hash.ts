import { contentOf, type Task } from "../../core/domain/task.ts";
import { hashOf } from "./folder.ts";

/** Many tasks may share one large state. */
const stateHashes = new WeakMap<object, string>();

/** A hash of everything that affects a task's trials. Its id, location and tags are excluded. */
export function taskHash(task: Task): string {
  const { id, wording, role, retiredBecause, removedTool, derivedFrom, state, ...content } = contentOf(task);
  return hashOf([content, stateHash(state)]);
}

function stateHash(state: unknown): string {
  if (typeof state !== "object" || state === null) return hashOf([state]);
  const hash = stateHashes.get(state) ?? hashOf(state);
  stateHashes.set(state, hash);
  return hash;
}
