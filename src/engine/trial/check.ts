import { messageOf, TrialUnscored } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import type { Check } from "../../core/domain/task-file.ts";
import { excerpt } from "../../core/domain/text.ts";
import type { Trajectory } from "../../core/domain/trajectory.ts";
import type { CheckContext } from "../../index.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { commandText, type Place, runCommand } from "../process/children.ts";
import { TrialClock } from "../process/clock.ts";
import { Pool } from "../process/pool.ts";
import type { Secrets } from "../process/secrets.ts";
import { startWorker, type Worker } from "../process/worker.ts";
import { failure } from "../workspace/setup.ts";

type CheckResult = NonNullable<Trajectory["check"]>;

const DETAIL_CHARACTERS = 2000;
const COULD_NOT_RUN = [undefined, 126, 127];

interface CheckerOptions extends Place {
  folder: ConfigFolder;
  cacheDir: string;
  reuse: boolean;
  seconds: number;
  secrets: Secrets;
  signal: AbortSignal;
}

/**
 * Runs users' own checks from one worktree. A check that cannot run is not the agent's fault, so the trial is
 * unscored.
 */
export class Checker {
  readonly #options: CheckerOptions;
  readonly #pools = new Map<string, Pool<Worker>>();

  constructor(options: CheckerOptions) {
    this.#options = options;
  }

  async run(check: Check, context: CheckContext<unknown>): Promise<CheckResult> {
    const { cwd, env, secrets } = this.#options;
    const place = { cwd, env: { ...env, ...context.env, PASSGATE_DIR: context.dir } };
    const { passed, detail } = await ("module" in check
      ? this.#runModule(check.module, place, context)
      : this.#runCommand(check.command, place, context));
    return { passed, detail: detail ? excerpt(secrets.redact(detail), DETAIL_CHARACTERS) : undefined };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }

  async #runCommand(
    command: string | string[],
    place: Place,
    context: CheckContext<unknown>,
  ): Promise<CheckResult> {
    const { seconds, signal } = this.#options;
    const finished = await runCommand(command, place, { input: jsonText(context), seconds, signal });
    if (COULD_NOT_RUN.includes(finished.exitCode)) {
      throw new TrialUnscored("passgate", failure(`The check \`${commandText(command)}\``, finished));
    }
    return {
      passed: finished.ok,
      detail: finished.ok ? undefined : finished.stdout.trim() || finished.stderr.trim(),
    };
  }

  async #runModule(name: string, place: Place, context: CheckContext<unknown>): Promise<CheckResult> {
    const { folder, cacheDir, reuse, seconds, signal } = this.#options;
    const { path: module, file } = folder.locate(name);
    const pool = this.#pools.get(module) ?? new Pool<Worker>();
    this.#pools.set(module, pool);
    const clock = new TrialClock(seconds, signal);
    let worker: Worker | undefined;
    try {
      worker = await pool.take(() =>
        startWorker(place, { modules: [module], cacheDir }, { seconds, signal }),
      );
      return await worker.ask("check", { module, context }, clock.signal);
    } catch (error) {
      signal.throwIfAborted();
      const cause = clock.signal.aborted ? `it did not end within ${seconds} s` : messageOf(error);
      throw new TrialUnscored("passgate", `The check ${file} could not run: ${cause}`);
    } finally {
      clock.stop();
      if (reuse && worker?.alive) pool.giveBack(worker);
      else worker?.close();
    }
  }
}
