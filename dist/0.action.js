export const id = 0;
export const ids = [0];
export const modules = {

/***/ 58000:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  loadMcpSource: () => (/* binding */ loadMcpSource)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(48161);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(19172);
// EXTERNAL MODULE: ./build/engine/process/pool.js
var pool = __webpack_require__(45919);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/src-CwK0oHtt.mjs
var src_CwK0oHtt = __webpack_require__(73750);
// EXTERNAL MODULE: ./build/engine/process/children.js
var children = __webpack_require__(97302);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/public-CN4qhfnu.mjs + 3 modules
var public_CN4qhfnu = __webpack_require__(77562);
// EXTERNAL MODULE: ./build/core/domain/text.js
var domain_text = __webpack_require__(17668);
// EXTERNAL MODULE: ./build/core/match/schema.js + 1 modules
var match_schema = __webpack_require__(2145);
// EXTERNAL MODULE: ./build/engine/tools/source.js
var source = __webpack_require__(86382);
;// CONCATENATED MODULE: ./build/engine/tools/mcp-connection.js





/** Our own signals bound every request, in place of the SDK's 60 s. This is the longest that a timer can wait. */
const NO_TIMEOUT = 2 ** 31 - 1;
const MOST_PAGES = 10_000;
const CLIENT_OPTIONS = {
    listMaxPages: MOST_PAGES,
    inputRequired: { autoFulfill: false },
    // Results are checked like arguments: in either dialect, with each schema compiled once in a run.
    jsonSchemaValidator: {
        getValidator: (schema) => (data) => {
            const errorMessage = (0,match_schema/* schemaError */.g$)(schema, data)?.replace(/(?<=^|; )arguments/g, "result");
            return errorMessage === undefined
                ? { valid: true, data: data, errorMessage }
                : { valid: false, data: undefined, errorMessage };
        },
    },
};
/** One session with one server. What it throws reads on from "The MCP server …", or is the signal's reason. */
class McpConnection {
    #transport;
    #client;
    #sound = true;
    constructor(transport, mode) {
        this.#transport = transport;
        this.#client = new public_CN4qhfnu.t({ name: "passgate", version: "1" }, { ...CLIENT_OPTIONS, versionNegotiation: { mode } });
    }
    /** False once the server has died, or may still be busy with a call that nobody waits for. */
    get alive() {
        return this.#sound && this.#transport.ending === undefined;
    }
    /** How to open the next session with this server. */
    get negotiation() {
        return this.#client.getProtocolEra() === "modern" ? "auto" : "legacy";
    }
    get instructions() {
        return this.#client.getInstructions();
    }
    connect(deadline) {
        return this.#within(deadline, () => this.#client.connect(this.#transport, { timeout: NO_TIMEOUT }));
    }
    async listTools(deadline) {
        const { tools } = await this.#within(deadline, () => this.#client.listTools(undefined, { timeout: NO_TIMEOUT }));
        return tools;
    }
    /** Sends the call once: a write whose reply was lost may have taken effect. */
    async call(tool, args, signal) {
        const lost = new Promise((_, reject) => {
            this.#transport.onReplyLost = () => reject(new src_CwK0oHtt.Kt(src_CwK0oHtt.qt.ConnectionClosed, "No reply came."));
        });
        const ask = async () => {
            const options = { toolDefinition: tool, timeout: NO_TIMEOUT, signal };
            try {
                const result = await this.#client.callTool({ name: tool.name, arguments: args }, options);
                return { text: textOf(result), isError: result.isError === true };
            }
            catch (error) {
                if (!(error instanceof src_CwK0oHtt.ct) || asksForInput(error))
                    throw error;
                return { text: error.message, isError: true };
            }
        };
        try {
            return await this.#within({ signal }, () => Promise.race([ask(), lost]));
        }
        finally {
            this.#transport.onReplyLost = undefined;
        }
    }
    takeStderr() {
        return this.#transport.takeStderr();
    }
    async close() {
        if (this.alive || this.#transport.sessionId)
            await this.#transport.finish();
        this.#sound = false;
        await this.#transport.close();
    }
    async #within({ seconds, signal }, work) {
        let giveUp = () => { };
        const givenUp = new Promise((_, reject) => {
            giveUp = () => reject(new src_CwK0oHtt.Kt(src_CwK0oHtt.qt.RequestTimeout, `did not answer within ${seconds} s`));
        });
        const timer = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
        signal.addEventListener("abort", giveUp);
        try {
            signal.throwIfAborted();
            return await Promise.race([work(), givenUp]);
        }
        catch (error) {
            this.#sound = false;
            signal.throwIfAborted();
            throw new Error(this.#transport.ending ?? whatWentWrong(error), { cause: error });
        }
        finally {
            clearTimeout(timer);
            signal.removeEventListener("abort", giveUp);
        }
    }
}
function asksForInput(error) {
    if (error instanceof src_CwK0oHtt.Kt)
        return error.code === src_CwK0oHtt.qt.UnsupportedResultType;
    const codes = [
        src_CwK0oHtt.ft.MissingRequiredClientCapability,
        src_CwK0oHtt.ft.UrlElicitationRequired,
    ];
    return error instanceof src_CwK0oHtt.ct && codes.includes(error.code);
}
function whatWentWrong(error) {
    if (asksForInput(error)) {
        return "asked for input (elicitation, sampling or roots), which nobody can give in a trial. Put the tool under `stubs`, or have it take that input as an argument";
    }
    if (error instanceof src_CwK0oHtt.Jt) {
        const hint = [401, 403].includes(error.status) ? ". Give its credentials under `mcp.headers`" : "";
        return `answered HTTP ${error.status}${hint}`;
    }
    if (error instanceof src_CwK0oHtt.Kt && error.code === src_CwK0oHtt.qt.RequestTimeout)
        return error.message;
    if (error instanceof src_CwK0oHtt.Kt && error.code === src_CwK0oHtt.qt.ConnectionClosed)
        return "dropped the connection";
    return `failed: ${(0,domain_text/* excerpt */.Kb)((0,errors/* messageOf */.bD)(rootCause(error)), 1000)}`;
}
/** `fetch` says only "fetch failed", and keeps the reason underneath. */
function rootCause(error) {
    const cause = error instanceof AggregateError ? error.errors[0] : error instanceof Error && error.cause;
    return cause instanceof Error ? rootCause(cause) : error;
}
/** Model APIs take a tool's result as text, so anything else is only named. */
function textOf({ content = [], structuredContent, isError }) {
    const parts = content.map((block) => {
        if (block.type === "text")
            return block.text;
        if (block.type === "resource_link")
            return `[${block.name}](${block.uri})`;
        if (block.type !== "resource")
            return `[${block.mimeType}, not shown]`;
        return "text" in block.resource ? block.resource.text : `[${block.resource.uri}, not shown]`;
    });
    const hasText = content.some((block) => block.type === "text" && block.text !== "");
    if (!hasText && structuredContent !== undefined)
        parts.unshift(JSON.stringify(structuredContent));
    if (parts.length > 0)
        return parts.filter(Boolean).join("\n");
    return isError ? "The tool reported an error." : (0,source/* resultText */.D)(undefined);
}

// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/index.mjs + 1 modules
var dist = __webpack_require__(62314);
// EXTERNAL MODULE: ./build/core/domain/limits.js
var limits = __webpack_require__(45135);
;// CONCATENATED MODULE: ./build/engine/tools/mcp-transports.js



const FINISH_MS = 1000;
/** A process outside the server's group may hold its pipes open for good. */
const DRAIN_MS = 200;
async function atMost(ms, work) {
    let timer;
    await Promise.race([work.catch(() => { }), new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
    clearTimeout(timer);
}
/**
 * Stdio, with the server in a process group of its own. The SDK's transport ends only the process that it
 * started, which leaves the real server running behind `npx` or a shell.
 */
class ProcessTransport {
    onclose;
    onerror;
    onmessage;
    ending;
    #child;
    #buffer = new src_CwK0oHtt.l({ maxBufferSize: limits/* LIMITS */.b1.fileBytes });
    #ended;
    #stderrTaken = "";
    constructor(command, place) {
        this.#child = (0,children/* startCommand */.S0)(command, place, { stdin: "pipe" });
        const { stdin, stdout } = this.#child.subprocess;
        // A broken pipe means that the server has ended, which is reported with its exit code.
        stdin?.on("error", () => { });
        stdout?.on("data", (chunk) => this.#read(chunk));
        this.#ended = this.#watch();
    }
    async start() { }
    async send(message) {
        if (this.ending)
            throw new Error("The server has ended.");
        this.#child.subprocess.stdin?.write((0,src_CwK0oHtt.f)(message));
    }
    takeStderr() {
        const all = this.#child.stderr();
        const fresh = all.startsWith(this.#stderrTaken) ? all.slice(this.#stderrTaken.length) : all;
        this.#stderrTaken = all;
        return fresh;
    }
    finish() {
        this.#child.subprocess.stdin?.end();
        return atMost(FINISH_MS, this.#ended);
    }
    close() {
        this.#child.end();
        return this.#ended;
    }
    #read(chunk) {
        try {
            this.#buffer.append(chunk);
        }
        catch {
            this.ending ??= `sent a message of more than ${limits/* LIMITS */.b1.fileBytes} bytes`;
            this.#child.end();
        }
        for (;;) {
            try {
                const message = this.#buffer.readMessage();
                if (!message)
                    return;
                this.onmessage?.(message);
            }
            catch {
                // Servers that log to standard output are common, and the line is already consumed.
            }
        }
    }
    async #watch() {
        const { subprocess } = this.#child;
        const exited = new Promise((resolve) => subprocess.once("exit", () => resolve(undefined)));
        const result = await Promise.race([exited, subprocess]);
        await atMost(DRAIN_MS, subprocess);
        subprocess.stdout?.destroy();
        subprocess.stderr?.destroy();
        if (subprocess.pid === undefined)
            this.ending ??= `could not start (${result?.code ?? result?.shortMessage})`;
        else if (subprocess.signalCode)
            this.ending ??= `was killed by ${subprocess.signalCode}`;
        else
            this.ending ??= `exited with code ${subprocess.exitCode}`;
        this.onclose?.();
    }
}
class HttpTransport extends dist/* StreamableHTTPClientTransport */.jS {
    onReplyLost;
    /** The SDK waits out its time limit for a reply whose stream has broken. */
    send(...[message, options]) {
        const { onReplyLost } = this;
        if (!onReplyLost)
            return super.send(message, options);
        // A stream also ends after its reply, which by the next turn of the event loop has settled the call.
        return super.send(message, { ...options, onRequestStreamEnd: () => void setImmediate(onReplyLost) });
    }
    takeStderr() {
        return "";
    }
    finish() {
        return atMost(FINISH_MS, this.terminateSession());
    }
}

;// CONCATENATED MODULE: ./build/engine/tools/mcp-server.js





/** Some older servers die or fall silent at a request that comes before `initialize`. */
const PROBE_SECONDS = 5;
const VARIABLE = /\$\{?([A-Za-z_]\w*)/g;
/** A server as its config describes it: how to name it, and how to get a session with it. */
class McpServer {
    /** From the config's own words, since a variable's value may be a secret. */
    title;
    /** The variables that its command, URL and headers name. */
    variables;
    #config;
    #negotiation;
    constructor(config) {
        const { command, url, headers = {}, name } = config;
        this.#config = config;
        this.title = `The MCP server \`${name ?? command?.join(" ") ?? url?.replace(/(?<=\/\/)[^/]*@|\?.*/g, "")}\``;
        const texts = command ?? [url ?? "", ...Object.values(headers)];
        this.variables = texts.flatMap((text) => [...text.matchAll(VARIABLE)].map(([, variable = ""]) => variable));
    }
    /** The first session finds out which protocol era the server speaks; later ones go straight to it. */
    async connect(place, deadline) {
        const known = this.#negotiation ?? (this.#config.url ? "auto" : undefined);
        const connection = await (known ? this.#open(place, known, deadline) : this.#probe(place, deadline));
        this.#negotiation = connection.negotiation;
        return connection;
    }
    /** An error of `connection`, in full, with what the server last wrote. */
    failure(error, connection) {
        const stderr = connection.takeStderr().trim();
        const cause = error instanceof Error ? error.cause : undefined;
        return new Error(`${this.title} ${(0,errors/* messageOf */.bD)(error)}.${stderr && `\n${stderr}`}`, { cause });
    }
    async #probe(place, deadline) {
        try {
            return await this.#open(place, "auto", {
                ...deadline,
                seconds: Math.min(PROBE_SECONDS, deadline.seconds),
            });
        }
        catch {
            deadline.signal.throwIfAborted();
        }
        try {
            return await this.#open(place, "legacy", deadline);
        }
        catch (error) {
            // It turned the handshake down, so it is a newer server that was slow to start.
            if (error instanceof Error && error.cause instanceof src_CwK0oHtt.ct)
                return this.#open(place, "auto", deadline);
            throw error;
        }
    }
    async #open(place, negotiation, deadline) {
        const connection = new McpConnection(this.#transport(place), negotiation);
        try {
            await connection.connect(deadline);
            return connection;
        }
        catch (error) {
            await connection.close();
            deadline.signal.throwIfAborted();
            throw this.failure(error, connection);
        }
    }
    #transport(place) {
        const { command, url = "", headers = {} } = this.#config;
        if (command)
            return new ProcessTransport(command, place);
        const unset = this.unsetIn(place.env);
        if (unset) {
            throw new Error(`${this.title} needs $${unset}. Set it and list it under \`agent.env\`, or print it from \`hooks.before\`.`);
        }
        const address = (0,children/* expand */.fT)(url, place.env);
        if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
            throw new Error(`${this.title} has a \`url\` that is no http or https URL.`);
        }
        const sent = Object.entries(headers).map(([header, value]) => [header, (0,children/* expand */.fT)(value, place.env)]);
        return new HttpTransport(new URL(address), { requestInit: { headers: Object.fromEntries(sent) } });
    }
    unsetIn(env) {
        return this.variables.find((variable) => env[variable] === undefined);
    }
}

;// CONCATENATED MODULE: ./build/engine/tools/mcp.js







const FOLDER = "$PASSGATE_DIR";
/** Starts the server once to list its tools, and again for each trial that calls one. */
async function loadMcpSource(config, context) {
    const source = new McpSource(config, context);
    try {
        await source.load();
        return source;
    }
    catch (error) {
        await source.close();
        throw error;
    }
}
class McpSource {
    tools = [];
    instructions;
    #server;
    #reuse;
    #context;
    /** The scratch folder of a server that belongs to no one trial. */
    #dir;
    #pool = new pool/* Pool */.b();
    #definitions = new Map();
    #namesItsFolder = false;
    constructor(config, context) {
        this.#server = new McpServer(config);
        this.#reuse = config.reuse;
        this.#context = context;
        this.#dir = (0,external_node_fs_.realpathSync)((0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)((0,external_node_os_.tmpdir)(), "passgate-mcp-")));
    }
    /** A server may need what `hooks.before` makes even to start. The hooks run for the listing only if it does. */
    async load() {
        const { env, withHooks, signal } = this.#context;
        const withVariables = () => withHooks?.(this.#dir, (variables) => this.#list(variables));
        if (withHooks && this.#server.unsetIn({ ...env, PASSGATE_DIR: this.#dir }))
            return withVariables();
        try {
            await this.#list({});
        }
        catch (error) {
            if (!withHooks || signal.aborted)
                throw error;
            await withVariables();
        }
    }
    open(trial) {
        let starting;
        return {
            call: async (tool, args) => {
                const definition = this.#definitions.get(tool);
                if (!definition)
                    throw new Error(`${this.#server.title} has no tool ${tool}.`);
                starting ??= this.#connectFor(trial);
                const connection = await starting;
                const sent = this.#namesItsFolder ? replaceIn(args, FOLDER, this.#dirFor(trial)) : args;
                return connection.call(definition, sent, trial.signal).catch((error) => {
                    trial.signal.throwIfAborted();
                    throw new errors/* TrialFailed */.Ym("tool", "crash", `${this.#server.title}, called for ${tool}, ${(0,errors/* messageOf */.bD)(error)}.`);
                });
            },
            close: async () => {
                const connection = await starting?.catch(() => undefined);
                starting = undefined;
                if (!connection)
                    return;
                const kept = connection.alive && this.#isReusedIn(trial);
                if (!kept)
                    await connection.close();
                trial.keepStderr(connection.takeStderr());
                if (kept)
                    this.#pool.giveBack(connection);
            },
        };
    }
    async close() {
        await this.#pool.close();
        await (0,promises_.rm)(this.#dir, { recursive: true, force: true });
    }
    async #list(variables) {
        const connection = await this.#connect(variables, this.#dir, this.#context.signal);
        try {
            const listed = {
                tools: await connection.listTools(this.#context),
                instructions: connection.instructions,
            };
            // Each trial has another folder, so the model gets a name for it that is the same in all, and on both sides.
            const { tools, instructions } = replaceIn(listed, this.#dir, FOLDER);
            this.#namesItsFolder = JSON.stringify([tools, instructions]).includes(FOLDER);
            this.#definitions = new Map(tools.map((tool) => [tool.name, tool]));
            this.tools = [...this.#definitions.values()].map(specOf);
            this.instructions = instructions;
        }
        catch (error) {
            this.#context.signal.throwIfAborted();
            throw this.#server.failure(error, connection);
        }
        finally {
            await connection.close();
        }
    }
    async #connectFor(trial) {
        const start = () => trial.untimed(() => this.#connect(trial.variables, this.#dirFor(trial), trial.signal));
        try {
            return await (this.#isReusedIn(trial) ? this.#pool.take(start) : start());
        }
        catch (error) {
            trial.signal.throwIfAborted();
            throw new errors/* TrialFailed */.Ym("tool", "crash", (0,errors/* messageOf */.bD)(error));
        }
    }
    #connect(variables, dir, signal) {
        const { cwd, env, seconds } = this.#context;
        return this.#server.connect({ cwd, env: { ...env, ...variables, PASSGATE_DIR: dir } }, { seconds, signal });
    }
    #dirFor(trial) {
        return this.#isReusedIn(trial) ? this.#dir : trial.scratch();
    }
    /** A server keeps the variables that it started with, so only its own `reuse` can vouch that it reads none. */
    #isReusedIn({ variables }) {
        const ofTheTrial = (name) => name === "PASSGATE_DIR" || Object.hasOwn(variables, name);
        if (this.#server.variables.some(ofTheTrial))
            return false;
        return this.#reuse ?? (this.#context.reuse && Object.keys(variables).length === 0);
    }
}
function specOf({ name, title, description, inputSchema, annotations }) {
    return {
        name,
        description: description ?? title,
        parameters: inputSchema,
        readOnly: annotations?.readOnlyHint === true || undefined,
    };
}
/** A copy of a JSON value with `from` replaced in every string. */
function replaceIn(value, from, to) {
    return JSON.parse(JSON.stringify(value), (_key, item) => typeof item === "string" ? item.replaceAll(from, () => to) : item);
}


/***/ })

};
