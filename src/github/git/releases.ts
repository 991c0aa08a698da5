import picomatch from "picomatch";

export interface Tag {
  name: string;
  /** The commit, also for an annotated tag. */
  sha: string;
}

interface Version {
  /** "agent-" for both agent-v1.2 and agent-1.2. */
  prefix: string;
  numbers: number[];
  prerelease: boolean;
}

// Semantic versions, but also 2026.01.05, 2026-01-05, 1.2rc1 and 7, which teams tag too.
const DOTTED = /^(.*?)v?(\d{4}-\d\d-\d\d(?:[.-]\d+)?|\d+(?:\.\d+)+)(.*)$/i;
const PLAIN = /^(.*?)v?(\d+)(\D*|-(?:alpha|beta|rc|pre|dev).*)$/i;

function versionOf(name: string): Version | undefined {
  const [, prefix = "", digits, suffix = ""] = DOTTED.exec(name) ?? PLAIN.exec(name) ?? [];
  if (digits === undefined) return undefined;
  return { prefix, numbers: digits.split(/[.-]/).map(Number), prerelease: !/^(\+|$)/.test(suffix) };
}

function compareVersions({ numbers: a }: Version, { numbers: b }: Version): number {
  for (let place = 0; place < Math.max(a.length, b.length); place++) {
    const difference = (a[place] ?? 0) - (b[place] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** The highest release below the head's own version, or the highest of all where the head has none. */
export function previousRelease(
  tags: readonly Tag[],
  head: { sha: string; tag?: string },
  pattern?: string,
): Tag | undefined {
  const named = head.tag === undefined ? undefined : versionOf(head.tag);
  const matches = pattern ? picomatch(pattern, { bash: true }) : undefined;
  const releases = tags
    .flatMap((tag) => {
      const version = versionOf(tag.name);
      const isRelease = matches ? matches(tag.name) : version?.prefix === (named?.prefix ?? "");
      return version && isRelease ? [{ tag, version }] : [];
    })
    // Sort v1.0.0 before v1, because a tag like v1 is usually moved from release to release.
    .sort(
      (a, b) => compareVersions(b.version, a.version) || b.version.numbers.length - a.version.numbers.length,
    );
  const own = named ?? releases.find(({ tag }) => tag.sha === head.sha)?.version;
  return releases.find(
    ({ tag, version }) =>
      tag.sha !== head.sha && !version.prerelease && (!own || compareVersions(version, own) < 0),
  )?.tag;
}
