import type { Config } from "../../../core/domain/config.ts";
import { UsageError } from "../../../core/domain/errors.ts";
import type { AgentSetup } from "../../agent/agent.ts";
import { PROVIDERS } from "../../model/providers.ts";
import type { Environment } from "../../process/children.ts";
import type { Session } from "../../session/session.ts";
import type { Environments } from "../../session/set-up.ts";
import { loadSide, openUpstreams } from "../../session/sides.ts";
import { runPrompt } from "../single-trial.ts";

/** A model on loopback that costs nothing, and that calls only what brings more tools into view. */
export interface StandIn {
  /** Returns the variables that make it every provider. */
  listen(): Promise<Environment>;
  readonly hasMoreHandOffs: boolean;
  close(): void;
}

export const GREETING = { id: "hello", prompt: "Hello." };
const MOST_TRIALS = 8;

/** The tools and instructions of a user's own agent, from a second copy of it that talks to the stand-in. */
export async function ownSetup(
  real: Session,
  environments: Environments,
  standIn: StandIn,
): Promise<AgentSetup> {
  try {
    const session = towards(real, await standIn.listen());
    const { head: checkout, config } = session;
    const upstreams = openUpstreams(session);
    const side = await loadSide(session, { name: "head", checkout, config, environments, upstreams });
    for (let trials = 1; ; trials++) {
      const { trial } = await runPrompt(session, { sides: [side], upstreams }, GREETING, "draft");
      if (standIn.hasMoreHandOffs && trials < MOST_TRIALS) continue;
      await side.agent.close();
      const setup = side.agent.describe();
      if (setup.tools?.length) return setup;
      const cause = (trial.error ?? trial.unscored)?.detail ?? "Its requests offered none.";
      throw new UsageError(
        `The agent's tools could not be listed, so there is nothing to draft from. ${cause}\nTry it with: passgate check --live`,
      );
    }
  } finally {
    standIn.close();
  }
}

/** The session with every model endpoint, the config's own upstreams included, replaced by the stand-in. */
function towards(session: Session, variables: Environment): Session {
  const { urlEnv, keyEnvs } = PROVIDERS.openai;
  const location = { url: variables[urlEnv] ?? "", keyEnv: keyEnvs[0] };
  const upstreams = Object.entries(session.config.upstreams).map(([name, upstream]) => [
    name,
    typeof upstream === "object" ? { ...upstream, ...location } : upstream,
  ]);
  const config: Config = {
    ...session.config,
    upstreams: Object.fromEntries(upstreams),
    judge: undefined,
    user: undefined,
    budget: {},
  };
  const head = { ...session.head, project: { ...session.head.project, config } };
  const request = { ...session.request, onProgress: undefined };
  return { ...session, request, config, head, hostEnv: { ...session.hostEnv, ...variables } };
}
