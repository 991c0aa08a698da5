// Finds where a repository builds or runs its agent.
import { posix } from "node:path";
import type { Entry, Framework } from "./frameworks/framework.ts";
import { isPython } from "./project.ts";
import type { Sources } from "./sources.ts";
import { needsArguments, type Statement, statementsOf, withoutCallbacks } from "./statements.ts";

export const LEADING_AGENT = /root|triage|main|orchestrat|supervis|coordinat|manager|rout(er|ing)/i;
const SIDE_AGENT = /guard|check|judge|grad(er|ing)|classif|summar|title/i;
const SIDE_FOLDER = /(^|\/)(\w*evals?|scripts|deploy\w*|notebooks|benchmarks?)\//;
const ENTRY_FILE = /(^|\/)(_*main_*|cli|run|app|chat|index|route|agent)\.\w+$/;
/** These start something other than an agent. */
const OTHER_RUNS = /\b(asyncio|anyio|trio|uvicorn|subprocess|typer|mcp|app)\.run\(/g;
/** Such a script needs options or a browser before it reaches the agent. */
const NEEDS_MORE =
  /^\s*(import|from) (argparse|click|typer|fire|streamlit|gradio|chainlit)\b|["'](commander|yargs)\b/m;

export function findEntry(framework: Framework, sources: Sources): Entry | undefined {
  const code = sources
    .code()
    .filter((file) => isPython(file) === (framework.language === "python") && !SIDE_FOLDER.test(file));
  const users = code.filter((file) => framework.imports.test(sources.text(file)));
  if (users.length === 0) return undefined;
  const declared = framework.declared?.(sources);
  if (declared) return declared;

  const statements = withImporters(users, code, sources).flatMap((file) =>
    statementsOf(file, sources.text(file)),
  );
  const running = framework.runs ? runningAmong(statements, framework.runs) : [];
  const starts = likeliestFirst(running.filter(({ kind }) => kind === "code" || kind === "value"));
  const plain = starts.find(({ file }) => !NEEDS_MORE.test(sources.text(file)));
  if (plain) return { kind: "script", file: plain.file };

  const builds = (it: Statement) => users.includes(it.file) && framework.builds.test(it.text);
  const built = builtAgent(statements, builds, running);
  // In Python a function is called only by a script, since the driver could not tell how to await or iterate it.
  const runner = likeliestFirst(running).find(
    (it) => it.kind === "function" && it.isExported && !isPython(it.file),
  );
  const [script] = starts;
  if (built) return built;
  if (runner) return callable("function", runner);
  return script && { kind: "script", file: script.file };
}

/** The entry for a name that a convention or a manifest gives. */
export function entryNamed(file: string, name: string, sources: Sources): Entry {
  const found = statementsOf(file, sources.text(file)).findLast((it) => it.name === name);
  return found?.kind === "function" ? callable("factory", found) : { kind: "value", file, name, others: [] };
}

function callable(kind: "factory" | "function", statement: Statement): Entry {
  const { file, name, text } = statement;
  return { kind, file, name, isAsync: /^async /m.test(text), needsArguments: needsArguments(statement) };
}

function likeliestFirst(statements: Statement[]): Statement[] {
  const rank = ({ file }: Statement) =>
    2 * Number(ENTRY_FILE.test(file)) + Number(/main|chat/.test(file)) - file.split("/").length / 10;
  return statements.toSorted((a, b) => rank(b) - rank(a));
}

/** The files, and those that import one of them, directly or not. */
function withImporters(files: string[], code: string[], sources: Sources): string[] {
  const names = files.map((file) => {
    const { dir, name } = posix.parse(file);
    return (/^(__init__|index)$/.test(name) && dir ? posix.basename(dir) : name).replace(/\W/g, ".");
  });
  const imports = new RegExp(`\\b(from|import|require)\\b.*\\b(${names.join("|")})\\b`);
  const more = code.filter((file) => !files.includes(file) && imports.test(sources.text(file)));
  return more.length > 0 ? withImporters([...files, ...more], code, sources) : files;
}

function calls(statement: Statement, callee: Statement): boolean {
  if (statement === callee || callee.name === "" || !(callee.file === statement.file || callee.isExported))
    return false;
  const text = withoutCallbacks(statement);
  // Making an object runs no agent. Calling one of its methods may.
  if (callee.kind === "class") {
    const methods = [...callee.text.matchAll(/^\s+(?:async )?(?:def )?([a-z]\w*)\(/gm)].map(
      ([, name]) => name,
    );
    return methods.some((name) => text.replace(OTHER_RUNS, "").includes(`.${name}(`));
  }
  return new RegExp(`\\b${callee.name}\\(|\\brun\\(${callee.name}\\b`).test(text);
}

/** The statements that run an agent, themselves or through a function or class that does. */
function runningAmong(statements: Statement[], runs: RegExp): Statement[] {
  // A tool or a guardrail may run an agent of its own.
  const candidates = statements.filter(
    ({ kind, text }) => kind !== "import" && !/^@.*(tool|guardrail)|^.*=\s*\w*[tT]ool\(/.test(text),
  );
  const running = new Set(candidates.filter((it) => runs.test(withoutCallbacks(it).replace(OTHER_RUNS, ""))));
  for (const callee of running) {
    if (callee.kind !== "function" && callee.kind !== "class") continue;
    // Many files have a `main`, and each means its own.
    const shadowed = (file: string) =>
      file !== callee.file && statements.some((it) => it.file === file && it.name === callee.name);
    for (const it of candidates) if (calls(it, callee) && !shadowed(it.file)) running.add(it);
  }
  return [...running];
}

/** The agent that leads the others, as a variable or as the function that returns it. */
function builtAgent(
  statements: Statement[],
  builds: (statement: Statement) => boolean,
  running: Statement[],
): Entry | undefined {
  const factories = statements.filter(
    (it) => it.kind === "function" && builds(it) && /\breturn\b|=>/.test(it.text) && !running.includes(it),
  );
  const isDefault = ({ file, text }: Statement) =>
    statements.some(
      (it) => it.file === file && builds(it) && text.replace(/;\s*$/, "") === `export default ${it.name}`,
    );
  const values = statements.filter(
    (it) =>
      it.kind === "value" && (builds(it) || factories.some((factory) => calls(it, factory)) || isDefault(it)),
  );
  const agents = [...values, ...factories].filter((it) => it.isExported);
  const isPart = (agent: Statement) =>
    statements.some(
      (it) =>
        it !== agent &&
        (agents.includes(it) || /^@.*(tool|guardrail)/.test(it.text)) &&
        new RegExp(`(?<![@"'])\\b${agent.name}\\b`).test(it.text),
    );
  const rank = (agent: Statement) =>
    8 * Number(!isPart(agent)) +
    4 * Number(LEADING_AGENT.test(agent.name)) -
    10 * Number(SIDE_AGENT.test(agent.name)) +
    2 * Number(/\b(tools|handoffs|sub_agents)\b/.test(agent.text)) +
    Number(agent.kind === "value");
  const [best, ...others] = agents.toSorted((a, b) => rank(b) - rank(a));
  if (!best) return undefined;
  if (best.kind === "function") return callable("factory", best);
  const names = others.filter(({ kind }) => kind === "value").map(({ name }) => name);
  return { kind: "value", file: best.file, name: best.name, others: names };
}
