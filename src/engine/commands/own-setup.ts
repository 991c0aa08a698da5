// A user's own agent shows its tools and instructions only in its requests, and its sub-agents' only after a hand-off.
import { Explorer } from "../../core/audit/explorer.ts";
import { inRequestedForm } from "../../core/audit/structured-reply.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import type { AgentSetup } from "../agent/agent.ts";
import { StandInServer } from "../model/stand-in-server.ts";
import type { Session } from "../session/session.ts";
import type { Environments } from "../session/set-up.ts";
import { loadSide, openUpstreams } from "../session/sides.ts";
import { runPrompt } from "./single-trial.ts";

export const GREETING = { id: "hello", prompt: "Hello." };
const MOST_TRIALS = 8;

export type OwnSetup = (AgentSetup & { tools: ToolSpec[] }) | { problem: string };

/** Starts a copy of the agent against a stand-in model, until that has seen every sub-agent's tools. */
export async function ownSetup(real: Session, environments: Environments): Promise<OwnSetup> {
  const explorer = new Explorer();
  const standIn = new StandInServer(({ request, tools }) => ({
    text: inRequestedForm(request, GREETING.prompt),
    call: explorer.next(tools),
  }));
  await standIn.listen();
  try {
    const session = withoutHelpers({ ...real, request: { ...real.request, standIn, onProgress: undefined } });
    const { head: checkout, config } = session;
    const upstreams = openUpstreams(session);
    const side = await loadSide(session, { name: "head", checkout, config, environments, upstreams });
    for (let trials = 1; ; trials++) {
      const { trial } = await runPrompt(session, { sides: [side], upstreams }, GREETING, GREETING.id);
      if (explorer.hasMoreHandOffs && trials < MOST_TRIALS) continue;
      await side.agent.close();
      const { tools = [], ...setup } = side.agent.describe();
      if (tools.length > 0) return { ...setup, tools };
      return { problem: (trial.error ?? trial.unscored)?.detail ?? "Its requests offered no tools." };
    }
  } finally {
    standIn.close();
  }
}

/** For trials against a stand-in, which ask no judge and spend nothing. */
export function withoutHelpers(session: Session): Session {
  return { ...session, config: { ...session.config, judge: undefined, user: undefined, budget: {} } };
}
