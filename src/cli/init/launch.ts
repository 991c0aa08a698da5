import { isRecord } from "../../core/domain/json.ts";
import type { Sources } from "./sources.ts";

export function isPython(file: string): boolean {
  return file.endsWith(".py");
}

/** `src/shop/app.py` is `shop.app`, since a `src` folder is installed rather than imported. */
export function pythonModule(file: string, sources: Sources): string {
  const installed = sources.has("pyproject.toml") && !sources.has("src/__init__.py");
  return (installed ? file.replace(/^src\//, "") : file)
    .replace(/(\/__main__)?\.py$/, "")
    .replaceAll("/", ".");
}

/** The command that runs a source file. */
export function runFile(file: string, sources: Sources): string[] {
  if (isPython(file)) {
    const inPackage = file.includes("/") && sources.has(file.replace(/[^/]+$/, "__init__.py"));
    return inPackage ? ["python3", "-m", pythonModule(file, sources)] : ["python3", file];
  }
  if (!/\.m?ts$/.test(file)) return ["node", file];
  if (dependencies(sources).includes("tsx")) return ["node", "--import", "tsx", file];
  const built = builtEntry(sources);
  return built ? ["node", built] : ["npx", "--yes", "tsx", file];
}

function builtEntry(sources: Sources): string | undefined {
  const { bin, main } = sources.manifest;
  const entry = (isRecord(bin) ? Object.values(bin)[0] : bin) ?? main;
  return sources.section("scripts").build && typeof entry === "string" && /\.[cm]?js$/.test(entry)
    ? entry
    : undefined;
}

export function dependencies(sources: Sources): string[] {
  return Object.keys({ ...sources.section("dependencies"), ...sources.section("devDependencies") });
}

const NODE_INSTALLS = [
  ["package-lock.json", "npm ci"],
  ["pnpm-lock.yaml", "npx --yes pnpm install --frozen-lockfile"],
  ["yarn.lock", "yarn install --frozen-lockfile"],
] as const;

/** The `setup` command that prepares a clean checkout for the program whose command line is `words`. */
export function setupFor(words: string, sources: Sources): string | undefined {
  if (/\b(python[\d.]*|uvicorn|gunicorn|flask|fastapi|uv)\b|\.py\b/.test(words)) {
    if (sources.has("requirements.txt")) return "pip install -r requirements.txt";
    const isPackage =
      /^\[(project|tool\.poetry)\]/m.test(sources.text("pyproject.toml")) || sources.has("setup.py");
    return isPackage ? "pip install -e ." : undefined;
  }
  if (!/\b(node|npm|npx|pnpm|yarn)\b|\.[cm]?[jt]s\b/.test(words)) return undefined;
  const installs = dependencies(sources).some((name) => name !== "passgate");
  const install = NODE_INSTALLS.find(([lockfile]) => sources.has(lockfile))?.[1] ?? "npm install";
  const builds = sources.section("scripts").build && /\b(dist|build|out|lib)\/|\bnext start\b/.test(words);
  return [installs && install, builds && "npm run build"].filter(Boolean).join(" && ") || undefined;
}
