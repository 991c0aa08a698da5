import { resolve } from "node:path";
import { RunStopped } from "../core/domain/errors.ts";
import { EXIT_CODES } from "../core/domain/result.ts";
import { currentEnvironment } from "../engine/process/environment.ts";
import { type JobRequest, WORKING_TREE } from "../engine/session/request.ts";
import { DEFAULT_OUT, filesIn } from "../engine/store/results.ts";
import type { FilterOptions, OutputOptions, WorkingTreeOptions } from "./options.ts";
import { secrets } from "./output.ts";
import { showProgress } from "./progress.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** npm passes on the Ctrl-C that the terminal has already sent, so a second signal this soon is the same one. */
const SAME_SIGNAL_MS = 1000;

/** Gives `work` a request for the working tree, with progress on screen and Ctrl-C as a clean stop. */
export async function withRequest<T>(
  { config, setup, task, tag, out = DEFAULT_OUT, junit }: WorkingTreeOptions & FilterOptions & OutputOptions,
  work: (request: JobRequest) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let cancelledAt = Number.POSITIVE_INFINITY;
  const cancel = (signal: string) => {
    if (performance.now() - cancelledAt > SAME_SIGNAL_MS)
      process.exit(process.exitCode ?? EXIT_CODES.inconclusive);
    cancelledAt = Math.min(cancelledAt, performance.now());
    controller.abort(new RunStopped(`The run was cancelled (${signal}).`));
  };
  for (const signal of SIGNALS) process.on(signal, cancel);
  const progress = showProgress();
  try {
    return await work({
      config: resolve(config),
      head: WORKING_TREE,
      env: currentEnvironment(),
      secrets,
      signal: controller.signal,
      filter: task || tag ? { ids: task ?? [], tags: tag ?? [] } : undefined,
      skipSetup: setup === false,
      ownFiles: [...filesIn(out), ...(junit ? [junit] : [])].map((path) => resolve(path)),
      onProgress: progress.update,
    });
  } finally {
    progress.stop();
  }
}
