import { DEFAULT_CONFIG } from "../engine/store/slug.ts";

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
