export const id = 137;
export const ids = [137];
export const modules = {

/***/ 19137:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  runCommand: () => (/* binding */ runCommand)
});

// EXTERNAL MODULE: ./node_modules/@actions/core/lib/core.js + 12 modules
var core = __webpack_require__(3894);
// EXTERNAL MODULE: ./build/core/domain/collections.js
var collections = __webpack_require__(91190);
// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(19172);
// EXTERNAL MODULE: ./build/core/domain/text.js
var domain_text = __webpack_require__(17668);
// EXTERNAL MODULE: ./build/core/report/markdown-text.js
var markdown_text = __webpack_require__(61922);
// EXTERNAL MODULE: ./build/github/acceptance.js
var acceptance = __webpack_require__(22867);
// EXTERNAL MODULE: ./build/github/api.js + 1 modules
var github_api = __webpack_require__(26333);
// EXTERNAL MODULE: ./build/github/comments.js
var comments = __webpack_require__(5274);
// EXTERNAL MODULE: ./build/github/inputs.js
var inputs = __webpack_require__(52325);
// EXTERNAL MODULE: ./build/github/log.js + 1 modules
var log = __webpack_require__(97406);
// EXTERNAL MODULE: ./build/github/markdown.js
var github_markdown = __webpack_require__(45549);
// EXTERNAL MODULE: ./build/github/outcome.js
var github_outcome = __webpack_require__(52782);
// EXTERNAL MODULE: ./build/github/pull-request.js
var pull_request = __webpack_require__(81351);
// EXTERNAL MODULE: ./build/core/domain/json.js
var domain_json = __webpack_require__(8349);
// EXTERNAL MODULE: ./build/core/domain/result.js + 1 modules
var domain_result = __webpack_require__(46655);
// EXTERNAL MODULE: ./node_modules/fflate/esm/index.mjs
var esm = __webpack_require__(51306);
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

// EXTERNAL MODULE: ./build/github/event.js
var github_event = __webpack_require__(6830);
// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(58500);
// EXTERNAL MODULE: ./build/github/artifact-names.js
var artifact_names = __webpack_require__(97651);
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
        const uploaded = (0,artifact_names/* latestAttempts */.qW)((0,artifact_names/* ownArtifacts */.E2)(artifacts)).filter(({ content }) => content === "results");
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
const LONGEST_WAIT_MS = 15 * 60_000;
/** GitHub runs jobs again only once their whole run has ended, so this waits for its other jobs. */
async function runFailedJobsAgain({ octokit, repo }, id, signal) {
    const run = { ...repo, run_id: id };
    const read = () => octokit.rest.actions.getWorkflowRun(run).catch(() => undefined);
    const deadline = Date.now() + LONGEST_WAIT_MS;
    let current = await read();
    while (current?.data.status && current.data.status !== "completed" && Date.now() < deadline) {
        await (0,promises_.setTimeout)(POLL_MS, undefined, { signal });
        current = await read();
    }
    if (current?.data.conclusion !== "success")
        await octokit.rest.actions.reRunWorkflowFailedJobs(run);
}

// EXTERNAL MODULE: ./build/github/state.js
var state = __webpack_require__(76847);
// EXTERNAL MODULE: ./build/github/suite.js
var suite = __webpack_require__(650);
;// CONCATENATED MODULE: ./build/github/red-checks.js













/** From the bot's comments and, for forks and `comment: never`, from what the failed runs uploaded. */
async function redChecks(step, thread, live) {
    const current = thread.own.filter((comment) => comment.state?.head === live.head);
    const checks = new Map();
    for (const comment of current) {
        const { slug, state, updatedAt: shownAt } = comment;
        if (state?.open)
            checks.set(slug, { state, comment, shownAt, runs: [state.run] });
    }
    const runs = await pullRequestRuns(step, live.head);
    const idsOf = (conclusion) => runs.filter((run) => run.conclusion === conclusion).map((run) => run.id);
    const [failed, unfinished] = [idsOf("failure"), [null, "cancelled", "timed_out"].flatMap(idsOf)];
    for (const archive of await archivesOf(step.api, [...failed, ...unfinished]).catch(() => [])) {
        const comment = current.find((item) => item.slug === archive.slug);
        // A comment that only a command has written is not kept up to date by the runs.
        const outdated = !comment || (comment.state?.accepted && isLater(archive.createdAt, comment.updatedAt));
        const found = outdated && (await readArchive(step, archive));
        if (found)
            checks.set(archive.slug, {
                ...uncommented(thread, live.head, found.suite, [archive.run], found.open),
                shownAt: archive.createdAt,
            });
    }
    // Where a fork's run could upload nothing either, all that can be accepted is that it had no verdict.
    const secretless = !(0,github_event/* sameName */.q)(live.repository, step.event.repository) || live.author === github_event/* DEPENDABOT */.Bx;
    const unknown = secretless && checks.size === 0 && current.length === 0 && failed.length > 0;
    return unknown ? [uncommented(thread, live.head, step.suite, failed)] : [...checks.values()];
}
/** A check that no run has put in the comment. Whatever the suite's comment does remember stays. */
function uncommented(thread, head, suite, runs, open) {
    const comment = (0,comments/* commentOf */.vm)(thread, suite.key);
    const remembered = { decided: comment?.state?.decided ?? [], accepted: (0,pull_request/* acceptedFor */.J$)(head, comment?.state) };
    return { comment, runs, state: { version: 1, suite, head, run: Math.max(...runs), open, ...remembered } };
}
function isLater(a, b) {
    return Date.parse(a ?? "") > Date.parse(b ?? "");
}
async function pullRequestRuns(step, head) {
    try {
        return (await runsFor(step.api, head)).filter(({ event }) => event.startsWith("pull_request"));
    }
    catch (error) {
        (0,log/* warn */.R8)((0,github_api/* describeFailure */.Ic)("list the runs of the pull request", "actions: write", error));
        return [];
    }
}
/** A fork can upload anything, so this takes validated data only: no Markdown, no link, no verdict to repeat. */
async function readArchive(step, { id, slug }) {
    try {
        const json = filesIn(await fetchArchive(step.api, id), ["result.json"]).get("result.json");
        const result = domain_result/* resultSchema */.FD.parse((0,domain_json/* parseJson */.qF)(new TextDecoder().decode(json)));
        const { config, name } = result.suite;
        const key = [config, name, suite/* DEFAULT_CONFIG */.PV].find((item) => item !== undefined && (0,suite/* slugOf */.tF)(item) === slug);
        if (!key || !(0,github_outcome/* isRed */.iI)(result))
            return undefined;
        return {
            suite: (0,suite/* suiteOf */.Ee)(key, name),
            open: { result: (0,state/* briefOf */.Gb)(result), findings: (0,acceptance/* findingsOf */.WX)(result), links: {} },
        };
    }
    catch (error) {
        (0,log/* warn */.R8)((0,github_api/* describeFailure */.Ic)("read the results of a failed run", "actions: write", error));
        return undefined;
    }
}

// EXTERNAL MODULE: ./build/github/status.js
var github_status = __webpack_require__(52730);
;// CONCATENATED MODULE: ./build/github/command.js
















const REASON_CHARACTERS = 500;
/** `/passgate accept <reason>`. It fetches and runs nothing of the pull request's. */
async function runCommand(step, command) {
    // A reply would let anyone make the bot post.
    if (!(await mayWrite(step, command.author)))
        return (0,log/* warn */.R8)(`${command.author} has no write permission, so the command is ignored.`);
    const refuse = async (why) => {
        await reply(step, command, why);
        throw new errors/* UsageError */.eb(why);
    };
    const reason = /^\s*\/passgate\s+accept\s+(\S.*)$/is.exec(command.body)?.[1]?.replace(/\s+/g, " ").trim();
    if (!reason)
        return refuse("The command is /passgate accept, followed by the reason.");
    const [live, thread] = await Promise.all([
        (0,pull_request/* readLive */.p9)(step.api, command.pullRequest),
        (0,comments/* readThread */.nj)(step.api, command.pullRequest),
    ]).catch(failing("read the pull request", "pull-requests: write"));
    const commit = live.head.slice(0, 7);
    const inScope = (key) => !((0,inputs/* input */.hF)("config") ?? (0,inputs/* input */.hF)("name")) || key === step.suite.key;
    if (thread.own.some(({ state }) => inScope(state?.suite.key) && state?.accepted?.command === command.id))
        return (0,log/* say */.cv)("This command has been carried out already.");
    const checks = (await redChecks(step, thread, live)).filter(({ state }) => inScope(state.suite.key));
    if (checks.length === 0)
        return refuse(`There is no blocked or inconclusive result to accept for commit ${commit}.`);
    const postedAt = thread.postedAt.get(command.id) ?? command.createdAt;
    if (checks.some(({ shownAt }) => isLater(shownAt, postedAt)))
        return refuse(`The result for commit ${commit} is newer than the command. Read it, then accept again.`);
    for (const check of checks)
        await accept(step, command, check, (0,domain_text/* excerpt */.Kb)(log/* secrets */.O3.redact(reason), REASON_CHARACTERS));
    for (const run of (0,collections/* unique */.Am)(checks.flatMap((check) => check.runs))) {
        try {
            await runFailedJobsAgain(step.api, run, step.signal);
            (0,log/* say */.cv)(`Accepted for commit ${commit}. The failed jobs of run ${run} are running again.`);
        }
        catch (error) {
            const problem = (0,github_api/* describeFailure */.Ic)("run the check again", "actions: write", error);
            (0,log/* warn */.R8)(problem);
            await reply(step, command, `Commit ${commit} is accepted. ${problem} Re-run its failed job by hand.`);
        }
    }
}
/** `author_association` is no permission, so the API is asked. It reports maintain as write. */
async function mayWrite({ api }, username) {
    try {
        const { data } = await api.octokit.rest.repos.getCollaboratorPermissionLevel({ ...api.repo, username });
        return ["admin", "maintain", "write"].includes(data.permission);
    }
    catch (error) {
        if ((0,github_api/* statusOf */.c2)(error) === 404)
            return false;
        return failing(`check the permission of ${username}`, "contents: read")(error);
    }
}
async function accept(step, command, { state, comment }, reason) {
    const { open, accepted: earlier } = state;
    const shown = open?.result ?? (0,github_outcome/* earlyResult */.TJ)(step, "inconclusive", "nothing was measured", []);
    const accepted = {
        by: command.author,
        reason,
        ...(0,acceptance/* joinFindings */.pZ)(earlier, open?.findings),
        command: command.id,
        inconclusive: shown.verdict === "inconclusive" || (earlier?.inconclusive ?? false),
        kept: open,
    };
    const outcome = { kind: "repeated", result: (0,acceptance/* acceptedResult */.$H)(shown, accepted), kept: open };
    const markdown = (0,github_markdown/* describeOutcome */.SS)(outcome, { links: {}, head: state.head });
    const url = await (0,comments/* writeComment */.HF)(step.api, command.pullRequest, comment, markdown, {
        ...state,
        accepted,
    }).catch(failing("record the acceptance", "pull-requests: write"));
    (0,core/* setOutput */.uH)("comment-url", url);
    // The run of a fork cannot set the status, even when it runs again.
    if (open)
        await (0,github_status/* postStatus */.j)(step.api, state.head, state.suite, outcome, url);
}
async function reply({ api }, command, message) {
    const body = `To ${(0,markdown_text/* code */.aY)(command.author)}: ${(0,markdown_text/* text */.Qq)(log/* secrets */.O3.redact(message))}`;
    await api.octokit.rest.issues
        .createComment({ ...api.repo, issue_number: command.pullRequest, body })
        .catch((error) => (0,log/* warn */.R8)((0,github_api/* describeFailure */.Ic)("reply", "pull-requests: write", error)));
}
function failing(task, permission) {
    return (error) => {
        throw new Error((0,github_api/* describeFailure */.Ic)(task, permission, error));
    };
}


/***/ })

};
