import { setFlagsFromString } from "node:v8";
import { unique } from "../../core/domain/collections.ts";
import { isInForce } from "../../core/suite/quarantine.ts";
import type { BlockedRun } from "../blame/trials.ts";
import { hashOf } from "../config/folder.ts";
import { loadSdk } from "../model/sdk.ts";
import type { Job, JobRequest } from "../session/request.ts";
import { checkoutsOf, missingKeysOf, type Session, withSession } from "../session/session.ts";
import { hashWatched, watchedBy } from "../workspace/watch.ts";
import { measure, unmeasured } from "./measure.ts";
import { addPast } from "./past.ts";

/** Checks the sides out, hands them to `work`, and leaves nothing behind. Throws `UsageError` for the head's files. */
export function withJob<T>(request: JobRequest, work: (job: Job) => Promise<T>): Promise<T> {
  // By default V8 lets the heap grow to four times its live size, which a large suite turns into hundreds of megabytes.
  setFlagsFromString("--heap-growing-percent=50");
  void loadSdk();
  return withSession(request, (session) => {
    const { base, head, config, repository } = session;
    let hashes: Promise<string[]> | undefined;
    const watchedHashes = () => {
      if (hashes) return hashes;
      const isWatched = watchedBy(base ? [base.project, head.project] : [head.project]);
      hashes = Promise.all(
        checkoutsOf(session).map(({ commit = "HEAD" }) => hashWatched(repository.root, commit, isWatched)),
      );
      return hashes;
    };
    let run: BlockedRun | undefined;
    return work({
      config,
      configPath: repository.configPath,
      touchesWatched: async () => !base || !config.watch || unique(await watchedHashes()).length > 1,
      fingerprint: async () =>
        hashOf([
          ...(await watchedHashes()),
          ...(session.unfetched ? ["no base"] : []),
          ...quarantined(session),
        ]),
      missingKeys: () =>
        missingKeysOf(
          session,
          checkoutsOf(session).map(({ project }) => project),
        ),
      unmeasured: (verdict, headline, reasons) => unmeasured(session, { verdict, headline, reasons }),
      measure: async (options) =>
        addPast(session, await measure(session, options, { keep: (measured) => (run = measured) })),
      track: async (options) =>
        options.shard ? measure(session, options, {}) : (await import("./track.ts")).track(session, options),
      blame: async (result, out) =>
        run ? (await import("../blame/blame.ts")).blame(session, run, result, out) : result,
    });
  });
}

function quarantined({ base, head, today }: Session): string[] {
  const { written } = (base ?? head).project;
  return written.flatMap(({ task }) => (isInForce(task.quarantine, today) ? task.id : []));
}
