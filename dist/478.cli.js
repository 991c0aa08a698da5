export const id = 478;
export const ids = [478];
export const modules = {

/***/ 3478:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  downloadResults: () => (/* binding */ downloadResults)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./node_modules/@octokit/rest/dist-src/index.js + 21 modules
var dist_src = __webpack_require__(9988);
// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(9172);
// EXTERNAL MODULE: ./build/engine/store/out-folder.js
var out_folder = __webpack_require__(2126);
// EXTERNAL MODULE: ./node_modules/@octokit/plugin-retry/dist-bundle/index.js
var dist_bundle = __webpack_require__(9735);
// EXTERNAL MODULE: ./node_modules/@octokit/plugin-throttling/dist-bundle/index.js
var plugin_throttling_dist_bundle = __webpack_require__(6856);
// EXTERNAL MODULE: ./build/core/domain/json.js
var json = __webpack_require__(8349);
;// CONCATENATED MODULE: ./build/github/api.js




const ANSWER_WITHIN_MS = 30_000;
const LONGEST_WAIT_SECONDS = 15 * 60;
const RATE_LIMIT_RETRIES = 3;
/** Registered first, so that it bounds each attempt and not the waits between them. */
function timeLimit(octokit) {
    octokit.hook.wrap("request", (request, options) => {
        if (options.url.includes("{archive_format}"))
            return request(options);
        options.request.signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
        return request(options);
    });
}
const PLUGINS = [timeLimit, dist_bundle/* retry */.L, plugin_throttling_dist_bundle/* throttling */.A];
function clientOptions(onWait) {
    const onRateLimit = (seconds, _request, _octokit, retries) => {
        const waits = seconds <= LONGEST_WAIT_SECONDS && retries < RATE_LIMIT_RETRIES;
        if (waits)
            onWait(`GitHub's rate limit is reached; waiting ${seconds} s.`);
        return waits;
    };
    const ignore = () => { };
    return {
        userAgent: "passgate",
        retry: { retries: 2 },
        throttle: { onRateLimit, onSecondaryRateLimit: onRateLimit },
        log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    };
}
function statusOf(error) {
    return (0,json/* isRecord */.u4)(error) && typeof error.status === "number" ? error.status : undefined;
}
/** Says what failed and, where the token may be why, which permission it needs. */
function describeFailure(task, permission, error) {
    const cause = messageOf(error).replace(/ - https?:\/\/\S+$|\.$/, "");
    const denied = [401, 403, 404].includes(statusOf(error) ?? 0) && !/rate limit/i.test(cause);
    return `Could not ${task}: ${cause}.${denied ? ` The token needs the permission "${permission}".` : ""}`;
}

// EXTERNAL MODULE: ./node_modules/fflate/esm/index.mjs
var esm = __webpack_require__(1306);
;// CONCATENATED MODULE: ./build/github/archive.js

const LARGEST_FILE_BYTES = 2 ** 31 - 1;
/** Only files of exactly these names are read, so no path in the archive can lead anywhere. */
function filesIn(archive, names) {
    const files = (0,esm/* unzipSync */.AO)(archive, {
        filter: ({ name, originalSize }) => {
            if (!names.includes(name))
                return false;
            if (originalSize > LARGEST_FILE_BYTES)
                throw new Error(`${name} is larger than 2 GiB`);
            return true;
        },
    });
    return new Map(Object.entries(files));
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: ./build/core/domain/collections.js
var collections = __webpack_require__(1190);
;// CONCATENATED MODULE: ./build/github/artifact-names.js


const RESULT_FILES = ["result.json", "trials.jsonl", "run.json", "comment.md", "report.html"];
function artifactName({ slug, content, attempt }) {
    return `${slug}.${content}.${attempt}-${randomBytes(3).toString("hex")}`;
}
/** passgate's own among a run's artifacts, with their names taken apart. */
function ownArtifacts(artifacts) {
    return artifacts.flatMap((artifact) => {
        const [, slug, content, attempt] = /^(passgate[\w-]*)\.([\w-]+)\.(\d+)-[0-9a-f]+$/.exec(artifact.name) ?? [];
        return slug && content ? [{ ...artifact, slug, content, attempt: Number(attempt) }] : [];
    });
}
/** A job that ran again replaces what it uploaded before. Two uploads in one attempt both stay. */
function latestAttempts(artifacts) {
    return [...(0,collections/* groupBy */.$z)(artifacts, ({ slug, content }) => `${slug}.${content}`).values()].flatMap((uploads) => {
        const latest = Math.max(...uploads.map((upload) => upload.attempt));
        return uploads.filter((upload) => upload.attempt === latest);
    });
}

// EXTERNAL MODULE: ./node_modules/execa/index.js + 135 modules
var execa = __webpack_require__(6389);
// EXTERNAL MODULE: ./build/engine/workspace/git.js
var git = __webpack_require__(3429);
;// CONCATENATED MODULE: ./build/github/location.js



const PATH = /^\/([^/]+)\/([^/]+)\/(?:pull\/(\d+)|actions\/runs\/(\d+)(?:\/artifacts\/(\d+))?)(?:\/|$)/;
const REMOTE = /^(?:(https?):\/\/(?:[^@/]*@)?([^/]+)|ssh:\/\/(?:[^@/]*@)?([^:/]+)(?::\d+)?|(?:[^@/]*@)?([^:/]+):)\/?([^/]+)\/([^/]+?)(?:\.git)?\/?$/;
async function locate(target, repository) {
    const number = /^#?(\d+)$/.exec(target)?.[1];
    if (number)
        return { ...(await currentRepository(repository)), pullRequest: Number(number) };
    const url = URL.canParse(target) && /^https?:/i.test(target) ? new URL(target) : undefined;
    const [, owner, repo, ...numbers] = PATH.exec(url?.pathname ?? "") ?? [];
    if (!url || !owner || !repo)
        throw new errors/* UsageError */.eb(`"${target}" is neither the number of a pull request nor the URL of one or of a workflow run.`);
    const [pullRequest, run, artifact] = numbers.map((digits) => (digits ? Number(digits) : undefined));
    return { server: url.origin, repo: { owner, repo }, pullRequest, run, artifact };
}
async function currentRepository(given) {
    const remote = await (0,git/* gitIfAny */.ib)(".", ["config", "--get", "remote.origin.url"]);
    const [, scheme = "https", web, ssh, scp, ...path] = REMOTE.exec(remote ?? "") ?? [];
    const host = web ?? ssh ?? scp;
    const [owner, repo, ...rest] = (given ?? process.env.GITHUB_REPOSITORY)?.split("/") ?? path;
    if (!owner || !repo || rest.length > 0)
        throw new errors/* UsageError */.eb("Which repository is this pull request in? Pass --repo OWNER/NAME, or its URL.");
    // A name without a dot is an alias in ~/.ssh/config.
    const remoteServer = host && (web || host.includes(".")) ? `${scheme}://${host}` : undefined;
    return { server: configuredServer() ?? remoteServer ?? "https://github.com", repo: { owner, repo } };
}
function configuredServer() {
    const { GITHUB_SERVER_URL: url, GH_HOST: host } = process.env;
    return url?.replace(/\/+$/, "") || (host && `https://${host}`) || undefined;
}
function apiUrlOf(server) {
    if (process.env.GITHUB_API_URL)
        return process.env.GITHUB_API_URL;
    return isCloud(server) ? `https://api.${new URL(server).host}` : `${server}/api/v3`;
}
function isCloud(server) {
    return /^github\.com$|\.ghe\.com$/.test(new URL(server).host);
}
/** As `gh` does it: the usual variables are not sent to a server that only a pasted URL names. */
async function tokenFor(server) {
    const { env } = process;
    const usual = isCloud(server) || env.GITHUB_API_URL || server === configuredServer();
    const variables = [
        ...(isCloud(server) ? [] : ["GH_ENTERPRISE_TOKEN"]),
        ...(usual ? ["GH_TOKEN", "GITHUB_TOKEN"] : []),
    ];
    const { host } = new URL(server);
    const fromGh = async () => {
        const { stdout, failed } = await (0,execa/* execa */.Ho)("gh", ["auth", "token", "--hostname", host], {
            reject: false,
            stdin: "ignore",
        });
        return failed ? undefined : stdout.trim();
    };
    const token = variables.map((name) => env[name]).find(Boolean) ?? (await fromGh());
    if (token)
        return token;
    throw new errors/* UsageError */.eb(`Artifacts need a token for ${host}. Set ${variables.join(" or ")}, or run "gh auth login".`);
}

// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(8500);
;// CONCATENATED MODULE: ./build/github/runs.js


/** Newest first. */
async function runsFor({ octokit, repo }, head) {
    const parameters = { ...repo, head_sha: head, per_page: 100 };
    const runs = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, parameters);
    return runs.filter((run) => run.head_sha === head).sort((a, b) => b.id - a.id);
}
/** The newest archive of each suite in these runs. */
async function archivesOf({ octokit, repo }, runs) {
    const newest = new Map();
    for (const run of runs) {
        const parameters = { ...repo, run_id: run, per_page: 100 };
        const artifacts = await octokit.paginate(octokit.rest.actions.listWorkflowRunArtifacts, parameters);
        const uploaded = latestAttempts(ownArtifacts(artifacts)).filter(({ content }) => content === "results");
        // Where the Action cannot upload, the workflow does, under the suite's plain name.
        const byHand = artifacts
            .filter(({ name }) => /^passgate(?!.*shard)[\w-]*$/.test(name))
            .map((item) => ({ ...item, slug: item.name }));
        for (const { id, slug, expired, created_at } of uploaded.length > 0 ? uploaded : byHand) {
            if (id > (newest.get(slug)?.id ?? -1))
                newest.set(slug, { id, run, slug, expired, createdAt: created_at ?? undefined });
        }
    }
    return [...newest.values()];
}
async function fetchArchive({ octokit, repo }, id) {
    const { data } = await octokit.rest.actions.downloadArtifact({
        ...repo,
        artifact_id: id,
        archive_format: "zip",
    });
    if (data instanceof ArrayBuffer)
        return new Uint8Array(data);
    throw new Error("the server sent no archive");
}
const POLL_MS = 5_000;
const LONGEST_WAIT_MS = (/* unused pure expression or super */ null && (15 * 60_000));
/** GitHub runs jobs again only once their whole run has ended, so this waits for its other jobs. */
async function runFailedJobsAgain({ octokit, repo }, id, signal) {
    const run = { ...repo, run_id: id };
    const read = () => octokit.rest.actions.getWorkflowRun(run).catch(() => undefined);
    const deadline = Date.now() + LONGEST_WAIT_MS;
    let current = await read();
    while (current?.data.status && current.data.status !== "completed" && Date.now() < deadline) {
        await sleep(POLL_MS, undefined, { signal });
        current = await read();
    }
    if (current?.data.conclusion !== "success")
        await octokit.rest.actions.reRunWorkflowFailedJobs(run);
}

;// CONCATENATED MODULE: ./build/github/download.js










const EARLIER_RUNS = 30;
const EXPIRED = 'The results have expired. Run the job again, or use "passgate compare".';
/** Resolves to the folders written: `out` itself, or a folder in it for each of several suites. */
async function downloadResults(target, { repo, out }, tell) {
    const location = await locate(target, repo);
    const options = { auth: await tokenFor(location.server), baseUrl: apiUrlOf(location.server) };
    const octokit = new (dist_src/* Octokit */.E.plugin(...PLUGINS))({ ...options, ...clientOptions(tell) });
    const api = { octokit, repo: location.repo };
    try {
        const archives = await findArchives(api, location, tell);
        if (archives.length === 0)
            throw new errors/* UsageError */.eb(`No passgate results were uploaded for ${describe(location)}. It may be unfinished, skipped or a repeated verdict, or "Re-run all jobs" has hidden them.`);
        if (archives.every((archive) => archive.expired))
            throw new errors/* UsageError */.eb(EXPIRED);
        const folders = [];
        for (const { id, slug, expired } of archives) {
            if (expired)
                tell(`${slug}: ${EXPIRED}`);
            else
                folders.push(unpack(await fetchArchive(api, id), archives.length > 1 ? (0,external_node_path_.join)(out, slug) : out));
        }
        return folders;
    }
    catch (error) {
        throw error instanceof errors/* UsageError */.eb ? error : new errors/* UsageError */.eb(explain(error, location));
    }
}
async function findArchives(api, location, tell) {
    const { octokit, repo } = api;
    const { pullRequest = 0, run, artifact } = location;
    if (run !== undefined) {
        const archives = await archivesOf(api, [run]);
        const named = archives.filter(({ id }) => id === artifact);
        return named.length > 0 ? named : archives;
    }
    const { head } = (await octokit.rest.pulls.get({ ...repo, pull_number: pullRequest })).data;
    const current = await archivesOf(api, (await runsFor(api, head.sha)).map(({ id }) => id));
    if (current.length > 0)
        return current;
    // A verdict that was repeated has its trials in the run of an earlier commit.
    const parameters = { ...repo, branch: head.ref, event: "pull_request", per_page: EARLIER_RUNS };
    const { workflow_runs: earlier } = (await octokit.rest.actions.listWorkflowRunsForRepo(parameters)).data;
    for (const { id, head_sha, head_repository } of earlier) {
        const archives = head_repository?.full_name === head.repo?.full_name ? await archivesOf(api, [id]) : [];
        if (archives.length === 0)
            continue;
        tell(`The newest commit has no results. These are from commit ${head_sha.slice(0, 7)}.`);
        return archives;
    }
    return [];
}
function unpack(archive, folder) {
    const files = filesIn(archive, RESULT_FILES);
    if (files.size === 0)
        throw new errors/* UsageError */.eb("The artifact holds no passgate results.");
    (0,out_folder/* claim */.B7)(folder);
    // Removing first keeps two runs' files apart, and never writes through a link.
    for (const name of RESULT_FILES)
        (0,external_node_fs_.rmSync)((0,external_node_path_.join)(folder, name), { force: true });
    for (const [name, content] of files)
        (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(folder, name), content);
    return folder;
}
function describe({ repo, pullRequest, run }) {
    return `${run === undefined ? `pull request ${pullRequest}` : `run ${run}`} of ${repo.owner}/${repo.repo}`;
}
function explain(error, location) {
    const status = /rate limit/i.test((0,errors/* messageOf */.bD)(error)) ? undefined : statusOf(error);
    if (status === 401)
        return 'GitHub rejected the token. Set a valid one, or run "gh auth login".';
    if (status === 403)
        return `Access to ${describe(location)} is forbidden. The token needs "actions: read", and "pull-requests: read" for a pull request.`;
    if (status === 404)
        return `GitHub did not find ${describe(location)}. Check the number, and that the token can see the repository.`;
    return status === 410
        ? EXPIRED
        : `Could not download the results of ${describe(location)}: ${(0,errors/* messageOf */.bD)(error)}`;
}


/***/ })

};
