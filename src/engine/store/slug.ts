import { createHash } from "node:crypto";

export const DEFAULT_CONFIG = "passgate.yml";

/** Letters, digits, `_` and `-` only, and different for different keys. */
export function slugOf(key: string): string {
  if (key === DEFAULT_CONFIG) return "passgate";
  if (/^[\w-]{1,60}$/.test(key) && !key.includes("--")) return `passgate-${key}`;
  const words = key.replace(/(\/passgate)?\.\w+$/, "").match(/\w+/g) ?? [];
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 6);
  return ["passgate", ...words.slice(-4).map((word) => word.slice(0, 20)), hash].join("-");
}
