import { buffer, text } from "node:stream/consumers";
import { execa } from "execa";
import { artifactService } from "./artifacts.ts";
import { listen } from "./model.ts";
import { git } from "./repo.ts";

export const REPOSITORY = "acme/agent";
export const BOT = "github-actions[bot]";
export const CHECK_PERMISSIONS = { contents: "read", "pull-requests": "write", statuses: "write" };

const DENIED = [403, { message: "Resource not accessible by integration" }];
const NOT_FOUND = [404, { message: "Not Found" }];

/**
 * A stand-in for GitHub on loopback: git over HTTP for the repository in `origin`, the REST routes that passgate
 * uses, and artifacts. It enforces each token's permissions and GitHub's limits.
 */
export async function startGitHub(origin, { apiPath = "" } = {}) {
  const tokens = new Map();
  let nextId = 1000;
  const github = {
    comments: [],
    reviewComments: [],
    statuses: [],
    pulls: new Map(),
    runs: new Map(),
    reruns: [],
    collaborators: { maintainer: "write", owner: "admin", reader: "read" },
    artifacts: artifactService(),
    /** "METHOD /path" of every REST request, and of every git request. */
    requests: [],
    gitRequests: [],
    /** May answer a REST request in GitHub's place, with [status, body, headers]. */
    intercept: () => undefined,
    /** `login` is a person's for a personal token. */
    token(permissions = CHECK_PERMISSIONS, login = BOT) {
      const token = `ghs_test${nextId++}0123456789abcdefghij`;
      tokens.set(token, { permissions, login });
      return token;
    },
    addComment(number, login, body) {
      const [id, now] = [nextId++, new Date().toISOString()];
      const url = `${github.server}/${REPOSITORY}/pull/${number}#issuecomment-${id}`;
      const comment = { id, number, body, user: { login }, html_url: url, created_at: now, updated_at: now };
      github.comments.push(comment);
      return comment;
    },
    statusOf: (sha, context = "passgate") =>
      github.statuses.findLast((item) => item.sha === sha && item.context === context),
  };

  const tooLong = (body) =>
    body.length > 65_536 && [422, { message: "Body is too long (maximum is 65536 characters)" }];
  const found = (value) => (value ? [200, value] : NOT_FOUND);
  const artifactsOf = (run) =>
    github.artifacts
      .named(/./)
      .filter((artifact) => artifact.run === run)
      .map(({ id, name, expired, createdAt }) => ({ id, name, expired, created_at: createdAt }));

  const routes = [
    [
      "GET",
      /^issues\/(\d+)\/comments$/,
      "pull-requests",
      ({ id, page }) => page(github.comments.filter((comment) => comment.number === id)),
    ],
    [
      "POST",
      /^issues\/(\d+)\/comments$/,
      "pull-requests",
      ({ id, body, login }) => tooLong(body.body) || [201, github.addComment(id, login, body.body)],
    ],
    [
      "PATCH",
      /^issues\/comments\/(\d+)$/,
      "pull-requests",
      ({ id, body }) => {
        const comment = github.comments.find((item) => item.id === id);
        return (
          tooLong(body.body) ||
          found(comment && Object.assign(comment, body, { updated_at: new Date().toISOString() }))
        );
      },
    ],
    [
      "GET",
      /^pulls\/(\d+)\/comments$/,
      "pull-requests",
      ({ id, page }) => page(github.reviewComments.filter((comment) => comment.number === id)),
    ],
    [
      "POST",
      /^pulls\/(\d+)\/comments$/,
      "pull-requests",
      ({ id, body, login }) => {
        if (!isInDiff(origin, github.pulls.get(id), body))
          return [422, { message: "pull_request_review_thread.line must be part of the diff" }];
        github.reviewComments.push({ ...body, id: nextId++, number: id, user: { login } });
        return [201, github.reviewComments.at(-1)];
      },
    ],
    [
      "DELETE",
      /^pulls\/comments\/(\d+)$/,
      "pull-requests",
      ({ id }) => {
        github.reviewComments = github.reviewComments.filter((comment) => comment.id !== id);
        return [204, Buffer.alloc(0)];
      },
    ],
    ["GET", /^pulls\/(\d+)$/, "pull-requests", ({ id }) => found(github.pulls.get(id))],
    [
      "POST",
      /^statuses\/([0-9a-f]{40})$/,
      "statuses",
      ({ name: sha, body }) => {
        if (body.description.length > 140 || /[\ud800-\udfff]/.test(body.description + body.context))
          return [422, { message: "Validation Failed" }];
        github.statuses.push({ sha, ...body });
        return [201, body];
      },
    ],
    [
      "GET",
      /^collaborators\/([^/]+)\/permission$/,
      undefined,
      ({ name }) => [200, { permission: github.collaborators[name] ?? "none" }],
    ],
    [
      "GET",
      /^actions\/runs$/,
      "actions",
      ({ query, page }) => {
        const wanted = (run) =>
          Object.entries({ head_sha: run.head_sha, branch: run.head_branch, event: run.event }).every(
            ([key, value]) => (query.get(key) ?? value) === value,
          );
        return page([...github.runs.values()].filter(wanted).reverse(), "workflow_runs");
      },
    ],
    ["GET", /^actions\/runs\/(\d+)$/, "actions", ({ id }) => found(github.runs.get(id))],
    [
      "POST",
      /^actions\/runs\/(\d+)\/rerun-failed-jobs$/,
      "actions",
      ({ id }) => {
        if (github.runs.get(id)?.status !== "completed")
          return [403, { message: "This workflow is already running" }];
        github.reruns.push(id);
        return [201, {}];
      },
    ],
    [
      "GET",
      /^actions\/runs\/(\d+)\/artifacts$/,
      "actions",
      ({ id, page }) => (github.runs.has(id) ? page(artifactsOf(id), "artifacts") : NOT_FOUND),
    ],
    [
      "GET",
      /^actions\/artifacts\/(\d+)\/zip$/,
      "actions",
      ({ id }) =>
        github.artifacts.stored.find((artifact) => artifact.id === id).expired
          ? [410, { message: "Artifact has expired" }]
          : [302, {}, { location: `${github.url}/blobs/account/container/${id}` }],
    ],
  ];

  async function rest(request, url) {
    const path = url.pathname.slice(apiPath.length);
    const body = JSON.parse((await text(request)) || "{}");
    github.requests.push(`${request.method} ${path}`);
    const intercepted = await github.intercept(`${request.method} ${path}`, body);
    if (intercepted) return intercepted;
    const { permissions, login } = tokens.get(request.headers.authorization?.split(" ")[1]) ?? {};
    if (!login) return [401, { message: "Bad credentials" }];
    if (path === "/user") return login.endsWith("[bot]") ? DENIED : [200, { login }];
    if (url.pathname.endsWith("/graphql")) return [200, { data: { viewer: { login } } }];
    const local = path.replace(`/repos/${REPOSITORY}/`, "");
    const [, pattern, scope, answer] =
      routes.find(([method, route]) => method === request.method && route.test(local)) ?? [];
    if (!answer || !url.pathname.startsWith(apiPath)) return NOT_FOUND;
    if (scope && !(request.method === "GET" ? ["read", "write"] : ["write"]).includes(permissions[scope]))
      return DENIED;
    const [, name] = pattern.exec(local);
    return answer({ name, id: Number(name), body, login, query: url.searchParams, page: pager(url) });
  }

  async function serveGit(request, url) {
    github.gitRequests.push(`${request.method} ${url.pathname}`);
    const given = request.headersDistinct.authorization ?? [];
    if (given.length > 1) return [400, { message: 'Duplicate header: "Authorization"' }];
    const token = Buffer.from(given[0]?.split(" ")[1] ?? "", "base64")
      .toString()
      .split(":")[1];
    const access = tokens.get(token)?.permissions.contents;
    if (!access) return [401, {}, { "www-authenticate": "Basic" }];
    if (url.href.endsWith("git-receive-pack") && access !== "write") return [403, {}];
    const { stdout } = await execa("git", ["http-backend"], {
      input: await buffer(request),
      encoding: "buffer",
      stripFinalNewline: false,
      reject: false,
      env: {
        GIT_PROJECT_ROOT: origin,
        GIT_HTTP_EXPORT_ALL: "1",
        REMOTE_USER: "token",
        GIT_PROTOCOL: request.headers["git-protocol"],
        PATH_INFO: url.pathname.replace(`/${REPOSITORY}`, "/.git"),
        QUERY_STRING: url.search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      },
    });
    const output = Buffer.from(stdout);
    const end = output.indexOf("\r\n\r\n");
    const headers = output
      .subarray(0, end)
      .toString()
      .split("\r\n")
      .map((line) => line.split(": "));
    return [200, output.subarray(end + 4), Object.fromEntries(headers)];
  }

  github.url = await listen(async (request, response) => {
    const url = new URL(request.url, github.url);
    const serve = url.pathname.startsWith(`/${REPOSITORY}/`) ? serveGit : rest;
    const [status, body, headers] =
      (await github.artifacts.handle(request, response, url)) ?? (await serve(request, url));
    if (Buffer.isBuffer(body)) response.writeHead(status, headers).end(body);
    else
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
  });
  github.api = `${github.url}${apiPath}`;
  // The artifact library takes any host but a *.localhost for Enterprise Server. git resolves that name itself.
  github.server = apiPath ? github.url : github.url.replace("127.0.0.1", "github.localhost");
  return github;
}

/** A review comment has to be on the pull request's own commit, and within a hunk of its diff. */
function isInDiff(origin, { head }, { commit_id, path, line, start_line = line, subject_type }) {
  const diff = git(origin, "diff", `main...${head.sha}`, "--", path);
  const hunks = [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)];
  const holds = ([, start, count = 1]) => start_line >= start && line < Number(start) + Number(count);
  return commit_id === head.sha && (subject_type === "file" ? diff !== "" : hunks.some(holds));
}

function pager(url) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  return (items, key) => {
    const next = new URL(url);
    next.searchParams.set("page", number + 1);
    const slice = items.slice((number - 1) * size, number * size);
    const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
    return [200, key ? { total_count: items.length, [key]: slice } : slice, headers];
  };
}
