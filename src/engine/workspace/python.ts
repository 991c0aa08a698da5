import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import type { Command } from "../../core/domain/task-file.ts";
import { commandText, type Place, runCommand } from "../process/children.ts";
import { IMPORT_HOOK } from "./python-imports.ts";
import { failure } from "./setup.ts";

const PYTHON_WORDS = /\b(pip3?|python[\d.]*|poetry|pdm|uv)\b/;
const PYTHON_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"];
const PYTHON = process.platform === "win32" ? "python" : "python3";

const PRINT_PACKAGE_FOLDERS =
  "import site; print(*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []), sep='\\n')";
const PRINT_OWN_FOLDER = "import sysconfig; print(sysconfig.get_path('purelib'))";

export function usesPython(commands: Command[], folders: string[]): boolean {
  return (
    commands.some((command) => PYTHON_WORDS.test(commandText(command))) ||
    folders.some((folder) => PYTHON_FILES.some((name) => existsSync(join(folder, name))))
  );
}

/** Where the job's Python keeps its packages. `undefined` without a Python. */
export async function packageFolders(place: Place, signal: AbortSignal): Promise<string[] | undefined> {
  const { ok, stdout } = await runCommand([PYTHON, "-c", PRINT_PACKAGE_FOLDERS], place, { signal });
  return ok ? stdout.split(/\r?\n/).filter(Boolean) : undefined;
}

export function hasInstallFrom(checkout: string, packages: string[]): boolean {
  const records = ["*.pth", "__editable__*.py", "*.dist-info/direct_url.json"];
  return packages
    .flatMap((cwd) => globSync(records, { cwd, absolute: true }))
    .some((path) => readFileSync(path, "utf8").includes(checkout));
}

interface VirtualEnvironment {
  folder: string;
  /** The job's packages, which stay visible behind the side's own. */
  packages: string[];
  withPip: boolean;
  /** The folder of the import hook. Without it the job's editable installs, which lead to the checkout, stay hidden. */
  importHook?: string;
}

/** Returns the folder of its programs. */
export async function createVirtualEnvironment(
  { folder, packages, withPip, importHook }: VirtualEnvironment,
  place: Place,
  signal: AbortSignal,
): Promise<string> {
  const command = [PYTHON, "-m", "venv", ...(withPip ? [] : ["--without-pip"]), folder];
  const created = await runCommand(command, place, { signal });
  if (!created.ok)
    throw new Error(failure(`Making this side's Python environment with \`${PYTHON} -m venv\``, created));
  const bin = join(folder, process.platform === "win32" ? "Scripts" : "bin");
  const own = await runCommand([join(bin, "python"), "-c", PRINT_OWN_FOLDER], place, { signal });
  const lines = importHook
    ? [
        importHook,
        ...packages.map((path) => `import site; site.addsitedir(${JSON.stringify(path)})`),
        `import ${IMPORT_HOOK}; ${IMPORT_HOOK}.redirect_search_path()`,
      ]
    : packages;
  writeFileSync(join(own.stdout.trim(), "zz-outer-packages.pth"), `${lines.join("\n")}\n`);
  return bin;
}
