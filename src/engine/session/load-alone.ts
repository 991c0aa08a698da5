import type { Config } from "../../core/domain/config.ts";
import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import type { Session } from "./session.ts";
import { type Environments, setUp } from "./set-up.ts";
import { loadSide, openUpstreams, type Side } from "./sides.ts";

/** Loads the working tree's agent for trials. With no base to compare with, a failure to load is a usage error. */
export async function loadAlone(
  session: Session,
  variants: Record<string, Config> = { head: session.config },
): Promise<{ sides: [Side, ...Side[]]; upstreams: Upstreams; environments: Environments }> {
  const upstreams = openUpstreams(session);
  const { head: checkout } = session;
  session.request.onProgress?.({ phase: "setup", done: 0, planned: 0 });
  try {
    const environments = await setUp(session, checkout);
    const sides: Side[] = [];
    for (const [name, config] of Object.entries(variants)) {
      sides.push(await loadSide(session, { name, checkout, config, environments, upstreams }));
    }
    return { sides: sides as [Side, ...Side[]], upstreams, environments };
  } catch (error) {
    if (error instanceof UsageError || error instanceof RunStopped || explainFullDisk(error)) throw error;
    throw new UsageError(session.request.secrets.redact(messageOf(error)));
  }
}
