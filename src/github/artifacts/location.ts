import { execa } from "execa";
import { UsageError } from "../../core/domain/errors.ts";
import { gitIfAny } from "../../engine/workspace/git.ts";
import { parseRemote } from "../git/remote.ts";

/** A pull request, a run, or one artifact of a run. */
export interface Location {
  /** The server's origin. */
  server: string;
  repo: { owner: string; repo: string };
  pullRequest?: number;
  run?: number;
  artifact?: number;
}

const PATH = /^\/([^/]+)\/([^/]+)\/(?:pull\/(\d+)|actions\/runs\/(\d+)(?:\/artifacts\/(\d+))?)(?:\/|$)/;

export async function locate(target: string, repository: string | undefined): Promise<Location> {
  const number = /^#?(\d+)$/.exec(target)?.[1];
  if (number) return { ...(await currentRepository(repository)), pullRequest: Number(number) };
  const url = URL.canParse(target) && /^https?:/i.test(target) ? new URL(target) : undefined;
  const [, owner, repo, ...numbers] = PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || !owner || !repo)
    throw new UsageError(
      `"${target}" is neither the number of a pull request nor the URL of one or of a workflow run.`,
    );
  const [pullRequest, run, artifact] = numbers.map((digits) => (digits ? Number(digits) : undefined));
  return { server: url.origin, repo: { owner, repo }, pullRequest, run, artifact };
}

async function currentRepository(given: string | undefined): Promise<Pick<Location, "server" | "repo">> {
  const remote = parseRemote(await gitIfAny(".", ["config", "--get", "remote.origin.url"]));
  const [owner, repo, ...rest] = (given ?? process.env.GITHUB_REPOSITORY)?.split("/") ?? [
    remote?.owner,
    remote?.repo,
  ];
  if (!owner || !repo || rest.length > 0)
    throw new UsageError("Which repository is this pull request in? Pass --repo OWNER/NAME, or its URL.");
  return { server: configuredServer() ?? remote?.server ?? "https://github.com", repo: { owner, repo } };
}

function configuredServer(): string | undefined {
  const { GITHUB_SERVER_URL: url, GH_HOST: host } = process.env;
  return url?.replace(/\/+$/, "") || (host && `https://${host}`) || undefined;
}

export function apiUrlOf(server: string): string {
  if (process.env.GITHUB_API_URL) return process.env.GITHUB_API_URL;
  return isCloud(server) ? `https://api.${new URL(server).host}` : `${server}/api/v3`;
}

function isCloud(server: string): boolean {
  return /^github\.com$|\.ghe\.com$/.test(new URL(server).host);
}

/** Follows `gh`: GH_TOKEN and GITHUB_TOKEN are not sent to a server that is known only from a pasted URL. */
export async function tokenFor(server: string): Promise<string> {
  const { env } = process;
  const usual = isCloud(server) || env.GITHUB_API_URL || server === configuredServer();
  const variables = [
    ...(isCloud(server) ? [] : ["GH_ENTERPRISE_TOKEN"]),
    ...(usual ? ["GH_TOKEN", "GITHUB_TOKEN"] : []),
  ];
  const { host } = new URL(server);
  const fromGh = async () => {
    const { stdout, failed } = await execa("gh", ["auth", "token", "--hostname", host], {
      reject: false,
      stdin: "ignore",
    });
    return failed ? undefined : stdout.trim();
  };
  const token = variables.map((name) => env[name]).find(Boolean) ?? (await fromGh());
  if (token) return token;
  throw new UsageError(
    `Downloading artifacts needs a token for ${host}. Set ${variables.join(" or ")}, or run "gh auth login".`,
  );
}
