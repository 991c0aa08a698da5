import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Command } from "../../core/domain/task-file.ts";
import { commandText, type Environment, type Finished, type Place, runCommand } from "../process/children.ts";

const PYTHON_WORDS = /\b(pip3?|python[\d.]*|poetry|pdm|uv)\b/;
const PYTHON_FILES = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"];

interface SetupOptions {
  seconds: number;
  signal: AbortSignal;
  /** The repository's root on this side, and an empty folder for the side's own use. */
  root: string;
  folder: string;
  agentCommands: Command[];
}

/** Runs a side's `setup`. Returns the variables that all of the side's processes need from then on. */
export async function runSetup(setup: Command, place: Place, options: SetupOptions): Promise<Environment> {
  const { seconds, signal, root, folder, agentCommands } = options;
  const usesPython =
    [setup, ...agentCommands].some((command) => PYTHON_WORDS.test(commandText(command))) ||
    PYTHON_FILES.some((name) => existsSync(join(place.cwd, name)) || existsSync(join(root, name)));
  const added = usesPython ? await createVirtualEnvironment(folder, place, signal) : {};
  const env = { ...place.env, ...added };
  const finished = await runCommand(setup, { ...place, env }, { seconds, signal, leaveBackground: true });
  if (!finished.ok) throw new Error(failure(`The setup command (${commandText(setup)})`, finished));
  return added;
}

export function failure(what: string, { ending, stdout, stderr }: Finished): string {
  const lastLines = (stderr.trim() || stdout.trim()).split("\n").slice(-15).join("\n");
  return `${what} ${ending}${lastLines ? `:\n${lastLines}` : "."}`;
}

const PRINT_PACKAGE_FOLDERS =
  "import site; print(*site.getsitepackages(), *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []), sep='\\n')";
const PRINT_OWN_FOLDER = "import sysconfig; print(sysconfig.get_path('purelib'))";

/**
 * Without an environment for each side, both would import whichever `pip install -e .` ran last. Packages that
 * the job has already installed stay visible behind the side's own; its editable installs, which point at the
 * user's checkout, do not.
 */
async function createVirtualEnvironment(
  venv: string,
  place: Place,
  signal: AbortSignal,
): Promise<Environment> {
  const windows = process.platform === "win32";
  const python = windows ? "python" : "python3";
  const outer = await runCommand([python, "-c", PRINT_PACKAGE_FOLDERS], place, { signal });
  if (!outer.ok) return {};
  const created = await runCommand([python, "-m", "venv", venv], place, { signal });
  if (!created.ok)
    throw new Error(failure(`Making this side's Python environment with \`${python} -m venv\``, created));
  const bin = join(venv, windows ? "Scripts" : "bin");
  const own = await runCommand([join(bin, "python"), "-c", PRINT_OWN_FOLDER], place, { signal });
  writeFileSync(join(own.stdout.trim(), "zz-outer-packages.pth"), outer.stdout);
  return {
    VIRTUAL_ENV: venv,
    UV_PROJECT_ENVIRONMENT: venv,
    PATH: `${bin}${delimiter}${place.env.PATH ?? ""}`,
  };
}
