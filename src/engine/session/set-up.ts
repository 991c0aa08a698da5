import type { Config } from "../../core/domain/config.ts";
import { commandsOf, rejectLfsPointers, rejectPathsInto } from "../config/named-files.ts";
import type { Environment } from "../process/children.ts";
import { jobEnvironment, minimalEnvironment } from "../process/environment.ts";
import { withFirst } from "../process/search-path.ts";
import { OwnCode } from "../workspace/own-code.ts";
import { createVirtualEnvironment, hasInstallFrom, packageFolders, usesPython } from "../workspace/python.ts";
import { writeImportHook } from "../workspace/python-imports.ts";
import { runSetup } from "../workspace/setup.ts";
import { type Checkout, checkoutsOf, type Session } from "./session.ts";

/** The variables of a side's processes, for its own config or a variant of it: the agent's, and those of hooks and checks. */
export type Environments = (config: Config) => { agent: Environment; job: Environment };

/** Runs a checkout's `setup`, and ensures that the side's processes will run that side's code. */
export async function setUp(session: Session, checkout: Checkout, run = runSetup): Promise<Environments> {
  const { hostEnv, keyVariables, projectCode, workspace, signal } = session;
  const { project } = checkout;
  const { root, dir } = project.folder;
  const setup = session.request.skipSetup ? undefined : project.config.setup;
  const ownCode = projectCode && new OwnCode(projectCode, root, () => workspace.folder());
  if (projectCode) rejectPathsInto(projectCode.checkout, project);

  const jobEnv = jobEnvironment(hostEnv, keyVariables, []);
  const withPython = await preparePython(session, checkout, jobEnv, setup !== undefined);
  if (setup) {
    const env = withPython(ownCode?.forSetup(jobEnv) ?? jobEnv);
    await run(setup, { cwd: dir, env }, { seconds: session.config.limits.setupSeconds, signal });
  }
  rejectLfsPointers(project);

  const checks = project.written.flatMap(({ task }) => task.expect?.check ?? []);
  const commands = [
    ...commandsOf({ ...project.config, setup: undefined }),
    ...checks.flatMap((check) => ("command" in check ? [check.command] : [])),
  ];
  const ownEnv = ownCode?.forCommands(hostEnv, commands) ?? hostEnv;
  const environments: Environments = ({ agent: { env: named = [] } }) => ({
    agent: withPython(minimalEnvironment(ownEnv, named)),
    job: withPython(jobEnvironment(ownEnv, keyVariables, named)),
  });
  const { agent, job } = environments(project.config);
  ownCode?.rejectRoutesBack(dir, agent, commands, job);
  return environments;
}

/**
 * If the sides shared a Python environment, both would import the code of whichever ran `pip install -e .`
 * last. Returns a function that points environment variables at this side's own Python environment.
 */
async function preparePython(
  session: Session,
  { project: { folder, config } }: Checkout,
  env: Environment,
  hasSetup: boolean,
): Promise<(env: Environment) => Environment> {
  const { projectCode, workspace, signal } = session;
  const importHook = projectCode && workspace.folder();
  if (projectCode && importHook) {
    const sides = checkoutsOf(session).map(({ project }) => project.folder.root);
    writeImportHook(importHook, { checkout: projectCode.checkout, own: folder.root, sides });
  }
  const withHook = (given: Environment) => (importHook ? withFirst(given, "PYTHONPATH", importHook) : given);
  if (!(hasSetup || projectCode) || !usesPython(commandsOf(config), [folder.dir, folder.root]))
    return withHook;

  const place = { cwd: folder.dir, env };
  const packages = await packageFolders(place, signal);
  // Without a setup, the environment is only there to load the hook in a command that sets its own PYTHONPATH.
  if (!packages || !(hasSetup || hasInstallFrom(session.repository.root, packages))) return withHook;
  const venv = { folder: workspace.folder(), packages, importHook, withPip: hasSetup };
  const bin = await createVirtualEnvironment(venv, place, signal);
  return (given) => ({
    ...withFirst(withHook(given), "PATH", bin),
    ...(hasSetup && { VIRTUAL_ENV: venv.folder, UV_PROJECT_ENVIRONMENT: venv.folder }),
  });
}
