import { inspect } from "node:util";
import { childPointer } from "../../core/domain/json.ts";

/**
 * Records which paths of a JSON value are read. The returned function stops recording and returns the deepest
 * paths. It uses accessors on the value itself, because a Proxy would break `structuredClone` in users'
 * tools.
 */
export function watchReads(root: unknown): () => string[] {
  const reads = new Set<string>();
  const watched = new WeakSet<object>();
  let watching = true;

  const watch = (parent: unknown, path: string) => {
    if (typeof parent !== "object" || parent === null || watched.has(parent) || Object.isFrozen(parent))
      return;
    watched.add(parent);
    Object.defineProperty(parent, inspect.custom, {
      value: () => structuredClone(parent),
      configurable: true,
    });
    for (const [key, value] of Object.entries(parent)) {
      Object.defineProperty(parent, key, {
        enumerable: true,
        configurable: true,
        get() {
          if (watching) {
            reads.add(childPointer(path, key));
            watch(value, childPointer(path, key));
          }
          return value;
        },
        set: (next) => Object.defineProperty(parent, key, { value: next, writable: true }),
      });
    }
  };
  watch(root, "");

  return () => {
    watching = false;
    const parents = new Set([...reads].map((path) => path.slice(0, path.lastIndexOf("/"))));
    return [...reads].filter((path) => !parents.has(path));
  };
}
