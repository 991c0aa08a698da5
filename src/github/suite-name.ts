import { createHash } from "node:crypto";

export const DEFAULT_CONFIG = "passgate.yml";

/** What keeps one suite's comment, status and artifacts apart from another's. */
export interface SuiteName {
  /** The `name` input, else the config's path: known before any file is read, and so even when that fails. */
  key: string;
  /** For people. The default suite has none. */
  name?: string;
}

export function suiteNameOf(key: string, configuredName?: string): SuiteName {
  if (key === DEFAULT_CONFIG) return { key };
  return { key, name: configuredName ?? key.replace(/\/passgate\.yml$/, "") };
}

export function statusContext({ name }: SuiteName): string {
  // GitHub rejects characters beyond the basic plane.
  return name ? `passgate/${name.replace(/[\ud800-\udfff]/g, "")}`.slice(0, 255) : "passgate";
}

/** Letters, digits, `_` and `-` only, and different for different keys. */
export function slugOf(key: string): string {
  if (key === DEFAULT_CONFIG) return "passgate";
  if (/^[\w-]{1,60}$/.test(key) && !key.includes("--")) return `passgate-${key}`;
  const words = key.replace(/(\/passgate)?\.\w+$/, "").match(/\w+/g) ?? [];
  const hash = createHash("sha256").update(key).digest("hex").slice(0, 6);
  return ["passgate", ...words.slice(-4).map((word) => word.slice(0, 20)), hash].join("-");
}
