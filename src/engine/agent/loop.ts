import { UsageError } from "../../core/domain/errors.ts";
import { parseJson } from "../../core/domain/json.ts";
import { secondsAroundTrial } from "../../core/domain/limits.ts";
import { fieldsOf } from "../../core/wire/fields.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import type { ConfigFolder } from "../config/folder.ts";
import { ApiChoice } from "../model/api-choice.ts";
import { toolListProblem } from "../model/conversation.ts";
import { apiOf, endpointOf, shownUrl } from "../model/endpoint.ts";
import { borrowed } from "../model/helper-config.ts";
import type { SourceContext } from "../tools/source.ts";
import { loadToolbox } from "../tools/toolbox.ts";
import type { Agent, AgentContext } from "./agent.ts";

interface LoopParts extends Pick<SourceContext, "withHooks"> {
  folder: ConfigFolder;
  /** For compiled TypeScript. */
  cacheDir: string;
}

/** The built-in agent: it asks the model, runs the calls, and asks again until there is an answer. */
export async function createLoop(
  context: AgentContext,
  { folder, cacheDir, withHooks }: LoopParts,
): Promise<Agent> {
  const { side: sender, config, upstreams, cwd, env, signal } = context;
  const { model = "", parameters, instructions: written } = config.agent;
  const endpoint = endpointOf(config.agent, context.hostEnv);
  const format = FORMATS[apiOf(config.agent, endpoint)];
  const own = typeof written === "object" ? folder.text(written.file) : written;
  const seconds = secondsAroundTrial(config.limits);
  const toolbox = await loadToolbox(
    config.agent.tools ?? [],
    folder,
    { cwd, env, signal, seconds, reuse: config.reuse, withHooks, turns: context.turns },
    cacheDir,
  );
  const { tools } = toolbox;
  const problem = toolListProblem(tools, format, endpoint);
  if (problem) {
    await toolbox.close();
    throw new UsageError(problem);
  }
  const instructions = [own, toolbox.instructions].filter(Boolean).join("\n\n") || undefined;
  const options = { sender, endpoint, format, model, parameters, instructions };
  const choice = new ApiChoice(upstreams, options, config.agent.api);

  return {
    describe: () => ({
      model,
      api: choice.api,
      endpoint: shownUrl(endpoint),
      parameters,
      instructions,
      tools,
    }),
    model: () => borrowed({ endpoint, format, model, parameters }),
    close: () => toolbox.close(),
    async start(trial) {
      const { interceptor, clock } = trial;
      const conversation = choice.startConversation();
      const session = toolbox.open(trial);
      return {
        close: () => session.close(),
        async say(message) {
          conversation.addUser(interceptor.varied(message));
          for (;;) {
            clock.waitingFor = { source: "model", what: "the model" };
            const { reply, ms } = await conversation.ask({ tools: interceptor.offer(tools), clock });
            interceptor.model(reply, { ms });
            let ended = false;
            for (const call of reply.calls) {
              const admission = interceptor.admit(call);
              ended ||= admission.action === "end";
              // The rest of the reply's calls are still recorded, and none of them runs.
              if (ended || admission.action === "end" || call.hosted) continue;
              if (admission.action === "answer") {
                conversation.addResult({
                  ...call,
                  text: admission.text,
                  isError: admission.step.status !== "ok",
                });
                continue;
              }
              clock.waitingFor = { source: "tool", what: `the tool ${call.tool}` };
              const returned = await session.call(call.tool, admission.args, interceptor.state);
              conversation.addResult({
                ...call,
                text: interceptor.settle(admission.step, returned),
                isError: returned.isError,
              });
            }
            if (ended) return undefined;
            const output = reply.calls.length > 0 ? interceptor.output : undefined;
            if (output !== undefined) return plainOutput(output);
            if (reply.calls.every((call) => call.hosted)) return reply.text || reply.refusal || "";
          }
        },
      };
    },
  };
}

/** An output tool with one text parameter, such as `final_answer`, carries an ordinary reply. */
function plainOutput(output: string): string {
  const [only, ...others] = Object.values(fieldsOf(parseJson(output)));
  return typeof only === "string" && others.length === 0 ? only : output;
}
