export const id = 589;
export const ids = [589];
export const modules = {

/***/ 2589:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  createOwnAgent: () => (/* binding */ createOwnAgent)
});

// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(9172);
// EXTERNAL MODULE: ./build/engine/model/endpoint.js
var model_endpoint = __webpack_require__(9804);
// EXTERNAL MODULE: ./build/engine/process/children.js
var children = __webpack_require__(7302);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:http"
var external_node_http_ = __webpack_require__(7067);
// EXTERNAL MODULE: ./build/engine/model/transport.js + 2 modules
var transport = __webpack_require__(3387);
// EXTERNAL MODULE: ./build/engine/model/attempt.js + 1 modules
var attempt = __webpack_require__(9282);
// EXTERNAL MODULE: ./build/engine/agent/own/interrupted.js
var interrupted = __webpack_require__(788);
;// CONCATENATED MODULE: ./build/engine/agent/own/relay.js



/** An error of the gateway's own, in a shape that the clients of every API read and do not retry. */
function refuse(response, status, message) {
    if (response.writableEnded)
        return;
    if (response.headersSent)
        return void response.destroy();
    const error = { type: "invalid_request_error", message: `passgate: ${message}` };
    response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false" });
    response.end(JSON.stringify({ type: "error", error }));
}
/**
 * Carries one reply to the agent. A stream's text goes through as it comes. Its calls wait for the end of the
 * reply, since some clients run a tool the moment that its arguments are complete.
 */
class Relay {
    /** Nothing goes through before the reply is whole. */
    holding = false;
    /** The gateway asked for the usage, and the agent may not expect it. */
    dropsUsage = false;
    #response;
    #key;
    #waiting = "";
    #blocked = false;
    constructor(response, key) {
        this.#response = response;
        this.#key = key;
    }
    /** The agent has part of the reply, so it can get no other. */
    get begun() {
        return this.#response.headersSent;
    }
    onEvent = (event, kind, headers) => {
        if (kind === "usage" && this.dropsUsage)
            return;
        this.#waiting += eventText(event);
        this.#blocked ||= kind === "call" || kind === "end";
        if (this.holding || this.#blocked || this.#response.writableEnded)
            return;
        if (!this.begun && kind !== "text")
            return;
        if (!this.begun)
            this.#response.writeHead(200, (0,transport/* endToEnd */.uO)(headers));
        this.#response.write((0,attempt/* withoutKey */.wC)(this.#waiting, this.#key));
        this.#waiting = "";
    };
    /** The provider failed, and is about to be asked again. */
    restart(detail) {
        if (this.begun)
            throw new interrupted/* TrialInterrupted */.D(detail);
        this.forget();
    }
    /** Drops what has been held back, ahead of another reply. */
    forget() {
        this.#waiting = "";
        this.#blocked = false;
    }
    /** Ends with the provider's response as it came. */
    pass({ status, headers, text, streamed }) {
        if (!this.begun)
            this.#response.writeHead(status, (0,transport/* endToEnd */.uO)(headers));
        this.#response.end((0,attempt/* withoutKey */.wC)(streamed ? this.#waiting : text, this.#key));
    }
    /** Ends with another reply in place of the provider's. */
    replace(original, format, reply, request) {
        if (original.streamed)
            this.#waiting = format.streamOf(reply, request).map(eventText).join("");
        this.pass({ ...original, text: JSON.stringify(reply) });
    }
}
function eventText({ event, data }) {
    return `${event ? `event: ${event}\n` : ""}data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;
}

;// CONCATENATED MODULE: ./build/engine/agent/own/gateway.js






const REQUEST_BYTES = 256 * 2 ** 20;
/** The HTTP server that stands in for the providers of one side's agent. */
class Gateway {
    #endpoints;
    #handlers = new Map();
    /** Every token starts with this, so one entry in `Secrets` covers them all. */
    #stem = `sk-passgate-${(0,external_node_crypto_.randomBytes)(16).toString("hex")}`;
    #tokenPattern = new RegExp(`${this.#stem}-[0-9a-f]{16}`);
    #server = (0,external_node_http_.createServer)({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
        this.#serve(request, response).catch(() => response.destroy());
    });
    constructor(endpoints, secrets) {
        this.#endpoints = endpoints;
        secrets.add(this.#stem);
    }
    async listen() {
        await (0,external_node_events_.once)(this.#server.listen(0, "127.0.0.1"), "listening");
    }
    get addressVariables() {
        return this.#endpoints.map((endpoint) => endpoint.urlEnv);
    }
    newToken() {
        return `${this.#stem}-${(0,external_node_crypto_.randomBytes)(8).toString("hex")}`;
    }
    /** Makes a token work until what this returns is called. */
    admit(token, handler) {
        this.#handlers.set(token, handler);
        return () => void this.#handlers.delete(token);
    }
    /** The variables that send an agent's clients here. */
    variables(token) {
        const { port } = this.#server.address();
        const variables = {};
        for (const endpoint of this.#endpoints) {
            variables[endpoint.urlEnv] = `http://127.0.0.1:${port}/${endpoint.name}${basePath(endpoint)}`;
            variables[endpoint.keyEnv] = token;
        }
        // LlamaIndex and older clients know it by this name alone.
        if (variables.OPENAI_BASE_URL)
            variables.OPENAI_API_BASE ??= variables.OPENAI_BASE_URL;
        return variables;
    }
    close() {
        this.#server.close();
        this.#server.closeAllConnections();
    }
    async #serve(request, response) {
        const token = this.#tokenPattern.exec(`${request.rawHeaders.join("\n")}\n${request.url}`)?.[0] ?? "";
        if (!this.#handlers.has(token)) {
            return refuse(response, 401, "The key is not that of a running trial. Read it from the environment.");
        }
        const { pathname, search } = new URL(request.url ?? "/", "http://gateway");
        const endpoint = this.#endpoints.find((known) => `${pathname}/`.startsWith(`/${known.name}${basePath(known)}/`));
        if (!endpoint)
            return refuse(response, 404, "This address is under no upstream's base URL.");
        const body = await bodyOf(request);
        if (!body)
            return refuse(response, 413, `A request may hold ${REQUEST_BYTES / 2 ** 20} MiB at most.`);
        const key = endpoint.key || model_endpoint/* PLACEHOLDER_KEY */.Kn;
        const headers = (0,transport/* endToEnd */.uO)(request.headers);
        for (const [name, value] of Object.entries(headers)) {
            if (typeof value === "string")
                headers[name] = value.replace(token, () => key);
        }
        const path = withVersion(endpoint, pathname.slice(endpoint.name.length + 1));
        const url = upstreamUrl(endpoint, path, search.replace(token, () => encodeURIComponent(key)));
        // The trial may have ended while the body came in.
        const handler = this.#handlers.get(token);
        if (!handler)
            return refuse(response, 401, "The trial has ended.");
        await handler({ method: request.method ?? "GET", url, headers, body, endpoint, path }, response);
    }
}
function basePath({ url }) {
    return URL.canParse(url) ? new URL(url).pathname.replace(/\/+$/, "") : "";
}
/** Anthropic's own SDK adds /v1 to its base URL, and others expect the base URL to hold it. */
function withVersion(endpoint, path) {
    if (endpoint.name !== "anthropic")
        return path;
    return path.replace(/^\/messages\b/, "/v1/messages").replace("/v1/v1/", "/v1/");
}
function upstreamUrl({ url }, path, search) {
    if (!URL.canParse(url))
        return url;
    const target = new URL(url);
    target.pathname = path;
    target.search = [target.search, search]
        .map((query) => query.slice(1))
        .filter(Boolean)
        .join("&");
    return target.href;
}
async function bodyOf(request) {
    const chunks = [];
    let size = 0;
    const body = (0,transport/* decoded */.DH)(request).on("data", (chunk) => {
        size += chunk.length;
        if (size <= REQUEST_BYTES)
            chunks.push(chunk);
    });
    await (0,external_node_events_.once)(body, "end");
    return size <= REQUEST_BYTES ? Buffer.concat(chunks) : undefined;
}

// EXTERNAL MODULE: ./build/core/domain/collections.js
var collections = __webpack_require__(1190);
// EXTERNAL MODULE: ./build/core/domain/json.js
var json = __webpack_require__(8349);
// EXTERNAL MODULE: ./build/core/wire/fields.js
var fields = __webpack_require__(7333);
// EXTERNAL MODULE: ./node_modules/diff/libesm/diff/array.js
var array = __webpack_require__(1318);
;// CONCATENATED MODULE: ./build/core/wire/varying.js



const MASK = "[varies]";
const MOST_EDITS = 400;
/** Ids and times of day, which differ from run to run even where one side shows a single value. */
const FLEETING = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.:+Z-]*(?<!\.)/gi;
/** What two samples of a value have in common, with a mask where they differ. Fold it over all samples. */
function sharedBy(known, sample) {
    if (typeof known === "string" && typeof sample === "string")
        return sharedText(known, sample);
    if ((0,json/* isRecord */.u4)(known) && (0,json/* isRecord */.u4)(sample)) {
        const keys = (0,collections/* unique */.Am)([...Object.keys(known), ...Object.keys(sample)]);
        return Object.fromEntries(keys.map((key) => [key, sharedBy(known[key], sample[key])]));
    }
    return (0,json/* sameJson */.Vk)(known, sample) ? known : MASK;
}
function sharedText(known, sample) {
    if (known === sample)
        return known;
    const [a, b] = [wordsOf(known), wordsOf(sample)];
    let head = 0;
    while (head < a.length && a[head] === b[head])
        head++;
    let tail = 0;
    while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail))
        tail++;
    const middle = (words) => words.slice(head, words.length - tail);
    const changes = (0,array/* diffArrays */.E)(middle(a), middle(b), { maxEditLength: MOST_EDITS });
    const parts = changes ?? [{ added: true, removed: true, value: [...middle(b), ...middle(a)] }];
    const shared = parts.map(({ added, removed, value }) => {
        const text = value.join("");
        return added || removed ? MASK + text.slice(text.trimEnd().length) : text;
    });
    const text = [...a.slice(0, head), ...shared, ...a.slice(a.length - tail)].join("");
    return text.replace(/\[varies\](?:\s*\[varies\])+/g, MASK);
}
/** A JSON value with its fleeting text masked. */
function withoutFleeting(value) {
    return JSON.parse(JSON.stringify(value), (_key, item) => typeof item === "string" ? item.replace(FLEETING, MASK) : item);
}
/** Each with the space that follows it. */
function wordsOf(text) {
    return text.match(/\S+\s*|\s+/g) ?? [];
}

;// CONCATENATED MODULE: ./build/engine/agent/own/observed.js




const NO_PARAMETERS = ["model", "tools", "tool_choice", "stream", "stream_options"];
const MOST_ROLES = 100;
const SAMPLES_KEPT = 200;
/** The setup of a user's own agent, as its requests show it. */
class Observed {
    #models = new Set();
    #apis = new Set();
    #endpoints = new Set();
    #roles = new Map();
    #tools = new Map();
    #recent = new Set();
    add(format, origin, request, tools) {
        this.#models.add((0,fields/* stringOf */.Je)(request.model));
        this.#apis.add(format.api);
        this.#endpoints.add(origin);
        const raw = {
            instructions: format.instructionsOf(request),
            parameters: (0,fields/* without */.FF)(request, [...NO_PARAMETERS, ...format.contentFields]),
            tools,
        };
        const text = JSON.stringify(raw);
        if (this.#recent.has(text))
            return;
        if (this.#recent.size >= SAMPLES_KEPT)
            this.#recent.clear();
        this.#recent.add(text);
        const sample = withoutFleeting(raw);
        for (const tool of sample.tools) {
            const { description, parameters } = (0,fields/* fieldsOf */.Pf)(sharedBy(this.#tools.get(tool.name) ?? tool, tool));
            this.#tools.set(tool.name, {
                name: tool.name,
                ...(description !== undefined && { description: (0,fields/* stringOf */.Je)(description) }),
                ...(parameters !== undefined && { parameters: (0,fields/* fieldsOf */.Pf)(parameters) }),
            });
        }
        const key = roleKey(tools, sample.instructions);
        if (!this.#roles.has(key) && this.#roles.size >= MOST_ROLES)
            return;
        const known = this.#roles.get(key) ?? sample;
        this.#roles.set(key, {
            aside: tools.length === 0,
            instructions: sharedText(known.instructions, sample.instructions),
            parameters: (0,fields/* fieldsOf */.Pf)(sharedBy(known.parameters, sample.parameters)),
        });
    }
    /** Sorted throughout, since the order of requests is chance. */
    describe() {
        const roles = [...this.#roles.values()];
        const acting = roles.filter((role) => !role.aside);
        const texts = (group) => group.map((role) => role.instructions).sort();
        const instructions = (0,collections/* unique */.Am)([...texts(acting), ...texts(roles)]).filter(Boolean);
        return {
            model: joined(this.#models),
            api: joined(this.#apis),
            endpoint: joined(this.#endpoints),
            parameters: mergedParameters(acting.length > 0 ? acting : roles),
            instructions: instructions.join("\n\n") || undefined,
            tools: [...this.#tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
        };
    }
}
/** Sub-agents differ in their tools. Side requests have none, and go by how their instructions open. */
function roleKey(tools, instructions) {
    if (tools.length > 0)
        return JSON.stringify(tools.map((tool) => tool.name).sort());
    const words = instructions.slice(0, 200).split(/\s+/, 4);
    return words.filter((word) => !/[\d/]/.test(word)).join(" ");
}
function joined(values) {
    return [...values].filter(Boolean).sort().join(", ") || undefined;
}
/** A parameter on which sub-agents differ becomes the list of its values. */
function mergedParameters(roles) {
    const keys = (0,collections/* unique */.Am)(roles.flatMap((role) => Object.keys(role.parameters))).sort();
    const entries = keys.map((key) => {
        const given = roles
            .filter((role) => key in role.parameters)
            .map((role) => (0,json/* canonicalJson */.dj)(role.parameters[key]));
        const values = (0,collections/* unique */.Am)(given.sort()).map((text) => JSON.parse(text));
        return [key, values.length === 1 ? values[0] : values];
    });
    return keys.length > 0 ? Object.fromEntries(entries) : undefined;
}

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./build/engine/process/pool.js
var pool = __webpack_require__(5919);
;// CONCATENATED MODULE: ./build/engine/agent/own/folder-sync.js


const FOLDER = "folder";
function listingOf(dir, under = "", listing = new Map()) {
    if (!(0,external_node_fs_.existsSync)((0,external_node_path_.join)(dir, under)))
        return listing;
    for (const name of (0,external_node_fs_.readdirSync)((0,external_node_path_.join)(dir, under))) {
        const path = (0,external_node_path_.join)(under, name);
        const stats = (0,external_node_fs_.lstatSync)((0,external_node_path_.join)(dir, path), { throwIfNoEntry: false });
        if (stats?.isDirectory())
            listingOf(dir, path, listing.set(path, FOLDER));
        else if (stats?.isFile() || stats?.isSymbolicLink())
            listing.set(path, `${stats.ctimeMs} ${stats.size}`);
    }
    return listing;
}
/** Does to `to` what has happened to `from` since it was listed. */
function carryChanges(from, to, since = new Map()) {
    const now = listingOf(from);
    for (const path of since.keys())
        if (!now.has(path))
            (0,external_node_fs_.rmSync)((0,external_node_path_.join)(to, path), { recursive: true, force: true });
    for (const [path, stamp] of now) {
        if (stamp === FOLDER)
            (0,external_node_fs_.mkdirSync)((0,external_node_path_.join)(to, path), { recursive: true });
        else if (stamp !== since.get(path))
            (0,external_node_fs_.cpSync)((0,external_node_path_.join)(from, path), (0,external_node_path_.join)(to, path), { verbatimSymlinks: true });
    }
}
function removeAllBut(dir, kept) {
    for (const path of listingOf(dir).keys()) {
        if (!kept.has(path))
            (0,external_node_fs_.rmSync)((0,external_node_path_.join)(dir, path), { recursive: true, force: true });
    }
}

// EXTERNAL MODULE: external "node:net"
var external_node_net_ = __webpack_require__(7030);
// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(8500);
// EXTERNAL MODULE: ./build/engine/workspace/workspace.js
var workspace = __webpack_require__(2768);
;// CONCATENATED MODULE: ./build/engine/agent/own/server.js








const HOST = "127.0.0.1";
const POLL_MS = 25;
const PROBE_MS = 2000;
/** A server binds its port some seconds after it is chosen, so the system may offer it twice. */
const portsInUse = new Set();
async function freePort() {
    const probe = (0,external_node_net_.createServer)().listen(0, HOST);
    await (0,external_node_events_.once)(probe, "listening");
    const { port } = probe.address();
    const taken = portsInUse.has(port);
    portsInUse.add(port);
    await (0,external_node_events_.once)(probe.close(), "close");
    return taken ? freePort() : port;
}
/** One process of an agent that is a web service. */
class AgentServer {
    url;
    dir;
    token;
    /** What `hooks.before` printed for the trial that started it. */
    variables;
    /** Resolves to how it ended. */
    ended;
    /** What it put in its folder while it started, which stays from trial to trial. */
    ownFiles = new Map();
    alive = true;
    /** Set by the trial that it serves. */
    onEnd;
    #config;
    #port;
    #child;
    #stderr;
    constructor(config, place, own) {
        this.#config = config;
        this.#port = own.port;
        this.url = `http://${HOST}:${own.port}`;
        this.dir = own.dir;
        this.token = own.token;
        this.variables = { ...own.variables };
        const env = {
            ...place.env,
            PASSGATE_PORT: String(own.port),
            PASSGATE_URL: this.url,
            PASSGATE_DIR: own.dir,
        };
        this.#child = (0,children/* startCommand */.S0)(config.command, { cwd: place.cwd, env });
        const { subprocess } = this.#child;
        subprocess.stdout?.resume();
        this.#stderr = (0,children/* keepTail */.G9)(subprocess.stderr);
        subprocess.once("exit", () => {
            this.alive = false;
        });
        const exited = new Promise((resolve) => subprocess.once("exit", () => setTimeout(resolve, POLL_MS)));
        this.ended = Promise.race([subprocess, exited]).then(() => {
            this.alive = false;
            if (subprocess.signalCode)
                return `was killed by ${subprocess.signalCode}`;
            return subprocess.pid === undefined ? "could not start" : `exited with code ${subprocess.exitCode}`;
        });
        void this.ended.then((ending) => this.onEnd?.(ending));
    }
    /** Its standard error since the last call. */
    takeStderr() {
        return this.#stderr(true);
    }
    /** How it ended, if it has just now: a driver can notice that before this process does. */
    endingSoon() {
        return Promise.race([this.ended, (0,promises_.setTimeout)(4 * POLL_MS, undefined)]);
    }
    async awaitReady(seconds, signal) {
        const deadline = performance.now() + seconds * 1000;
        while (!(await this.isReady())) {
            signal.throwIfAborted();
            if (!this.alive) {
                throw new errors/* TrialFailed */.Ym("harness", "crash", `agent.serve.command ${await this.ended} before it was ready.`);
            }
            if (performance.now() > deadline) {
                const sign = this.#config.ready ? `answer ${this.#config.ready} with 2xx` : "listen";
                const detail = `The agent's server did not ${sign} on ${HOST} and $PASSGATE_PORT within ${seconds} s.`;
                throw new errors/* TrialFailed */.Ym("harness", "timeout", detail);
            }
            await (0,promises_.setTimeout)(POLL_MS);
        }
        this.ownFiles = listingOf(this.dir);
    }
    async close() {
        this.#child.end();
        await this.ended;
        portsInUse.delete(this.#port);
        await (0,workspace/* removeFolder */.v$)(this.dir);
    }
    isReady() {
        const { ready } = this.#config;
        return new Promise((resolve) => {
            const finish = (isUp) => {
                probe.destroy();
                resolve(isUp);
            };
            const probe = ready
                ? (0,external_node_http_.get)(`${this.url}/${ready.replace(/^\//, "")}`, { agent: false }, ({ statusCode = 0 }) => finish(statusCode >= 200 && statusCode < 300))
                : (0,external_node_net_.connect)(this.#port, HOST, () => finish(true));
            probe.setTimeout(PROBE_MS, () => finish(false));
            probe.on("error", () => finish(false));
        });
    }
}

// EXTERNAL MODULE: ./build/core/domain/limits.js
var limits = __webpack_require__(5135);
;// CONCATENATED MODULE: ./build/engine/agent/own/trial-files.js





function writeMessages(dir, messages) {
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(dir, "messages.json"), JSON.stringify(messages, null, 2));
}
function writeState(dir, state) {
    (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(dir, "state.json"), JSON.stringify(state, null, 2));
}
/** The state as the agent has left it, or the failure of an agent that has left none. */
function readState(dir) {
    const path = (0,external_node_path_.join)(dir, "state.json");
    try {
        if ((0,external_node_fs_.statSync)(path).size > limits/* LIMITS */.b1.fileBytes)
            throw new Error(`it is larger than ${limits/* LIMITS */.b1.fileBytes} bytes`);
        const state = JSON.parse((0,external_node_fs_.readFileSync)(path, "utf8").replace(/^\ufeff/, ""));
        if ((0,json/* nestsDeeperThan */.ix)(state, limits/* LIMITS */.b1.nesting))
            throw new Error(`it nests deeper than ${limits/* LIMITS */.b1.nesting} levels`);
        return { state };
    }
    catch (error) {
        // A parser's message quotes a piece of the file, which may be a piece of a secret.
        const cause = error instanceof SyntaxError ? "it is not JSON" : (0,errors/* messageOf */.bD)(error).replace(/, \w+ '.*/, "");
        return { problem: new errors/* TrialFailed */.Ym("harness", "crash", `state.json cannot be read back: ${cause}.`) };
    }
}

;// CONCATENATED MODULE: ./build/engine/agent/own/servers.js








/** A server may take this long to start even where a trial is given less. */
const START_SECONDS = 30;
const PORT_TAKEN = /EADDRINUSE|address already in use/i;
const PORT_TRIES = 3;
/** One side's pool of servers. */
class Servers {
    #config;
    #context;
    #gateway;
    #pool = new pool/* Pool */.b();
    #hasStarted = false;
    /** Waiting out a server that never comes up, again for every trial, would take hours. */
    #neverReady;
    constructor(config, context, gateway) {
        this.#config = config;
        this.#context = context;
        this.#gateway = gateway;
    }
    async lease(trial, handler) {
        const server = await this.#take(trial, handler);
        removeAllBut(server.dir, server.ownFiles);
        carryChanges(trial.scratch(), server.dir);
        const atStart = new Map([...listingOf(server.dir)].filter(([path]) => !server.ownFiles.has(path)));
        const revoke = this.#gateway.admit(server.token, handler);
        return {
            server,
            release: async (reusable) => {
                revoke();
                server.onEnd = undefined;
                trial.keepStderr(server.takeStderr());
                try {
                    carryChanges(server.dir, trial.scratch(), atStart);
                }
                finally {
                    if (reusable && server.alive)
                        this.#pool.giveBack(server);
                    else
                        await server.close();
                }
            },
        };
    }
    close() {
        return this.#pool.close();
    }
    async #take(trial, handler) {
        let isNew = false;
        const server = await this.#pool.take(() => {
            isNew = true;
            return this.#start(trial, handler);
        });
        // A process cannot be given new variables, and with the last trial's it would use that trial's database.
        if (isNew || ((0,json/* sameJson */.Vk)(server.variables, trial.variables) && (await server.isReady())))
            return server;
        await server.close();
        return this.#take(trial, handler);
    }
    async #start(trial, handler, tries = 1) {
        if (this.#neverReady && !this.#hasStarted)
            throw this.#neverReady;
        const { cwd, env, config } = this.#context;
        const { variables, signal } = trial;
        const token = this.#gateway.newToken();
        const dir = (0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)((0,external_node_path_.dirname)(trial.scratch()), "x"));
        writeState(dir, trial.interceptor.state);
        writeMessages(dir, []);
        const place = { cwd, env: { ...env, ...variables, ...this.#gateway.variables(token) } };
        const server = new AgentServer(this.#config, place, { port: await freePort(), dir, token, variables });
        const revoke = this.#gateway.admit(token, handler);
        try {
            await server.awaitReady(Math.max(START_SECONDS, config.limits.trialSeconds), signal);
            this.#hasStarted = true;
            return server;
        }
        catch (error) {
            await server.close();
            const stderr = server.takeStderr();
            if (PORT_TAKEN.test(stderr) && tries < PORT_TRIES)
                return this.#start(trial, handler, tries + 1);
            trial.keepStderr(stderr);
            if (error instanceof errors/* TrialFailed */.Ym && error.category === "timeout")
                this.#neverReady = error;
            throw error;
        }
        finally {
            revoke();
        }
    }
}

// EXTERNAL MODULE: ./build/engine/workspace/setup.js
var setup = __webpack_require__(7364);
// EXTERNAL MODULE: ./build/core/wire/formats.js + 6 modules
var formats = __webpack_require__(1861);
;// CONCATENATED MODULE: ./build/core/wire/tool-list.js


function isNamespace(tool) {
    return tool.type === "namespace";
}
function toolsOf(format, request) {
    return (0,fields/* listOf */.c3)(request.tools)
        .flatMap((tool) => (isNamespace(tool) ? (0,fields/* listOf */.c3)(tool.tools) : [tool]))
        .map(format.readTool);
}
/** The request with these tools in place of its own. One that is unchanged keeps every field that it had. */
function withTools(format, request, shown) {
    const byName = new Map(shown.map((tool) => [tool.name, tool]));
    const own = new Set(toolsOf(format, request).map((tool) => tool.name));
    const keep = (tool) => {
        if (isNamespace(tool)) {
            const members = (0,fields/* listOf */.c3)(tool.tools).flatMap(keep);
            return members.length > 0 ? [{ ...tool, tools: members }] : [];
        }
        const { name, description, parameters } = format.readTool(tool);
        const spec = byName.get(name);
        if (!spec)
            return [];
        return [
            spec.description === description && spec.parameters === parameters ? tool : format.writeTool(spec),
        ];
    };
    const added = shown.filter((tool) => !own.has(tool.name)).map(format.writeTool);
    const tools = [...(0,fields/* listOf */.c3)(request.tools).flatMap(keep), ...added];
    if (tools.length === 0)
        return (0,fields/* without */.FF)(request, ["tools", "tool_choice", "parallel_tool_calls"]);
    return withoutChoiceOf(format, { ...request, tools }, (name) => own.has(name) && !byName.has(name));
}
/** The request, no longer forcing the model to call any of these tools. */
function withoutChoiceOf(format, request, isGone) {
    const choice = request.tool_choice;
    return (0,json/* isRecord */.u4)(choice) ? { ...request, tool_choice: format.relaxChoice(choice, isGone) } : request;
}

// EXTERNAL MODULE: ./build/engine/model/upstream.js + 3 modules
var model_upstream = __webpack_require__(1079);
// EXTERNAL MODULE: ./build/core/wire/calls.js
var wire_calls = __webpack_require__(2191);
;// CONCATENATED MODULE: ./build/core/wire/detours.js

/** An agent's conversation as the model knows it. A detour that the agent has dropped from its history stays out. */
function withDetours(format, items, detours) {
    const edits = new Map();
    for (const detour of detours) {
        const end = detour.callIds.length > 0 ? beforeResults(format, items, detour) : afterText(items, detour);
        if (end === undefined)
            continue;
        let start = end;
        while (start > 0 && format.isModelItem(items[start - 1] ?? {}))
            start--;
        if (start < detour.position && detour.position < end)
            start = detour.position;
        const results = format.resultItems(detour.whole?.results ?? []);
        // With no reply before the results, the provider keeps the conversation, and lacks only passgate's results.
        const reply = start === end ? [] : [...detour.before, ...(detour.whole?.items ?? items.slice(start, end))];
        edits.set(start, { end, items: [...reply, ...results] });
    }
    const restored = [...items];
    for (const [start, edit] of [...edits].sort(([a], [b]) => b - a)) {
        restored.splice(start, edit.end - start, ...edit.items);
    }
    return restored;
}
function beforeResults(format, items, { callIds }) {
    const index = items.findIndex((item) => format.resultsIn(item).some(({ id }) => callIds.includes(id)));
    return index < 0 ? undefined : index;
}
function afterText(items, { text, position }) {
    const says = (item) => item.role === "assistant" && (0,fields/* textOf */.b6)(item.content).trim() === text.trim();
    if (!text.trim())
        return undefined;
    const later = items.findIndex((item, index) => index >= position && says(item));
    const index = later >= 0 ? later : items.findLastIndex(says);
    return index < 0 ? undefined : index + 1;
}

;// CONCATENATED MODULE: ./build/engine/agent/own/ledger.js



/** How the common frameworks tell a model that a tool threw. Only Anthropic's API has a field for it. */
const THROWN = /^\s*(error\b\s*(:|invoking|executing|calling)|An error occurred while|Traceback \(|\w+(Error|Exception)[:(])/i;
function reportsError({ text, isError }) {
    if (isError || THROWN.test(text))
        return true;
    return /^\s*\{/.test(text) && text.includes('"error"') && Boolean((0,fields/* fieldsOf */.Pf)((0,json/* parseJson */.qF)(text)).error);
}
/** Matches the results in an agent's requests to the calls that it was given. */
class Ledger {
    #interceptor;
    #readState;
    #byId = new Map();
    /** This turn's requests, by their digest. */
    #answered = new Map();
    constructor(interceptor, readState) {
        this.#interceptor = interceptor;
        this.#readState = readState;
    }
    newTurn() {
        this.#answered.clear();
    }
    record(request, steps, handed) {
        const entries = handed.map((call) => ({ ...call, settled: false, withdrawn: false }));
        for (const entry of entries)
            this.#byId.set(entry.id, [...(this.#byId.get(entry.id) ?? []), entry]);
        this.#answered.set(request, { steps, entries });
    }
    /** An agent that sends a request again, with no result for the first reply, has thrown that reply away. */
    withdrawIfRepeated(request) {
        const earlier = this.#answered.get(request);
        if (!earlier || earlier.entries.some((entry) => entry.settled))
            return;
        // A change of state shows that the calls did run.
        if (!(0,json/* sameJson */.Vk)(this.#readState(), this.#interceptor.state))
            return;
        this.#answered.delete(request);
        this.#interceptor.withdraw(earlier.steps);
        for (const entry of earlier.entries)
            entry.withdrawn = true;
    }
    /** Records the results that are new, and gives the items as the model is to see them. */
    settle(format, items) {
        const results = items.flatMap(format.resultsIn);
        const entries = this.#match(results);
        const fresh = results.flatMap((result, index) => {
            const entry = entries[index];
            return entry && !entry.settled ? [{ entry, result }] : [];
        });
        // Calls that ran side by side cannot be told apart, so a change of state goes to the first that may write.
        const writer = fresh.find(({ entry }) => !this.#interceptor.rules.isReadOnly(entry.step.tool)) ?? fresh[0];
        for (const call of fresh)
            this.#settleOne(call.entry, call.result, call === writer);
        if (!entries.some((entry) => entry?.step.fault))
            return items;
        let next = 0;
        const rewrite = () => {
            const step = entries[next++]?.step;
            return step?.fault === undefined ? undefined : step.result;
        };
        return items.map((item) => format.rewriteResults(item, rewrite));
    }
    /** Calls that share an id line up with their results from the last, since a history may have lost its start. */
    #match(results) {
        const used = new Set();
        const matched = results.toReversed().map(({ id }) => {
            // A client makes up an id for a call that came with none.
            const entries = this.#byId.get(id) ?? this.#byId.get("") ?? [];
            const standing = entries.filter((entry) => !entry.withdrawn);
            const entry = (standing.length > 0 ? standing : entries).findLast((candidate) => !used.has(candidate));
            used.add(entry);
            return entry;
        });
        return matched.reverse();
    }
    #settleOne(entry, result, mayHaveWritten) {
        const { step } = entry;
        if (entry.withdrawn)
            this.#interceptor.steps.push(step);
        entry.settled = true;
        entry.withdrawn = false;
        if (step.status === "proposed") {
            const state = mayHaveWritten ? this.#readState() : undefined;
            this.#interceptor.settle(step, { text: result.text, isError: reportsError(result), state });
        }
        else if (step.status !== "fault")
            step.result = (0,limits/* cutAt */.og)(result.text, limits/* LIMITS */.b1.toolResultCharacters);
    }
}

;// CONCATENATED MODULE: ./build/engine/agent/own/triage.js

function triage(interceptor, call) {
    const guarded = interceptor.guards(call.tool);
    const admission = interceptor.admit(call);
    const { step } = admission;
    if (step.status === "hosted")
        return { step, to: "provider" };
    if (admission.action === "end")
        return { step, to: "nobody" };
    if (admission.action === "run") {
        // After a `renamed-field` fault the model uses a name that the real tool does not know.
        const same = !guarded || (0,json/* sameJson */.Vk)(admission.args, (0,json/* parseJson */.qF)(call.arguments));
        return { step, to: "agent", call: same ? call : { ...call, arguments: JSON.stringify(admission.args) } };
    }
    if (guarded) {
        return {
            step,
            to: "gateway",
            result: { id: call.id, text: admission.text, isError: step.status !== "ok" },
        };
    }
    // A tool that only reads may run under a fault; the ledger rewrites its result.
    if (step.status === "fault")
        return { step, to: "agent", call };
    // How the agent copes with a bad call is part of what is tested, but it might run one that the schema rejects.
    step.result = undefined;
    return interceptor.stopsAt(call.tool) ? { step, to: "nobody" } : { step, to: "agent", call };
}

;// CONCATENATED MODULE: ./build/engine/agent/own/mediator.js







/** Puts the interceptor between a user's own agent and its model, for one trial. */
class Mediator {
    #interceptor;
    #ledger;
    #callIds = new Set();
    #detours = [];
    constructor(interceptor, readState) {
        this.#interceptor = interceptor;
        this.#ledger = new Ledger(interceptor, readState);
    }
    newTurn() {
        this.#ledger.newTurn();
    }
    /** Resolves to false when a call has ended the trial, and the agent has not been given it. */
    async mediate(exchange) {
        if ((0,fields/* listOf */.c3)(exchange.request.functions).length > 0) {
            const detail = "The agent sends its tools in the deprecated `functions` field, where probes and stubs cannot reach them. Send them as `tools`.";
            throw new errors/* TrialFailed */.Ym("harness", "rejected-request", detail);
        }
        if (exchange.tools.length > 0) {
            this.#ledger.withdrawIfRepeated(exchange.digest);
            return this.#act(exchange, this.#asModelKnowsIt(exchange));
        }
        const { reply, ms, response } = await exchange.ask(this.#asModelKnowsIt(exchange));
        this.#interceptor.model(reply, { ms, aside: true });
        exchange.relay.pass(response);
        return true;
    }
    #asModelKnowsIt({ format, request, tools, digest }) {
        const given = format.itemsOf(request);
        let items = this.#ledger.settle(format, given);
        // A side request that quotes an answer has no use for the calls behind it, and may be refused with them.
        const detours = this.#detours.filter((detour) => detour.format === format &&
            detour.digest !== digest &&
            (tools.length > 0 || detour.callIds.length > 0));
        if (detours.length > 0)
            items = withDetours(format, items, detours);
        return items === given ? request : format.withItems(request, items);
    }
    /** Asks the model until it has a reply for the agent, answering on the way the calls that the agent must not run. */
    async #act(exchange, first) {
        const { format, tools, relay } = exchange;
        const interceptor = this.#interceptor;
        const steps = [];
        const before = [];
        for (let request = first;;) {
            const shown = interceptor.offer(tools);
            const unchanged = shown.length === tools.length && shown.every((tool, index) => tool === tools[index]);
            relay.holding = shown.some((tool) => interceptor.guards(tool.name));
            const answer = await exchange.ask(unchanged ? request : withTools(format, request, shown));
            const recorded = interceptor.steps.length;
            interceptor.model(answer.reply, { ms: answer.ms });
            const calls = answer.reply.calls.map((call) => ({ ...call, id: (0,wire_calls/* claimId */.o8)(call.id, this.#callIds) }));
            const fates = calls.map((call) => triage(interceptor, call));
            steps.push(...interceptor.steps.slice(recorded));
            const results = fates.flatMap((fate) => (fate.to === "gateway" ? [fate.result] : []));
            if (fates.some((fate) => fate.to === "nobody") || (results.length > 0 && relay.begun))
                return false;
            const whole = () => format.replay(format.withCalls(answer.body, calls.map(wire_calls/* replayable */.YO)));
            if (results.length === 0 || fates.some((fate) => fate.to === "agent")) {
                const altered = fates.some((fate, i) => fate.to === "gateway" || (fate.to === "agent" && fate.call !== calls[i]));
                const detour = { before, whole: altered ? { items: whole(), results } : undefined };
                this.#deliver(exchange, { answer, calls, fates, steps }, detour);
                return true;
            }
            const reply = whole();
            before.push(...reply, ...format.resultItems(results));
            request = sequel(format, request, answer.body, reply, results);
            // The agent would stop forcing a call once it had seen it.
            const answered = new Set(calls.map((call) => call.tool));
            request = shown.every((tool) => interceptor.guards(tool.name) || answered.has(tool.name))
                ? (0,fields/* without */.FF)(request, ["tool_choice"])
                : withoutChoiceOf(format, request, (tool) => answered.has(tool));
            relay.forget();
        }
    }
    #deliver({ format, request, digest, relay }, { answer, calls, fates, steps }, { before, whole }) {
        const isDetour = before.length > 0 || whole !== undefined;
        // A detour is found again by the ids of its calls, so these must be the unique ones.
        const given = isDetour ? calls : answer.reply.calls;
        const handed = fates.flatMap(({ to, step }, i) => to === "agent" ? [{ id: given[i]?.id ?? "", step }] : []);
        this.#ledger.record(digest, steps, handed);
        if (isDetour) {
            const callIds = handed.map((call) => call.id);
            const position = format.itemsOf(request).length;
            this.#detours.push({
                before,
                whole,
                callIds,
                text: answer.reply.text,
                position,
                format,
                digest,
            });
        }
        const newIds = given.some((call, index) => call.id !== answer.reply.calls[index]?.id);
        const kept = fates.map((fate, index) => {
            if (fate.to === "gateway")
                return undefined;
            return fate.to === "agent" ? fate.call : calls[index];
        });
        if (!whole && !newIds)
            relay.pass(answer.response);
        else
            relay.replace(answer.response, format, format.withCalls(answer.body, kept), request);
    }
}
/** The request that gives the model the results of its calls. */
function sequel(format, request, body, reply, results) {
    const stored = format.storedSequel?.(request, body);
    const history = stored ? [] : [...format.itemsOf(request), ...reply];
    return format.withItems(stored ?? request, [...history, ...format.resultItems(results)]);
}

// EXTERNAL MODULE: external "node:stream/promises"
var external_node_stream_promises_ = __webpack_require__(6466);
;// CONCATENATED MODULE: ./build/engine/agent/own/passthrough.js







const TRIES = 4;
const LONGEST_WAIT_MS = 30_000;
/**
 * Passes on a request to a route that asks no model for a reply, such as embeddings. Whatever the last try
 * brings goes to the agent. Resolves to the provider's fault, if it was one.
 */
async function passThrough(upstream, request, response, { clock, signal }) {
    await upstream.line.transport.ready;
    for (let tries = 1;; tries++) {
        const got = await send(upstream, request, signal);
        signal.throwIfAborted();
        const status = typeof got === "string" ? 502 : (got.statusCode ?? 502);
        const failed = status === 429 || (status >= 500 && status !== 501);
        if (!failed || tries === TRIES) {
            if (typeof got === "string")
                refuse(response, status, `The provider could not be reached: ${got}`);
            else
                await carry(got, response, request.endpoint.key);
            return failed ? `${request.path}: ${typeof got === "string" ? got : `HTTP ${status}`}` : undefined;
        }
        const asked = typeof got === "string" ? undefined : (0,attempt/* waitAskedIn */.D0)(got.resume().headers);
        clock.retries++;
        await clock.paused(() => (0,promises_.setTimeout)(Math.min(asked ?? 100 * 2 ** tries, LONGEST_WAIT_MS), undefined, { signal }));
    }
}
async function send(upstream, request, signal) {
    const outgoing = upstream.line.transport.open(request).on("error", () => { });
    try {
        return (await (0,external_node_events_.once)(outgoing, "response", { signal }))[0];
    }
    catch (error) {
        outgoing.destroy();
        return (0,errors/* messageOf */.bD)(error);
    }
}
async function carry(from, to, key) {
    to.writeHead(from.statusCode ?? 502, (0,transport/* endToEnd */.uO)(from.headers));
    // A body that breaks off reaches the agent as one that broke off.
    await (0,external_node_stream_promises_.pipeline)((0,transport/* decoded */.DH)(from), (chunks) => withoutKeyIn(chunks, key), to).catch(() => { });
}
/** Holds back only an ending that may be the start of the key. */
async function* withoutKeyIn(chunks, key) {
    let held = "";
    for await (const chunk of chunks) {
        const text = (0,attempt/* withoutKey */.wC)(held + chunk.toString("latin1"), key);
        let cut = Math.max(0, text.length - key.length + 1);
        while (cut < text.length && !key.startsWith(text.slice(cut)))
            cut++;
        held = text.slice(cut);
        yield Buffer.from(text.slice(0, cut), "latin1");
    }
    yield Buffer.from(held, "latin1");
}

;// CONCATENATED MODULE: ./build/engine/agent/own/traffic.js











/** The reason on `Traffic.signal` when the trial is over through no fault. */
const ENDED = new Error("The trial has ended.");
/** Those that rejected a request for usage in the stream. */
const withoutStreamUsage = new WeakSet();
/** Everything that the agent sends through the gateway in one trial. */
class Traffic {
    /** Aborts with `ENDED`, or with what ended the trial. */
    signal;
    /** A model has answered at least once. */
    answered = false;
    /** Why the agent's latest request with tools got no reply. Whatever it then says is no answer of the model's. */
    unanswered;
    /** The same for any request, which explains a crash that follows. */
    lastTrouble;
    #controller = new AbortController();
    #trial;
    #upstreams;
    #observed;
    #mediator;
    #open = new Map();
    #followTrial = () => this.end(this.#trial.signal.reason);
    constructor(trial, upstreams, observed, readState) {
        this.signal = this.#controller.signal;
        this.#trial = trial;
        this.#upstreams = upstreams;
        this.#observed = observed;
        this.#mediator = new Mediator(trial.interceptor, readState);
        trial.signal.addEventListener("abort", this.#followTrial);
        if (trial.signal.aborted)
            this.#followTrial();
    }
    get isQuiet() {
        return this.#open.size === 0;
    }
    newTurn() {
        this.#mediator.newTurn();
    }
    /** Waits a while for requests that are still under way. */
    async quiet(ms) {
        for (let waited = 0; !this.isQuiet && waited < ms && !this.signal.aborted; waited += 10)
            await (0,promises_.setTimeout)(10);
    }
    end(reason = ENDED) {
        this.#trial.signal.removeEventListener("abort", this.#followTrial);
        this.#controller.abort(reason);
        for (const [response, controller] of this.#open) {
            controller.abort(reason);
            refuse(response, 400, ENDED.message);
        }
    }
    handle = async (routed, response) => {
        if (this.signal.aborted)
            return refuse(response, 400, ENDED.message);
        const { clock } = this.#trial;
        const controller = new AbortController();
        const { signal } = controller;
        const retriesBefore = clock.retries;
        const exchange = this.#exchangeOf(routed, response, signal);
        const note = (trouble) => {
            this.lastTrouble = trouble;
            if (exchange?.tools.length)
                this.unanswered = trouble;
        };
        this.#open.set(response, controller);
        response.on("close", () => {
            if (response.writableEnded || signal.aborted)
                return;
            controller.abort(ENDED);
            if (clock.retries > retriesBefore) {
                note(new errors/* TrialUnscored */.oI("provider", "The agent stopped waiting while the provider kept failing."));
            }
        });
        try {
            const upstream = this.#upstreams.at(routed.endpoint);
            upstream.checkEndpoint();
            if (!exchange) {
                const fault = await passThrough(upstream, routed, response, { clock, signal });
                if (fault)
                    note(new errors/* TrialUnscored */.oI("provider", `A request kept failing at the provider. ${fault}`));
                return;
            }
            this.#observed.add(exchange.format, new URL(routed.url).origin, exchange.request, exchange.tools);
            const goesOn = await this.#mediator.mediate(exchange);
            this.answered = true;
            note(undefined);
            if (!goesOn)
                this.end();
        }
        catch (error) {
            if (signal.aborted)
                return;
            if (!(error instanceof model_upstream/* RequestRejected */.M && error.response && exchange))
                return this.end(error);
            // The agent may have an answer to it, such as a shorter history or another model.
            note(error);
            exchange.relay.pass(error.response);
        }
        finally {
            this.#open.delete(response);
        }
    };
    #exchangeOf(routed, response, signal) {
        const format = routed.method === "POST" ? (0,formats/* formatAt */.B)(routed.path) : undefined;
        const request = format && (0,json/* parseJson */.qF)(routed.body.toString());
        if (!format || !(0,json/* isRecord */.u4)(request))
            return undefined;
        const relay = new Relay(response, routed.endpoint.key);
        const upstream = this.#upstreams.at(routed.endpoint);
        const send = (body) => upstream.ask({
            ...routed,
            body: body === request ? routed.body : JSON.stringify(body),
            format,
            signal,
            clock: this.#trial.clock,
            repeatable: isRepeatable(body),
            stream: relay,
        });
        const ask = async (body) => {
            // A reply made in the background would be fetched by another route, unseen.
            const answer = await withUsage(format, body.background ? (0,fields/* without */.FF)(body, ["background"]) : body, upstream, relay, send);
            signal.throwIfAborted();
            return answer;
        };
        const digest = (0,external_node_crypto_.createHash)("sha256").update(routed.body).digest("base64");
        return { format, digest, request, tools: toolsOf(format, request), relay, ask };
    }
}
/** Asks a stream to report its usage, without which the trial would have no cost. */
async function withUsage(format, body, upstream, relay, send) {
    const counted = withoutStreamUsage.has(upstream) ? undefined : format.withUsage?.(body);
    relay.dropsUsage = counted !== undefined;
    try {
        return await send(counted ?? body);
    }
    catch (error) {
        const unknownOption = error instanceof model_upstream/* RequestRejected */.M && /stream_options|include_usage/.test(error.response?.text ?? "");
        if (!counted || !unknownOption)
            throw error;
        withoutStreamUsage.add(upstream);
        relay.forget();
        return send(body);
    }
}
/** A stored conversation would grow, and a hosted tool would run again. */
function isRepeatable({ conversation, tools }) {
    return !conversation && (0,fields/* listOf */.c3)(tools).every((tool) => tool.type === "function" || tool.input_schema);
}

;// CONCATENATED MODULE: ./build/engine/agent/own/session.js





/** The time that a server gets to finish what it is doing, which is cheaper than starting another. */
const WIND_DOWN_MS = 3000;
/** Linux allows a variable 128 KiB. Standard input has the whole message. */
const PROMPT_BYTES = 100_000;
/** One trial of a user's own agent. */
class OwnSession {
    #side;
    #trial;
    #traffic;
    #token;
    #revoke;
    /** Kills the command. */
    #halt = new AbortController();
    #messages = [];
    #lease;
    #isClosed = false;
    constructor(side, trial) {
        this.#side = side;
        this.#trial = trial;
        this.#traffic = new Traffic(trial, side.context.upstreams, side.observed, () => {
            const read = readState(this.#dir);
            return "state" in read ? read.state : undefined;
        });
        this.#token = side.gateway.newToken();
        this.#revoke = side.gateway.admit(this.#token, this.#traffic.handle);
        this.#traffic.signal.addEventListener("abort", () => this.#onEnd());
    }
    async say(message) {
        const { interceptor, clock } = this.#trial;
        if (this.#messages.length === 0)
            await this.#prepare();
        this.#messages.push({ role: "user", content: message });
        writeMessages(this.#dir, this.#messages);
        this.#traffic.newTurn();
        clock.waitingFor = { source: "harness", what: "the agent" };
        const finished = await this.#run(message);
        if (this.#lease)
            await clock.paused(() => this.#traffic.quiet(WIND_DOWN_MS));
        const read = readState(this.#dir);
        if ("state" in read)
            interceptor.state = read.state;
        const { reason } = this.#traffic.signal;
        if (reason === ENDED)
            return undefined;
        if (reason || !finished)
            throw reason;
        await this.#throwIfFailed(finished);
        if ("problem" in read)
            throw read.problem;
        const answer = finished.stdout.trim();
        this.#messages.push({ role: "assistant", content: answer });
        return answer;
    }
    async close() {
        const isIdle = !this.#halt.signal.aborted && this.#traffic.isQuiet;
        this.#isClosed = true;
        this.#traffic.end();
        this.#revoke();
        await this.#lease?.release(isIdle);
    }
    get #dir() {
        return this.#lease?.server.dir ?? this.#trial.scratch();
    }
    async #prepare() {
        const { servers } = this.#side;
        const { clock, interceptor } = this.#trial;
        if (servers) {
            this.#lease = await clock.paused(() => servers.lease(this.#trial, this.#traffic.handle));
            // A driver may wait for good on a server that has died.
            this.#lease.server.onEnd = (ending) => this.#traffic.end(serverDied(ending));
        }
        writeState(this.#dir, interceptor.state);
    }
    /** `undefined` when the end of the trial killed it. */
    async #run(message) {
        const { context, command, gateway } = this.#side;
        const env = {
            ...context.env,
            ...this.#trial.variables,
            ...gateway.variables(this.#token),
            ...(this.#lease && { PASSGATE_URL: this.#lease.server.url }),
            PASSGATE_DIR: this.#dir,
            PASSGATE_PROMPT: Buffer.from(message.replaceAll("\0", "")).toString("utf8", 0, PROMPT_BYTES),
        };
        if (this.#traffic.signal.aborted)
            return undefined;
        const options = { input: message, signal: this.#halt.signal, onStderr: this.#trial.keepStderr };
        try {
            return await (0,children/* runCommand */.d1)(command, { cwd: context.cwd, env }, options);
        }
        catch (error) {
            if (this.#halt.signal.aborted)
                return undefined;
            throw error;
        }
    }
    #onEnd() {
        if (this.#isClosed)
            return;
        const halt = () => this.#halt.abort(this.#traffic.signal.reason);
        // A server has been sent an error in place of its reply; a driver that then ends shows that it is free again.
        if (this.#lease?.server.alive && !this.#trial.signal.aborted) {
            this.#trial.clock.stop();
            setTimeout(halt, WIND_DOWN_MS).unref();
        }
        else
            halt();
    }
    async #throwIfFailed(finished) {
        const { answered, unanswered, lastTrouble } = this.#traffic;
        if (unanswered)
            throw unanswered;
        if (lastTrouble && (!finished.ok || !answered))
            throw lastTrouble;
        if (!finished.ok) {
            const ending = await this.#lease?.server.endingSoon();
            throw ending
                ? serverDied(ending)
                : new errors/* TrialFailed */.Ym("harness", "crash", (0,setup/* failure */.V)("agent.command", finished));
        }
        const turns = this.#messages.filter((message) => message.role === "user").length;
        if (answered || turns < this.#trial.interceptor.task.turns.length)
            return;
        const variables = this.#side.gateway.addressVariables.join(" or ");
        throw new errors/* TrialFailed */.Ym("harness", "crash", `The agent made no model request through the gateway. It must take its base URL from ${variables}, and its key from the environment too.`);
    }
}
function serverDied(ending) {
    return new errors/* TrialFailed */.Ym("harness", "crash", `The agent's server ${ending} during the trial.`);
}

;// CONCATENATED MODULE: ./build/engine/agent/own/own-agent.js







/** An agent that brings its own loop: a command, whose model requests go through the gateway. */
async function createOwnAgent(context) {
    const { command, serve } = context.config.agent;
    if (!command)
        throw new errors/* UsageError */.eb("agent.command is missing: it starts your agent, or talks to its server.");
    const gateway = new Gateway((0,model_endpoint/* gatewayEndpoints */.dC)(context.config, context.hostEnv), context.secrets);
    await gateway.listen();
    const observed = new Observed();
    const servers = serve && new Servers(serve, context, gateway);
    const side = { context, command, gateway, observed, servers };
    return {
        describe: () => ({ command: (0,children/* commandText */.jt)(command), ...observed.describe() }),
        start: async (trial) => new OwnSession(side, trial),
        async close() {
            await servers?.close();
            gateway.close();
        },
    };
}


/***/ })

};
