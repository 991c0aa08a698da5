import { posix } from "node:path";
import { isRecord } from "../../core/domain/json.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import { isPython, pythonModule } from "./project.ts";
import type { Sources } from "./sources.ts";

/** A command line that runs in a project's folder. */
export function inFolder(project: string, line: string): string {
  return project === "." ? line : `cd ${shellWord(project)} && ${line}`;
}

export function typeScriptRunner(sources: Sources, preload?: string): string[] {
  return "tsx" in sources.dependencies
    ? ["node", ...(preload ? ["--import", preload] : []), "--import", "tsx"]
    : ["npx", "--yes", "tsx"];
}

interface PythonApp {
  name: string;
  isFlask: boolean;
  isFactory: boolean;
}

/** The variable that holds a file's web app, or else the function that makes it. */
export function pythonApp(code: string): PythonApp | undefined {
  const framework = /\b(FastAPI|Starlette|Flask)\(/.exec(code);
  if (!framework) return undefined;
  const [, factory] = [...code.slice(0, framework.index).matchAll(/^def (\w+)\(/gm)].at(-1) ?? [];
  const made = (maker: string) =>
    new RegExp(`^(\\w+)\\b[^=\\n]*=\\s*(?:\\w+\\.)?${maker}\\(`, "m").exec(code)?.[1];
  const variable = made(String(framework[1])) ?? (factory && made(factory));
  const name = variable ?? factory;
  return name ? { name, isFlask: framework[1] === "Flask", isFactory: !variable } : undefined;
}

/** The command that serves a Python app from the folder of its project. */
export function pythonServer(
  file: string,
  { name, isFlask, isFactory }: PythonApp,
  sources: Sources,
): string[] {
  const { module, paths } = pythonModule(file, sources);
  const [root = "."] = paths;
  const options = [...(isFactory ? ["--factory"] : []), ...(root === "." ? [] : ["--app-dir", root])];
  const server = isFlask
    ? ["flask", "--app", `${posix.join(root, module)}:${name}`, "run"]
    : ["uvicorn", `${module}:${name}`, ...options];
  return ["python3", "-m", ...server, "--port", "$PASSGATE_PORT"];
}

/** The command that runs a source file. */
export function runFile(file: string, sources: Sources): string[] {
  if (isPython(file)) {
    const inPackage = file.includes("/") && sources.has(file.replace(/[^/]+$/, "__init__.py"));
    return inPackage
      ? ["python3", "-m", pythonModule(file, sources).module.replace(/\.__main__$/, "")]
      : ["python3", file];
  }
  if (!/\.m?ts$/.test(file)) return ["node", file];
  const built = !("tsx" in sources.dependencies) && builtEntry(sources);
  return built ? ["node", built] : [...typeScriptRunner(sources), file];
}

function builtEntry(sources: Sources): string | undefined {
  const { bin, main } = sources.manifest;
  const entry = (isRecord(bin) ? Object.values(bin)[0] : bin) ?? main;
  return sources.section("scripts").build && typeof entry === "string" && /\.[cm]?js$/.test(entry)
    ? entry
    : undefined;
}

/** For each lockfile: the command that installs from it, and the one that adds a package. */
const NODE_INSTALLS = [
  ["package-lock.json", "npm ci", "npm install --no-save"],
  ["pnpm-lock.yaml", "npx --yes pnpm install --frozen-lockfile", "npx --yes pnpm add"],
  ["yarn.lock", "yarn install --frozen-lockfile", "yarn add"],
] as const;

/**
 * The `setup` command that prepares a clean checkout for the program whose command line is `words`. `packages` are
 * from npm, and are needed besides the project's own.
 */
export function setupFor(words: string, sources: Sources, packages: string[] = []): string | undefined {
  if (/\b(python[\d.]*|uvicorn|gunicorn|flask|fastapi|uv)\b|\.py\b/.test(words))
    return pythonSetup(words, sources);
  if (!/\b(node|npm|npx|pnpm|yarn)\b|\.[cm]?[jt]s\b/.test(words)) return undefined;
  const [, install = "npm install", add = NODE_INSTALLS[0][2]] =
    NODE_INSTALLS.find(([lockfile]) => sources.has(lockfile)) ?? [];
  const steps = [
    Object.keys(sources.dependencies).some((name) => name !== "passgate") && install,
    packages.length > 0 && `${add} ${packages.join(" ")}`,
    // Trials that start together would each download it into the same folder.
    words.includes("npx --yes tsx") && "npx --yes tsx --version",
    sources.section("scripts").build &&
      /\b(dist|build|out|lib)\/|\bnext start\b/.test(words) &&
      "npm run build",
  ];
  return steps.filter(Boolean).join(" && ") || undefined;
}

function pythonSetup(words: string, sources: Sources): string | undefined {
  const manifest = sources.text("pyproject.toml");
  const lists = ["requirements.txt", "pyproject.toml", "setup.py"]
    .map((name) => sources.text(name))
    .join("\n");
  const server =
    /-m uvicorn\b/.test(words) && !/uvicorn|fastapi\[/.test(lists) ? " && pip install uvicorn" : "";
  if (sources.has("uv.lock")) return `pip install uv && uv sync --frozen --inexact${server}`;
  if (sources.has("requirements.txt")) return `pip install -r requirements.txt${server}`;
  // What `uv init` makes is not a package, and pip fails to build one from its folders.
  if (/^dependencies\s*=/m.test(manifest) && !manifest.includes("[build-system]") && !sources.has("src"))
    return `pip install uv && uv pip install -r pyproject.toml${server}`;
  const isPackage = /^\[(project|tool\.poetry)\]/m.test(manifest) || sources.has("setup.py");
  return isPackage ? `pip install -e .${server}` : undefined;
}
