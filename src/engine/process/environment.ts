import { nameMatches } from "../../core/domain/tool.ts";
import type { Environment } from "./children.ts";

/** The runner's tokens, the Action's inputs, and the files through which a step commands the runner. */
const RUNNER_VARIABLES = [
  "INPUT_*",
  "ACTIONS_*",
  "STATE_*",
  "GITHUB_TOKEN",
  "GH_TOKEN",
  "GH_ENTERPRISE_TOKEN",
  "GITHUB_ENV",
  "GITHUB_OUTPUT",
  "GITHUB_PATH",
  "GITHUB_STATE",
  "GITHUB_STEP_SUMMARY",
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
];

/** What programs need to start, find their libraries and trust the machine's certificates. */
const MINIMAL_VARIABLES = [
  ...["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "LC_*", "TZ", "TMPDIR", "CI"],
  ...["LD_LIBRARY_PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION", "JAVA_HOME"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE"],
  ...[
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "COMSPEC",
    "PATHEXT",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
  ],
];

function keep(
  env: Record<string, string | undefined>,
  wanted: (name: string, value: string) => boolean,
): Environment {
  const entries = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return Object.fromEntries(entries.filter(([name, value]) => wanted(name, value)));
}

export function currentEnvironment(): Environment {
  return keep(process.env, () => true);
}

/** The environment without the runner's variables. A config can name only these, as a key or in `agent.env`. */
export function withoutRunner(env: Environment): Environment {
  return keep(env, (name) => !nameMatches(RUNNER_VARIABLES, name.toUpperCase()));
}

/** For the agent and its tools. */
export function minimalEnvironment(host: Environment, named: readonly string[]): Environment {
  return keep(host, (name) => named.includes(name) || nameMatches(MINIMAL_VARIABLES, name.toUpperCase()));
}

/** For `setup`, hooks and checks, which need the job's registries and databases, and no model key. */
export function jobEnvironment(
  host: Environment,
  keyVariables: readonly string[],
  named: readonly string[],
): Environment {
  return keep(host, (name) => named.includes(name) || !keyVariables.includes(name));
}
