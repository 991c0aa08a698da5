import { join } from "node:path";
import { analyze } from "../../src/engine/commands/analyze.ts";
import { entry } from "../support/product.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

// passgate finds its version from the program that was started.
process.argv[1] = entry("cli").at(-1);

/** Writes text, bytes, or an object as JSON, and returns the path. */
export function saved(content, name = "outcomes.csv") {
  const dir = tempDir();
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  writeFiles(dir, { [name]: isRaw ? content : JSON.stringify(content, null, 1) });
  return join(dir, name);
}

export const compared = (base, head, options) =>
  analyze({ base: saved(base, "base.json"), head: saved(head, "head.json"), ...options });

export const measured = (head, options) => analyze({ head: saved(head, "head.json"), ...options });

/** The head's tasks, as `{ refund: "3/4" }`. */
export const countsOf = ({ tasks }) =>
  Object.fromEntries(tasks.flatMap(({ id, head }) => (head ? [[id, `${head.passed}/${head.trials}`]] : [])));

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
