import pRetry from "p-retry";
import { slugOf } from "../../engine/store/slug.ts";
import { type Api, statusOf } from "../api.ts";
import { sameName } from "../event/event.ts";
import { packState, type State, unpackState } from "./state.ts";

/** One suite's comment, written by this token. */
export interface BotComment {
  id: number;
  url: string;
  updatedAt?: string;
  slug: string;
  state?: State;
}

export interface Thread {
  own: BotComment[];
  /** When each comment on the pull request was posted, by its id. */
  postedAt: Map<number, string>;
}

// Only the first and last lines are parsed. The bot always writes both itself, so text between them cannot forge them.
const MARKER = /^<!-- (passgate[\w-]*) -->\r?\n/;
const STATE = /\n<!-- state ([\w+/=]+) -->\s*$/;

export async function readThread(api: Api, pullRequest: number): Promise<Thread> {
  const all = await listComments(api, pullRequest);
  const own: BotComment[] = [];
  for (const { id, body = "", user, html_url: url, updated_at: updatedAt } of all) {
    const slug = MARKER.exec(body)?.[1];
    if (!slug || own.some((comment) => comment.slug === slug)) continue;
    if (!sameName(user?.login, await ownLogin(api))) continue;
    own.push({ id, url, updatedAt, slug, state: unpackState(STATE.exec(body)?.[1] ?? "") });
  }
  return { own, postedAt: new Map(all.map((comment) => [comment.id, comment.created_at])) };
}

export function commentOf(thread: Thread, suiteKey: string): BotComment | undefined {
  return thread.own.find((comment) => comment.slug === slugOf(suiteKey));
}

/** Resolves to the comment's URL. */
export async function writeComment(
  api: Api,
  pullRequest: number,
  existing: BotComment | undefined,
  markdown: string,
  state: State,
): Promise<string> {
  const body = `<!-- ${slugOf(state.suite.key)} -->\n${markdown.trim()}\n\n<!-- state ${packState(state)} -->`;
  if (!existing) return postComment(api, pullRequest, body);
  const { data } = await api.octokit.rest.issues.updateComment({
    ...api.repo,
    comment_id: existing.id,
    body,
  });
  return data.html_url;
}

/** GitHub may store a comment and still answer with an error, so a retry looks for it first. Resolves to its URL. */
export function postComment(api: Api, pullRequest: number, body: string): Promise<string> {
  const { octokit, repo } = api;
  const post = async (attempt: number) => {
    const earlier = attempt === 1 ? [] : await listComments(api, pullRequest);
    for (const comment of earlier) {
      if (comment.body?.trim() === body.trim() && sameName(comment.user?.login, await ownLogin(api)))
        return comment.html_url;
    }
    const parameters = { ...repo, issue_number: pullRequest, body, request: { retries: 0 } };
    return (await octokit.rest.issues.createComment(parameters)).data.html_url;
  };
  return pRetry(post, { retries: 2, factor: 4, shouldRetry: ({ error }) => (statusOf(error) ?? 500) >= 500 });
}

function listComments({ octokit, repo }: Api, pullRequest: number) {
  return octokit.paginate(octokit.rest.issues.listComments, {
    ...repo,
    issue_number: pullRequest,
    per_page: 100,
  });
}

const logins = new WeakMap<Api, string>();

export async function ownLogin(api: Api): Promise<string> {
  const login = logins.get(api) ?? (await askLogin(api));
  logins.set(api, login);
  return login;
}

async function askLogin({ octokit }: Api): Promise<string> {
  try {
    return (await octokit.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    // GitHub refuses this request for workflow and app tokens. After any other failure the login is unknown,
    // so rethrow.
    if (![401, 403, 404].includes(statusOf(error) ?? 0)) throw error;
  }
  const login = await octokit
    .graphql<{ viewer: { login: string } }>("{ viewer { login } }")
    .then(({ viewer }) => viewer.login)
    .catch(() => "github-actions");
  return login.endsWith("[bot]") ? login : `${login}[bot]`;
}
