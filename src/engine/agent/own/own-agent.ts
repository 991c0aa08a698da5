import { UsageError } from "../../../core/domain/errors.ts";
import { gatewayEndpoints } from "../../model/endpoint.ts";
import { commandText } from "../../process/children.ts";
import type { Agent, AgentContext } from "../agent.ts";
import { Gateway } from "./gateway.ts";
import { Observed } from "./observed.ts";
import { Servers } from "./servers.ts";
import { OwnSession } from "./session.ts";

/** An agent that brings its own loop: a command, whose model requests go through the gateway. */
export async function createOwnAgent(context: AgentContext): Promise<Agent> {
  const { command, serve } = context.config.agent;
  if (!command)
    throw new UsageError("agent.command is missing: it starts your agent, or talks to its server.");
  const gateway = new Gateway(
    gatewayEndpoints(context.config, context.hostEnv),
    context.hostEnv,
    context.secrets,
  );
  await gateway.listen();
  const observed = new Observed();
  const servers = serve && new Servers(serve, context, gateway);
  const side = { context, command, gateway, observed, servers };
  return {
    describe: () => ({ command: commandText(command), ...observed.describe() }),
    model: () => observed.model,
    start: async (trial) => new OwnSession(side, trial),
    async close() {
      await servers?.close();
      gateway.close();
    },
  };
}
