import { createHash } from "node:crypto";

export const DEFAULT_CONFIG = "passgate.yml";

/** Distinguishes one suite's comment, status and artifacts from another's. */
export interface SuiteName {
  /** The `name` input, or else the config's path. It is known even when the config cannot be read. */
  key: string;
  /** The display name. The default suite has none. */
  name?: string;
}

export function suiteNameOf(key: string, configuredName?: string): SuiteName {
  if (key === DEFAULT_CONFIG) return { key };
  return { key, name: configuredName ?? key.replace(/\/passgate\.yml$/, "") };
}

export function statusContext({ name }: SuiteName): string {
  // GitHub rejects characters outside Unicode's Basic Multilingual Plane.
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
