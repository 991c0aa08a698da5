const REMOTE =
  /^(?:(https?):\/\/(?:[^@/]*@)?([^/]+)|ssh:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?|(?:[^@/]*@)?([^:/]+):)\/?([^/]+)\/([^/]+?)(?:\.git)?\/?$/;

/** The repository that a git remote's URL names. `server` is its origin, where the URL tells it. */
export function parseRemote(url = ""): { server?: string; owner: string; repo: string } | undefined {
  const [, scheme = "https", web, ssh, scp, owner, repo] = REMOTE.exec(url) ?? [];
  const host = web ?? ssh ?? scp;
  if (!host || !owner || !repo) return undefined;
  // A name without a dot is an alias in ~/.ssh/config.
  return { server: web || host.includes(".") ? `${scheme}://${host}` : undefined, owner, repo };
}
