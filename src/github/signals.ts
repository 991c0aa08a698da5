import { RunStopped } from "../core/domain/errors.ts";
import { EXIT_CODES } from "../core/domain/result.ts";

// The runner sends SIGINT, then SIGTERM after 7.5 s, and kills 2.5 s after that.
const UPLOADS_END_MS = 3_500;
const EXIT_MS = 7_000;

let endUploads = () => {};
const uploadsEnded = new Promise<undefined>((resolve) => {
  endUploads = () => resolve(undefined);
});

/** A signal that aborts when the runner cancels the job. The process then exits before the runner kills it. */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  const cancel = (signal: string) => {
    if (controller.signal.aborted) return;
    controller.abort(new RunStopped(`The run was cancelled (${signal}).`));
    setTimeout(endUploads, UPLOADS_END_MS).unref();
    setTimeout(() => process.exit(process.exitCode ?? EXIT_CODES.inconclusive), EXIT_MS).unref();
  };
  process.on("SIGINT", cancel).on("SIGTERM", cancel);
  return controller.signal;
}

/** Stops waiting for an upload when a cancelled job needs its last seconds for the comment and the status. */
export function beforeGraceEnds<T>(upload: Promise<T>): Promise<T | undefined> {
  return Promise.race([upload, uploadsEnded]);
}
