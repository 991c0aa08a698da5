import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { runPrompt } from "../../engine/commands/single-trial.ts";
import { loadSettings } from "../../engine/config/project.ts";
import { loadAlone } from "../../engine/session/load-alone.ts";
import type { JobRequest } from "../../engine/session/request.ts";
import { withSession } from "../../engine/session/session.ts";
import { printError } from "../output.ts";
import { StandInModel } from "./stand-in-model.ts";

const MOST_TRIALS = 8;

export type Offered = { tools: ToolSpec[] } | { problem: string };

/** Runs `setup`, and starts the agent against a stand-in model until that has seen every sub-agent's tools. */
export async function offeredTools(request: JobRequest): Promise<Offered> {
  printError("Starting the agent against a stand-in model, to list its tools. --no-start skips this.");
  const model = new StandInModel();
  const env = { ...request.env, ...(await model.listen()) };
  const withoutJudge: typeof loadSettings = (root, path) => {
    const project = loadSettings(root, path);
    return { ...project, config: { ...project.config, judge: undefined } };
  };
  try {
    return await withSession(
      { ...request, env },
      async (session) => {
        const loaded = await loadAlone(session);
        for (let trials = 1; ; trials++) {
          const { trial } = await runPrompt(session, loaded, { id: "hello", prompt: "Hello." }, "init");
          if (model.hasMoreHandOffs && trials < MOST_TRIALS) continue;
          const { tools = [] } = loaded.sides[0].agent.describe();
          if (tools.length > 0) return { tools };
          return {
            problem: trial.error?.detail ?? trial.unscored?.detail ?? "Its requests offered no tools.",
          };
        }
      },
      withoutJudge,
    );
  } catch (error) {
    if (request.signal.aborted || !(error instanceof UsageError || error instanceof RunStopped)) throw error;
    return { problem: messageOf(error) };
  } finally {
    model.close();
  }
}
