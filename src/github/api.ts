import { getOctokit } from "@actions/github";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { messageOf } from "../core/domain/errors.ts";
import { isRecord } from "../core/domain/json.ts";

type Octokit = ReturnType<typeof getOctokit>;

/** A client and the repository that it is for. */
export interface Api {
  octokit: Octokit;
  repo: { owner: string; repo: string };
}

const ANSWER_WITHIN_MS = 30_000;
const LONGEST_WAIT_SECONDS = 15 * 60;
const RATE_LIMIT_RETRIES = 3;

/** Registered first, so that it bounds each attempt and not the waits between them. */
function timeLimit(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.wrap("request", (request, options) => {
    if (options.url.includes("{archive_format}")) return request(options);
    options.request.signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    return request(options);
  });
}

/** Without a `baseUrl`, the client talks to the server that the workflow runs on. */
export function createOctokit(token: string, onWait: (message: string) => void, baseUrl?: string): Octokit {
  const onRateLimit = (seconds: number, _request: unknown, _octokit: unknown, retries: number) => {
    const waits = seconds <= LONGEST_WAIT_SECONDS && retries < RATE_LIMIT_RETRIES;
    if (waits) onWait(`GitHub's rate limit is reached; waiting ${seconds} s.`);
    return waits;
  };
  const ignore = () => {};
  const options = {
    ...(baseUrl && { baseUrl }),
    userAgent: "passgate",
    retry: { retries: 2 },
    throttle: { onRateLimit, onSecondaryRateLimit: onRateLimit },
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  };
  return getOctokit(token, options, timeLimit, retry, throttling);
}

export function statusOf(error: unknown): number | undefined {
  return isRecord(error) && typeof error.status === "number" ? error.status : undefined;
}

/** Says what failed and, where the token may be why, which permission it needs. */
export function describeFailure(task: string, permission: string, error: unknown): string {
  const cause = messageOf(error).replace(/ - https?:\/\/\S+$|\.$/, "");
  const denied = [401, 403, 404].includes(statusOf(error) ?? 0) && !/rate limit/i.test(cause);
  return `Could not ${task}: ${cause}.${denied ? ` The token needs the permission "${permission}".` : ""}`;
}
