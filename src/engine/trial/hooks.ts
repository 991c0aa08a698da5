import type { Config } from "../../core/domain/config.ts";
import { TrialFailed } from "../../core/domain/errors.ts";
import type { Command } from "../../core/domain/task-file.ts";
import { type Environment, type Place, runCommand } from "../process/children.ts";
import type { Secrets } from "../process/secrets.ts";
import { failure } from "../workspace/setup.ts";

/** Once the run is stopping, `after` gets this long, so that cancellation stays within the runner's grace period. */
const GRACE_MS = 3000;

interface HookOptions {
  seconds: number;
  signal: AbortSignal;
  secrets: Secrets;
}

/** Adds the NAME=value lines that the hook prints to `variables`, even when it then fails: `after` needs them. */
export async function runBeforeHook(
  hook: Command,
  place: Place,
  variables: Environment,
  { seconds, signal: run, secrets }: HookOptions,
) {
  const finished = await withGrace(run, (signal) =>
    runCommand(hook, place, { seconds, signal, leaveBackground: true }),
  );
  for (const [, name = "", value = ""] of finished.stdout.matchAll(/^(?:export )?([A-Za-z_]\w*)=(.*)$/gm)) {
    variables[name] = value.replace(/^(["'])(.*)\1$/, "$2");
  }
  secrets.addCredentialsIn(variables);
  if (!finished.ok) throw new TrialFailed("harness", "crash", failure("hooks.before", finished));
}

/** What went wrong, if anything. The trial is over by now, so it changes no grade. */
export async function runAfterHook(
  hook: Command,
  place: Place,
  options: HookOptions,
): Promise<string | undefined> {
  const finished = await withGrace(options.signal, (signal) =>
    runCommand(hook, place, { seconds: options.seconds, signal }),
  ).catch(() => undefined);
  return finished && !finished.ok ? failure("hooks.after", finished) : undefined;
}

/** A hook that is killed half-way leaks whatever it makes, so it gets a moment to finish. */
async function withGrace<T>(run: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const countDown = () => void setTimeout(() => controller.abort(run.reason), GRACE_MS).unref();
  if (run.aborted) countDown();
  run.addEventListener("abort", countDown);
  try {
    return await work(controller.signal);
  } finally {
    run.removeEventListener("abort", countDown);
  }
}

/** Runs work other than a trial between the `before` and `after` hooks. */
export function betweenHooks({ before, after }: Config["hooks"], { cwd, env }: Place, options: HookOptions) {
  if (!before) return undefined;
  return async (dir: string, work: (variables: Environment) => Promise<void>): Promise<void> => {
    const variables: Environment = {};
    const place = () => ({ cwd, env: { ...env, PASSGATE_DIR: dir, ...variables } });
    try {
      await runBeforeHook(before, place(), variables, options);
      await work(variables);
    } finally {
      if (after) await runAfterHook(after, place(), options);
    }
  };
}
