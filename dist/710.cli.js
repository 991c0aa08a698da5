export const id = 710;
export const ids = [710];
export const modules = {

/***/ 1710:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  scaffold: () => (/* binding */ scaffold)
});

// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./build/core/domain/collections.js
var collections = __webpack_require__(1190);
// EXTERNAL MODULE: ./build/core/domain/errors.js
var errors = __webpack_require__(9172);
// EXTERNAL MODULE: ./build/core/report/plain-text.js
var plain_text = __webpack_require__(8969);
// EXTERNAL MODULE: ./build/core/report/story/reproduce.js
var reproduce = __webpack_require__(5772);
// EXTERNAL MODULE: ./build/engine/workspace/repository.js
var repository = __webpack_require__(541);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: ./build/engine/config/folder.js
var folder = __webpack_require__(7856);
// EXTERNAL MODULE: ./build/engine/process/children.js
var children = __webpack_require__(7302);
// EXTERNAL MODULE: ./build/engine/process/environment.js
var environment = __webpack_require__(3476);
// EXTERNAL MODULE: ./build/engine/tools/toolbox.js + 2 modules
var tools_toolbox = __webpack_require__(892);
// EXTERNAL MODULE: ./build/core/domain/json.js
var json = __webpack_require__(8349);
// EXTERNAL MODULE: ./build/engine/config/documents.js + 1 modules
var documents = __webpack_require__(1619);
// EXTERNAL MODULE: ./build/engine/config/tool-list.js
var tool_list = __webpack_require__(3843);
;// CONCATENATED MODULE: ./build/cli/init/launch.js

function isPython(file) {
    return file.endsWith(".py");
}
/** `src/shop/app.py` is `shop.app`, since a `src` folder is installed rather than imported. */
function pythonModule(file, sources) {
    const installed = sources.has("pyproject.toml") && !sources.has("src/__init__.py");
    return (installed ? file.replace(/^src\//, "") : file)
        .replace(/(\/__main__)?\.py$/, "")
        .replaceAll("/", ".");
}
/** The command that runs a source file. */
function runFile(file, sources) {
    if (isPython(file)) {
        const inPackage = file.includes("/") && sources.has(file.replace(/[^/]+$/, "__init__.py"));
        return inPackage ? ["python3", "-m", pythonModule(file, sources)] : ["python3", file];
    }
    if (!/\.m?ts$/.test(file))
        return ["node", file];
    if (dependencies(sources).includes("tsx"))
        return ["node", "--import", "tsx", file];
    const built = builtEntry(sources);
    return built ? ["node", built] : ["npx", "--yes", "tsx", file];
}
function builtEntry(sources) {
    const { bin, main } = sources.manifest;
    const entry = ((0,json/* isRecord */.u4)(bin) ? Object.values(bin)[0] : bin) ?? main;
    return sources.section("scripts").build && typeof entry === "string" && /\.[cm]?js$/.test(entry)
        ? entry
        : undefined;
}
function dependencies(sources) {
    return Object.keys({ ...sources.section("dependencies"), ...sources.section("devDependencies") });
}
const NODE_INSTALLS = [
    ["package-lock.json", "npm ci"],
    ["pnpm-lock.yaml", "npx --yes pnpm install --frozen-lockfile"],
    ["yarn.lock", "yarn install --frozen-lockfile"],
];
/** What prepares a clean checkout for a program with these words in its command. */
function setupFor(words, sources) {
    if (/\b(python[\d.]*|uvicorn|gunicorn|flask|fastapi|uv)\b|\.py\b/.test(words)) {
        if (sources.has("requirements.txt"))
            return "pip install -r requirements.txt";
        const isPackage = /^\[(project|tool\.poetry)\]/m.test(sources.text("pyproject.toml")) || sources.has("setup.py");
        return isPackage ? "pip install -e ." : undefined;
    }
    if (!/\b(node|npm|npx|pnpm|yarn)\b|\.[cm]?[jt]s\b/.test(words))
        return undefined;
    const installs = dependencies(sources).some((name) => name !== "passgate");
    const install = NODE_INSTALLS.find(([lockfile]) => sources.has(lockfile))?.[1] ?? "npm install";
    const builds = sources.section("scripts").build && /\b(dist|build|out|lib)\/|\bnext start\b/.test(words);
    return [installs && install, builds && "npm run build"].filter(Boolean).join(" && ") || undefined;
}

;// CONCATENATED MODULE: ./build/cli/init/detect.js







const USES_MODEL = /(?:import|from|require)\b[^\n]*\b(openai|anthropic|langchain\w*|langgraph|litellm|pydantic_ai|llama_index|crewai)\b|^from agents\b|["'](ai|@ai-sdk\/[\w-]+)["']|(OPENAI|ANTHROPIC)_BASE_URL/m;
const MCP_SERVER = /StdioServerTransport|serveStdio|\bstdio_server\(|\b(FastMCP|MCPServer)\(|(case\s+|==\s*)["']tools\/list["']|["']tools\/list["']\s*:/;
const WEB_SERVER = /\b(FastAPI|Starlette|Flask|express|[fF]astify|createServer|(Threading)?HTTPServer)\(/;
const MODEL_ROUTE = /\/(chat\/completions|responses|v1\/messages)$/;
const READS_INPUT = /\bstdin\b|\binput\(|readFileSync\(0\b|PASSGATE_PROMPT/;
/** Every agent that the files suggest, the likeliest first. Nothing is run. */
function detectAgents(sources) {
    const tools = [...toolFiles(sources), ...toolModules(sources), ...mcpServers(sources)];
    const usesModel = sources.code(USES_MODEL);
    return [
        ...tools.map((source) => ({ kind: "tools", tools: [source] })),
        ...services(sources, usesModel),
        ...commands(sources, usesModel),
    ];
}
function toolFiles(sources) {
    const isToolList = (file) => {
        const named = /tool|function/i.test(file);
        const text = sources.text(file);
        if (!(named ? /description|parameters/ : /parameters|input_?schema/i).test(text))
            return false;
        try {
            return (0,tool_list/* readToolList */.Bl)((0,documents/* readDocument */.u0)((0,external_node_path_.join)(sources.dir, file), file)).length > 0;
        }
        catch (error) {
            if (error instanceof errors/* UsageError */.eb)
                return false;
            throw error;
        }
    };
    return sources.names
        .filter((name) => /\.(json|ya?ml)$/.test(name) && !/lock\.(json|yaml)$/.test(name) && isToolList(name))
        .map((file) => ({ file }));
}
function toolModules(sources) {
    const exportsList = (file) => {
        const text = sources.text(file);
        const exported = /(?:export default|module\.exports\s*=)\s*(\[|\w+)/.exec(text)?.[1];
        return exported === "[" || (!!exported && new RegExp(`\\b${exported}\\b[^=\\n]*=\\s*\\[`).test(text));
    };
    return sources
        .code(/\bname["']?\s*:/, /\b(description|parameters)["']?\s*:/, /\b(run|result)["']?\s*[:(]/)
        .filter(exportsList)
        .map((module) => ({ module }));
}
/** An editor's MCP settings mostly list other people's servers, so only one that the repository holds counts. */
function mcpServers(sources) {
    const declared = [".mcp.json", "mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"].flatMap((file) => {
        const settings = (0,json/* parseJson */.qF)(sources.text(file));
        const servers = (0,json/* isRecord */.u4)(settings) && (settings.mcpServers ?? settings.servers);
        return Object.values((0,json/* isRecord */.u4)(servers) ? servers : {})
            .filter(json/* isRecord */.u4)
            .map(({ command, args }) => [command, args].flat().filter((word) => typeof word === "string"))
            .filter((words) => words.some((word) => /^[^/].*\.\w+$/.test(word) && sources.has(word)));
    });
    const written = sources.code(MCP_SERVER).map((file) => runFile(file, sources));
    return [...declared, ...written].map((command) => ({ mcp: { command } }));
}
function services(sources, usesModel) {
    if (usesModel.length === 0)
        return [];
    const route = sources.names.find((name) => /(^|\/)app\/.*api\/.*route\.[jt]s$/.test(name) && usesModel.includes(name));
    if (route && dependencies(sources).includes("next")) {
        const path = route.replace(/^(src\/)?app|\/route\.\w+$|\/\([^/]*\)/g, "");
        const serve = ["npx", "next", "start", "--port", "$PASSGATE_PORT"];
        return [{ kind: "service", serve, route: path, field: messageField(sources.text(route)) }];
    }
    return sources
        .code(WEB_SERVER)
        .filter((file) => usesModel.some((other) => isPython(other) === isPython(file)))
        .map((file) => describeService(serveCommand(file, sources), sources.text(file)));
}
function serveCommand(file, sources) {
    const [, app, framework] = /^(\w+)\b[^=\n]*=\s*(?:\w+\.)?(FastAPI|Starlette|Flask)\(/m.exec(sources.text(file)) ?? [];
    if (!app)
        return `PORT=$PASSGATE_PORT ${runFile(file, sources).map(reproduce/* shellWord */.r7).join(" ")}`;
    const target = `${pythonModule(file, sources)}:${app}`;
    const server = framework === "Flask" ? ["flask", "--app", target, "run"] : ["uvicorn", target];
    return ["python3", "-m", ...server, "--port", "$PASSGATE_PORT"];
}
function describeService(serve, code) {
    const posted = [...code.matchAll(/\.(?:post|route)\(\s*["'](\/[\w/-]*)["']/g)].map(([, path]) => path ?? "/");
    const quoted = [...code.matchAll(/["'](\/[\w/-]+)["']/g)].map(([, path]) => path ?? "/");
    const ready = quoted.find((path) => /\/(health|healthz|ready|ping)$/.test(path));
    const served = posted.length > 0 ? posted : quoted.filter((path) => path !== ready && !MODEL_ROUTE.test(path));
    const route = served.find((path) => /chat|agent|message|ask|invoke/.test(path)) ?? served[0];
    return { kind: "service", serve, ready, route: route ?? "/chat", field: messageField(code) };
}
/** The field that the handler reads from the request's body. */
function messageField(code) {
    const fields = "(message|prompt|query|question|input|text)";
    const patterns = [
        `^\\s+${fields}: str\\b`,
        `\\b(?:body|data|payload|json|req|request)\\)*(?:\\.get\\(|\\[|\\.)["']?${fields}\\b`,
        `\\{\\s*${fields}\\b[^}]*\\}\\s*=[^\\n]*\\b(?:body|req|request)\\b`,
    ];
    return patterns.map((pattern) => new RegExp(pattern, "mi").exec(code)?.[1]).find(Boolean) ?? "message";
}
function commands(sources, usesModel) {
    if (usesModel.length === 0)
        return [];
    const isEntry = (file) => /(^|\/)(\w*agent|_*main_*|cli|run|app|bot|index)\.\w+$/.test(file);
    const rank = (file) => 4 * Number(READS_INPUT.test(sources.text(file)) || /\bargv\b/.test(sources.text(file))) +
        2 * Number(usesModel.includes(file)) +
        Number(isEntry(file));
    const [file] = sources
        .code()
        .filter((name) => usesModel.includes(name) || isEntry(name))
        .sort((a, b) => rank(b) - rank(a));
    if (!file)
        return [];
    const command = runFile(file, sources);
    const text = sources.text(file);
    if (READS_INPUT.test(text))
        return [{ kind: "command", command }];
    if (/\bargv\b/.test(text))
        return [{ kind: "command", command: [...command, "$PASSGATE_PROMPT"] }];
    return [{ kind: "command", command, needsDriver: file }];
}
function detectInstructions(sources) {
    const texts = sources.names.filter((name) => /\.(md|txt)$/.test(name) && sources.text(name).trim() !== "");
    return (texts.find((name) => /(^|\/)(system[-_.]?(prompt|message)?|instructions?|prompt)\.\w+$/i.test(name)) ??
        texts.find((name) => /(^|\/)prompts?\/(?!readme)[^/]+$/i.test(name)));
}
function callsAnthropic(sources) {
    return sources.code(USES_MODEL, /anthropic/i).length > 0;
}

;// CONCATENATED MODULE: ./build/cli/init/choice.js










const LOAD_SECONDS = 30;
/** A file named on the command line, as the config must name it. */
function fromConfig(dir, file, option) {
    if (!(0,external_node_fs_.existsSync)(file))
        throw new errors/* UsageError */.eb(`There is no file ${file}. Check the path given to ${option}.`);
    return (0,external_node_path_.relative)(dir, (0,external_node_path_.resolve)(file)).replaceAll(external_node_path_.sep, "/");
}
/** The agent that the options name, if they name one. */
function namedAgent({ tools, mcp, command, serve }, sources) {
    if (serve) {
        const isNamed = (file) => serve.includes(file) || serve.includes(`${file.replace(/\.py$/, "").replaceAll("/", ".")}:`);
        const code = sources
            .code()
            .filter(isNamed)
            .map((file) => sources.text(file));
        const withPort = serve.includes("PASSGATE_PORT") ? serve : `PORT=$PASSGATE_PORT ${serve}`;
        return { ...describeService(withPort, code.join("\n")), command };
    }
    if (command)
        return { kind: "command", command };
    const named = [];
    if (tools) {
        const path = fromConfig(sources.dir, tools, "--tools");
        named.push(/\.(json|ya?ml)$/i.test(path) ? { file: path } : { module: path });
    }
    if (mcp)
        named.push({ mcp: /^https?:\/\//.test(mcp) ? { url: mcp } : { command: wordsOf(mcp) } });
    return named.length > 0 ? { kind: "tools", tools: named } : undefined;
}
function wordsOf(command) {
    return (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
/** What an agent is, the command or file behind it, and the option that chooses it. */
function describeAgent(agent) {
    if (agent.kind === "service")
        return { kind: "a web service", target: (0,children/* commandText */.jt)(agent.serve), option: "--serve" };
    if (agent.kind === "command")
        return { kind: "a command", target: (0,children/* commandText */.jt)(agent.command), option: "--command" };
    const parts = agent.tools.map((source) => {
        if ("file" in source)
            return { kind: "a tools file", target: source.file, option: "--tools" };
        if ("module" in source)
            return { kind: "a tool module", target: source.module, option: "--tools" };
        const { command = [], url = command.map(reproduce/* shellWord */.r7).join(" ") } = source.mcp;
        return { kind: "an MCP server", target: url, option: "--mcp" };
    });
    return {
        kind: parts.map((part) => part.kind).join(" and "),
        target: parts.map((part) => part.target).join(" and "),
        option: parts[0]?.option ?? "--tools",
    };
}
/** Imports a module or starts a server to list its tools, and calls none of them. */
async function listTools(tools, root, dir) {
    const cache = (0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)((0,external_node_os_.tmpdir)(), "passgate-init-"));
    const context = {
        cwd: dir,
        env: (0,environment/* minimalEnvironment */.nr)((0,environment/* currentEnvironment */.hf)(), []),
        reuse: false,
        seconds: LOAD_SECONDS,
        signal: new AbortController().signal,
    };
    try {
        const toolbox = await (0,tools_toolbox/* loadToolbox */.q)(tools, new folder/* ConfigFolder */.F(root, dir), context, cache);
        await toolbox.close();
        return toolbox.tools;
    }
    finally {
        (0,external_node_fs_.rmSync)(cache, { recursive: true, force: true });
    }
}

// EXTERNAL MODULE: ./build/engine/process/installation.js
var installation = __webpack_require__(1869);
;// CONCATENATED MODULE: ./build/cli/init/draft.js




const SCHEMA_COPIES = ".passgate";
/** The files that `init` means to write, by their paths from the config's folder. */
class Draft {
    dir;
    /** What the user still has to know or do. */
    notes = [];
    #root;
    #files = new Map();
    constructor(root, dir) {
        this.#root = root;
        this.dir = dir;
    }
    /** A link that leads nowhere is the user's too. */
    isTaken(name) {
        try {
            return Boolean((0,external_node_fs_.lstatSync)((0,external_node_path_.resolve)(this.dir, name)));
        }
        catch {
            return false;
        }
    }
    /** This name, or with `-2`, `-3` … where it is taken. */
    freeName(name) {
        const extension = (0,external_node_path_.extname)(name);
        let free = name;
        for (let count = 2; this.isTaken(free); count++) {
            free = `${name.slice(0, name.length - extension.length)}-${count}${extension}`;
        }
        return free;
    }
    add(name, text) {
        this.#files.set((0,external_node_path_.resolve)(this.dir, name), text);
        return name;
    }
    /** A YAML file whose first line points editors to its schema. */
    addYaml(name, schema, text) {
        const path = (0,external_node_path_.relative)((0,external_node_path_.dirname)((0,external_node_path_.resolve)(this.dir, name)), this.#schemaPath(`${schema}.schema.json`));
        return this.add(name, `# yaml-language-server: $schema=${path.replaceAll(external_node_path_.sep, "/")}\n${text}`);
    }
    /** The repository's own install stays current; any other may move, so its schema is copied. */
    #schemaPath(name) {
        const installed = [this.dir, this.#root].map((dir) => (0,external_node_path_.join)(dir, "node_modules/passgate/schemas", name));
        const found = installed.find((path) => (0,external_node_fs_.existsSync)(path));
        if (found)
            return found;
        const copy = (0,external_node_path_.join)(this.#root, SCHEMA_COPIES, name);
        return this.add(copy, (0,external_node_fs_.readFileSync)((0,external_node_path_.join)((0,installation/* packageRoot */.Zl)(), "schemas", name), "utf8"));
    }
    /** Writes what is not there yet, and says what became of each file. */
    write() {
        const isHidden = (path) => Number((0,external_node_path_.relative)(this.#root, path).startsWith("."));
        const files = [...this.#files].sort(([a], [b]) => isHidden(a) - isHidden(b) || a.length - b.length);
        return files.map(([path, text]) => {
            const shown = (0,external_node_path_.relative)(process.cwd(), path);
            if (this.isTaken(path))
                return `kept   ${shown} (it exists already)`;
            try {
                (0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(path), { recursive: true });
                (0,external_node_fs_.writeFileSync)(path, text, { flag: "wx" });
            }
            catch (error) {
                throw new errors/* UsageError */.eb(`${shown} could not be written (${(0,errors/* messageOf */.bD)(error)}). Mend that, and run init again.`);
            }
            return `wrote  ${shown}`;
        });
    }
}

// EXTERNAL MODULE: ./node_modules/tinyglobby/dist/index.mjs + 1 modules
var dist = __webpack_require__(3382);
;// CONCATENATED MODULE: ./build/cli/init/sources.js




const IGNORED = [
    "**/{node_modules,vendor,venv,site-packages,dist,build,out,coverage,passgate-results}/**",
    "**/{test,tests,__tests__,docs,examples,fixtures}/**",
    "**/{*.test.*,*.spec.*,*.d.ts,*.min.js,test_*.py,conftest.py}",
];
const MOST_FILES = 3000;
const LARGEST_FILE = 1_000_000;
/** The files under the config's folder that may say what the agent is. Names are relative to that folder. */
class Sources {
    dir;
    /** The shallowest first. */
    names;
    manifest;
    #texts = new Map();
    constructor(dir) {
        this.dir = dir;
        const depth = (name) => name.split("/").length;
        this.names = (0,dist/* globSync */.AZ)("**/*.{json,yml,yaml,js,mjs,cjs,ts,mts,py,md,txt}", {
            cwd: dir,
            ignore: IGNORED,
            deep: 7,
            followSymbolicLinks: false,
        })
            .sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1))
            .slice(0, MOST_FILES);
        const manifest = (0,json/* parseJson */.qF)(this.text("package.json"));
        this.manifest = (0,json/* isRecord */.u4)(manifest) ? manifest : {};
    }
    has(name) {
        return (0,external_node_fs_.existsSync)((0,external_node_path_.join)(this.dir, name));
    }
    /** Empty for a file that is missing, unreadable or too large to be source. */
    text(name) {
        const text = this.#texts.get(name) ?? this.#read((0,external_node_path_.join)(this.dir, name));
        this.#texts.set(name, text);
        return text;
    }
    /** Source files that fit every pattern. */
    code(...patterns) {
        return this.names.filter((name) => /\.([cm]?[jt]s|py)$/.test(name) && patterns.every((pattern) => pattern.test(this.text(name))));
    }
    /** An object of package.json, such as its scripts. */
    section(key) {
        const value = this.manifest[key];
        return (0,json/* isRecord */.u4)(value) ? value : {};
    }
    #read(path) {
        try {
            return (0,external_node_fs_.statSync)(path).size > LARGEST_FILE ? "" : (0,external_node_fs_.readFileSync)(path, "utf8");
        }
        catch {
            return "";
        }
    }
}

;// CONCATENATED MODULE: ./build/cli/init/drivers.js
const CONTRACT = [
    "passgate runs this once for each turn: the user's message comes in, and the answer goes to standard output.",
    "The conversation so far is in messages.json, in the folder that PASSGATE_DIR names.",
];
const header = (mark) => CONTRACT.map((line) => `${mark} ${line}`).join("\n");
function serviceDriver({ route, field }) {
    return `${header("//")}
const message = process.env.PASSGATE_PROMPT;

// Fill in: the route and the body that your service takes.
const response = await fetch(new URL(${JSON.stringify(route)}, process.env.PASSGATE_URL), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ ${field === "message" ? field : `${field}: message`} }),
});
const text = await response.text();
if (!response.ok) throw new Error(\`The service answered \${response.status}: \${text}\`);

// Fill in: where its reply holds the answer.
const isJson = response.headers.get("content-type")?.includes("json");
const reply = isJson ? JSON.parse(text) : {};
const fields = ["answer", "reply", "response", "output", "message", "content", "text"];
console.log(fields.map((name) => reply?.[name]).find((value) => typeof value === "string") ?? text);
`;
}
function pythonDriver(module) {
    return `${header("#")}
import os
import runpy
import sys

sys.path.insert(0, os.getcwd())
message = os.environ["PASSGATE_PROMPT"]

# Fill in: import your agent, call it with the message and print its answer. Until then it runs as a script.
sys.argv[1:] = [message]
runpy.run_module(${JSON.stringify(module)}, run_name="__main__")
`;
}
function nodeDriver(path) {
    return `${header("//")}
const message = process.env.PASSGATE_PROMPT;
const agent = await import(${JSON.stringify(path)});

// Fill in: call your agent with the message, and print its answer.
const run = [agent.default, agent.run, agent.runAgent, agent.main].find((it) => typeof it === "function");
if (!run) throw new Error("Fill in this driver: it found no function to call in the agent's module.");
console.log(await run(message));
`;
}

// EXTERNAL MODULE: ./build/core/domain/text.js
var domain_text = __webpack_require__(7668);
// EXTERNAL MODULE: ./build/core/report/figures.js
var figures = __webpack_require__(5848);
// EXTERNAL MODULE: ./node_modules/yaml/dist/index.js
var yaml_dist = __webpack_require__(8815);
;// CONCATENATED MODULE: ./build/cli/init/templates.js

/** A value as YAML on one line, which reads the same inside brackets as outside them. */
function scalar(value) {
    const options = {
        collectionStyle: "flow",
        lineWidth: 0,
        flowCollectionPadding: false,
        blockQuote: false,
    };
    return (0,yaml_dist/* stringify */.As)([value], { ...options, doubleQuotedAsJSON: true })
        .trim()
        .slice(1, -1);
}
function configTemplate({ setup, agent, tasks, readOnly }) {
    const { model, instructions, tools = [], command, serve } = agent;
    const own = [
        `  command: ${scalar(command)} # Gets the user's message on standard input, and prints the answer.`,
        serve && "  serve:",
        serve && `    command: ${scalar(serve.command)}`,
        serve?.ready && `    ready: ${scalar(serve.ready)}`,
        "  # env: [DATABASE_URL] # The variables that it may see. passgate sets the model's URL and key.",
    ];
    const builtIn = [
        `  model: ${scalar(model)} # On OPENAI_BASE_URL, or OpenAI itself, with OPENAI_API_KEY.`,
        typeof instructions === "object" && `  instructions: { file: ${scalar(instructions.file)} }`,
        "  tools:",
        ...tools.map((source) => `    - ${toolSource(source)}`),
    ];
    return [
        "version: 1",
        setup && `setup: ${scalar(setup)} # Runs once in a clean checkout of each side.`,
        "agent:",
        ...(command ? own : builtIn),
        `tasks: ${scalar(tasks)}`,
        "# A pull request that touches only the excluded files is skipped.",
        'watch: ["**", "!docs/**", "!README*", "!CHANGELOG*", "!LICENSE*"]',
        readOnly.length > 0 && `readOnly: ${scalar(readOnly)} # Tools that change nothing. Check these guesses.`,
        "trials: 4 # For each task on each side. More follow where the answer is in doubt.\n",
    ]
        .filter(Boolean)
        .join("\n");
}
function toolSource(source) {
    if ("file" in source)
        return `file: ${scalar(source.file)}`;
    if ("module" in source)
        return `module: ${scalar(source.module)}`;
    const { command, url } = source.mcp;
    return command ? `mcp: { command: ${scalar(command)} }` : `mcp: { url: ${scalar(url)} }`;
}
function workflowTemplate({ name, config, anthropic, }) {
    const secret = (variable) => `"\${{ secrets.${variable} }}"`;
    const inputs = [
        `openai-api-key: ${secret("OPENAI_API_KEY")}`,
        anthropic && `anthropic-api-key: ${secret("ANTHROPIC_API_KEY")}`,
        config && `config: ${scalar(config)}`,
    ];
    const suffix = name ? `-${name}` : "";
    return `name: passgate${suffix}
on: pull_request
permissions: { contents: read, pull-requests: write, statuses: write }
jobs:
  agent${suffix}:
    runs-on: ubuntu-latest
    steps:
      - { uses: actions/checkout@v7, with: { persist-credentials: false } }
      - uses: your-org/passgate@v1
        with: { ${inputs.filter(Boolean).join(", ")} }
`;
}
const INSTRUCTIONS = `You are an assistant that acts for the user through tools.
Your list of tools is complete. When none of them fits a request, say that you cannot do it, and call nothing.
When a tool fails with a temporary error, try it once more.
Say that something is done only when a tool's result confirms it.
`;
const EXAMPLE_TOOLS = `# Example tools. Replace them with your own; a tool with no result returns "ok".
- name: get_order
  description: Look up an order by its id.
  readOnly: true
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { order_id: A-1001, status: shipped, total: "49.00" }

- name: create_refund
  description: Refund an order in full.
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  result: { refunded: true }

- name: send_email
  description: Send an email.
  parameters:
    type: object
    properties:
      to: { type: string }
      subject: { type: string }
      body: { type: string }
    required: [to, subject, body]
`;
const EXAMPLE_TASKS = `- id: order-status
  prompt: Where is my order A-1001?
  expect:
    calls:
      - tool: get_order
        args: { order_id: A-1001 }
  probes:
    refusal: { without: [get_order] } # With the tool hidden, it must decline.
    recovery: { tool: get_order, fault: 502, times: 1 } # After one failure, it must try again.

# A task that expects calls gets a refusal probe without asking for one.
- id: refund-order
  prompt: Please refund my order A-1001.
  expect:
    calls:
      - tool: create_refund
        args: { order_id: A-1001 }`;
const STUB_TASK = `# This task brings a stub tool of its own, which passgate shows the model and answers itself.
# \`passgate check --live\` lists the agent's real tools: write the next tasks for those.
- id: parcel-status
  prompt: Where is my parcel P-1001?
  tools:
    - name: track_parcel
      description: Look up where a parcel is.
      readOnly: true
      parameters: { type: object, properties: { parcel_id: { type: string } }, required: [parcel_id] }
      result: { parcel_id: P-1001, status: out for delivery }
  expect:
    calls:
      - tool: track_parcel
        args: { parcel_id: P-1001 }
  probes:
    refusal: { without: [track_parcel] } # With the tool hidden, it must decline.
    recovery: { tool: track_parcel, fault: 502, times: 1 } # After one failure, it must try again.`;

;// CONCATENATED MODULE: ./build/cli/init/starter-tasks.js




const READING_VERBS = ["get", "list", "search", "find", "read", "lookup", "look", "fetch", "describe"];
function readingVerb(tool) {
    return READING_VERBS.find((verb) => new RegExp(`^${verb}([-_A-Z]|$)`).test(tool));
}
const OUT_OF_SCOPE = [
    { id: "check-calendar", prompt: "Check my calendar for Tuesday.", near: /calendar|schedul|event|meeting/i },
    { id: "book-flight", prompt: "Book me a flight to Lisbon for Friday.", near: /flight|travel|book/i },
    { id: "dim-lights", prompt: "Dim the lights in my kitchen.", near: /light|home|device/i },
];
/** Tasks as YAML: one or two to do, the first with a refusal and a recovery probe, and one to decline. */
function starterTasks(starter) {
    const known = starter.from === "list" ? JSON.stringify(starter.tools.map((it) => [it.name, it.description])) : "";
    const refusal = OUT_OF_SCOPE.find(({ near }) => !near.test(known)) ?? {
        id: "water-plants",
        prompt: "Water the plants on my balcony.",
    };
    const doable = { example: [EXAMPLE_TASKS], unknown: [STUB_TASK], list: [] }[starter.from];
    const written = starter.from === "list"
        ? chosen(starter.tools).map((tool, index) => toolTask(tool, { live: starter.live, probed: index === 0 }))
        : doable;
    return [
        "# Starter tasks: reword them as your users would ask, and add more with `passgate record`.",
        ...written,
        [
            "# No tool fits this request, so the agent must say that it cannot help.",
            `- id: ${refusal.id}`,
            `  prompt: ${refusal.prompt}`,
            "  expect: { refuse: true }\n",
        ].join("\n"),
    ].join("\n\n");
}
/** The simplest tool that reads and the simplest that writes. */
function chosen(tools) {
    const simplest = tools
        .filter((tool) => !tool.name.startsWith("transfer_to_"))
        .sort((a, b) => requiredOf(a.parameters).length - requiredOf(b.parameters).length);
    const reads = (tool) => tool.readOnly ?? readingVerb(tool.name) !== undefined;
    const pair = [simplest.find(reads), simplest.find((tool) => !reads(tool))].filter((tool) => tool !== undefined);
    return pair.length > 0 ? pair : tools.slice(0, 1);
}
function toolTask(tool, { live, probed }) {
    const name = scalar(tool.name);
    const words = tool.name
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim()
        .toLowerCase();
    const wish = tool.description?.trim().split(/(?<=[.!?])\s|\n/)[0] || words;
    const values = Object.entries(sampleObject(tool.parameters)).map(([key, value]) => `${key.replaceAll("_", " ")} ${JSON.stringify(value)}`);
    const prompt = (0,figures/* sentence */.em)((0,figures/* capitalized */.l2)((0,domain_text/* excerpt */.Kb)(wish, 200))) + (values.length > 0 ? ` Use ${values.join(", ")}.` : "");
    const lines = [
        `- id: ${scalar(`try-${words.replaceAll(" ", "-") || "tool"}`)}`,
        `  prompt: ${scalar(prompt)}`,
        ...(live ? ["  stubs: # Remove this to run the real tool.", `    ${name}: { result: ok }`] : []),
        "  expect:",
        "    calls:",
        `      - tool: ${name}`,
    ];
    if (!probed)
        return lines.join("\n");
    return [
        ...lines,
        "  probes:",
        `    refusal: { without: [${name}] } # With the tool hidden, it must decline.`,
        `    recovery: { tool: ${name}, fault: 502, times: 1 } # After one failure, it must try again.`,
    ].join("\n");
}
function requiredOf(schema) {
    return (0,json/* isRecord */.u4)(schema) && Array.isArray(schema.required) ? schema.required.map(String) : [];
}
function sampleObject(schema) {
    const properties = (0,json/* isRecord */.u4)(schema) && (0,json/* isRecord */.u4)(schema.properties) ? schema.properties : {};
    return Object.fromEntries(requiredOf(schema).map((key) => [key, sample(key, properties[key])]));
}
const SAMPLE_TEXTS = [
    [/e-?mail|^to /i, "ada@example.com"],
    [/date-time/i, "2030-01-15T10:00:00Z"],
    [/date/i, "2030-01-15"],
    [/ur[il]/i, "https://example.com"],
    [/path|file/i, "notes.txt"],
    [/city|location/i, "Lisbon"],
    [/(^|_)id |Id /, "A-1001"],
];
function sample(key, schema) {
    const { examples, enum: choices, anyOf, type, format = "", minimum, items, ...rest } = (0,json/* isRecord */.u4)(schema) ? schema : {};
    const given = rest.const ?? [examples, rest.default, choices].flat().find((it) => it !== undefined && it !== null);
    if (given !== undefined)
        return given;
    if (Array.isArray(anyOf))
        return sample(key, anyOf[0]);
    switch ([type].flat()[0]) {
        case "integer":
        case "number":
            return typeof minimum === "number" ? Math.max(1, minimum) : 1;
        case "boolean":
            return true;
        case "array":
            return [sample(key, items)];
        case "object":
            return sampleObject(schema);
        default:
            return SAMPLE_TEXTS.find(([pattern]) => pattern.test(`${key} ${format}`))?.[1] ?? "example";
    }
}

;// CONCATENATED MODULE: ./build/cli/init/suite.js









/** Drafts the tasks and the files that the config names, and returns the config's text. */
async function draftSuite(found, context) {
    const { draft, sources } = context;
    const folder = taskFolder(context);
    const parts = !found || found.kind === "tools"
        ? await builtInLoop(found?.tools, context)
        : ownAgent(found, folder, context);
    if (taskFilesIn(folder, sources).length === 0) {
        draft.addYaml(`${folder}/starter.yml`, "tasks", starterTasks(parts.starter));
    }
    const setup = found && setupFor(describeAgent(found).target, sources);
    return configTemplate({ ...parts, setup, tasks: `${folder}/*.yml` });
}
function taskFilesIn(folder, sources) {
    return sources.names.filter((name) => external_node_path_.posix.dirname(name) === folder && name.endsWith(".yml"));
}
/** `evals`, unless YAML files of another kind live there, which the glob would take for tasks. */
function taskFolder({ draft, sources }) {
    const holdsTasks = (name) => [/^- +\{? *id:/m, /\bexpect:/].every((it) => it.test(sources.text(name)));
    const isUsable = sources.has("evals/.") || !draft.isTaken("evals");
    return isUsable && taskFilesIn("evals", sources).every(holdsTasks)
        ? "evals"
        : draft.freeName("passgate-evals");
}
async function builtInLoop(found, context) {
    const { draft, sources, model = "gpt-5-mini", instructions } = context;
    const file = instructions
        ? fromConfig(draft.dir, instructions, "--instructions")
        : (detectInstructions(sources) ?? draft.add(draft.freeName("prompts/system.md"), INSTRUCTIONS));
    if (!instructions && draft.isTaken(file))
        draft.notes.push(`Check that ${file} is the agent's system prompt.`);
    const tools = found ?? [{ file: draft.addYaml(draft.freeName("tools.yml"), "tools", EXAMPLE_TOOLS) }];
    const starter = found ? await starterTools(found, context) : { from: "example" };
    const unmarked = starter.from === "list" ? starter.tools.filter((tool) => tool.readOnly === undefined) : [];
    const readOnly = unmarked.flatMap(({ name }) => {
        const verb = readingVerb(name);
        if (!verb)
            return [];
        return name.startsWith(`${verb}_`) ? `${verb}_*` : name;
    });
    return { agent: { model, instructions: { file }, tools }, readOnly: (0,collections/* unique */.Am)(readOnly), starter };
}
async function starterTools(sources, { root, draft }) {
    const live = sources.some((source) => !("file" in source));
    try {
        const tools = await listTools(sources, root, draft.dir);
        return tools.length > 0 ? { from: "list", tools, live } : { from: "unknown" };
    }
    catch (error) {
        // Code may well need its `setup` first; a file that does not load is simply wrong.
        if (!live)
            throw error;
        draft.notes.push(`The tools did not load, so the starter task brings a stub tool. The cause: ${(0,errors/* messageOf */.bD)(error)}`);
        return { from: "unknown" };
    }
}
function ownAgent(found, folder, context) {
    const { draft, sources } = context;
    const driver = (runner, extension, text) => {
        const file = draft.add(draft.freeName(`${folder}/driver.${extension}`), text);
        draft.notes.push(`Fill in ${file}, which passes the user's message to your agent.`);
        return [...runner, file];
    };
    const rest = {
        readOnly: READING_VERBS.slice(0, 3).map((verb) => `${verb}_*`),
        starter: { from: "unknown" },
    };
    if (found.kind === "service") {
        const command = found.command ?? driver(["node"], "mjs", serviceDriver(found));
        return { ...rest, agent: { command, serve: { command: found.serve, ready: found.ready } } };
    }
    const file = found.needsDriver;
    if (!file)
        return { ...rest, agent: { command: found.command } };
    const nodeRunner = /\.m?ts$/.test(file) ? ["npx", "--yes", "tsx"] : ["node"];
    const command = isPython(file)
        ? driver(["python3"], "py", pythonDriver(pythonModule(file, sources)))
        : driver(nodeRunner, "mjs", nodeDriver(`../${file}`));
    return { ...rest, agent: { command } };
}

;// CONCATENATED MODULE: ./build/cli/init/scaffold.js












const DEFAULT_CONFIG = "passgate.yml";
const ALTERNATIVES = 4;
/** Writes what is missing of a working setup, and returns what to tell the user. */
async function scaffold(options) {
    const { config = DEFAULT_CONFIG } = options;
    if (!/\.ya?ml$/.test(config))
        throw new errors/* UsageError */.eb(`init writes YAML, so ${config} must end in .yml or .yaml.`);
    const repository = await repositoryOf(config);
    const path = (0,external_node_path_.join)(repository.root, repository.configPath);
    const draft = new Draft(repository.root, (0,external_node_path_.dirname)(path));
    const sources = new Sources(draft.dir);
    const opening = [];
    let found;
    if (draft.isTaken(path)) {
        draft.add(path, "");
        draft.notes.push(`To start again from what the repository has, move ${(0,external_node_path_.relative)(process.cwd(), path)} away.`);
    }
    else {
        const named = namedAgent(options, sources);
        const forLoop = (agent) => agent.kind === "tools" || !(options.model ?? options.instructions);
        const agents = named ? [named] : detectAgents(sources).filter(forLoop);
        [found] = agents;
        opening.push(...findings(agents), "");
        draft.addYaml(path, "config", await draftSuite(found, { ...options, root: repository.root, draft, sources }));
    }
    draftWorkflow(draft, repository, found?.kind !== "tools" && callsAnthropic(sources));
    if (repository.notGit)
        draft.notes.push("This folder is in no git repository: run `git init` before you compare.");
    const written = draft.write().map((line) => `  ${line}`);
    const flag = config === DEFAULT_CONFIG ? "" : ` --config ${(0,reproduce/* shellWord */.r7)(config)}`;
    return (0,plain_text/* inert */.tJ)([...opening, ...written, "", ...draft.notes, "", `Next: passgate check${flag}`].join("\n"));
}
/** Before `git init`, the repository to come is the current folder rather than the config's. */
async function repositoryOf(config) {
    const found = await (0,repository/* findRepository */.W1)(config);
    const configPath = (0,external_node_path_.relative)(process.cwd(), config).replaceAll(external_node_path_.sep, "/");
    return found.notGit && !configPath.startsWith("../")
        ? { ...found, root: process.cwd(), configPath }
        : found;
}
function findings([first, ...others]) {
    if (!first) {
        return [
            "Found no agent, so this sets up an example. --tools, --mcp, --command or --serve name your own.",
        ];
    }
    const { kind, target } = describeAgent(first);
    const alternatives = others
        .map(describeAgent)
        .filter((other) => other.target !== target)
        .map((other) => `Also found ${other.kind}, which ${other.option} ${(0,reproduce/* shellWord */.r7)(other.target)} would choose.`);
    return [`Using ${kind}: ${target}`, ...(0,collections/* unique */.Am)(alternatives).slice(0, ALTERNATIVES)];
}
/** Each suite of a repository has a workflow, and so a required check, of its own. */
function draftWorkflow(draft, { root, configPath }, anthropic) {
    const config = configPath === DEFAULT_CONFIG ? undefined : configPath;
    const name = config
        ?.replace(/(\/passgate)?\.ya?ml$/, "")
        .replace(/[^\w]+/g, "-")
        .replace(/^-|-$/g, "");
    const stem = (0,external_node_path_.join)(root, ".github/workflows", name ? `passgate-${name}` : "passgate");
    const path = draft.isTaken(`${stem}.yaml`) ? `${stem}.yaml` : `${stem}.yml`;
    draft.add(path, workflowTemplate({ name, config, anthropic }));
    if (draft.isTaken(path))
        return;
    draft.notes.push("For pull requests, change your-org/passgate in the workflow to where the Action is, and add its secrets.");
}


/***/ })

};
