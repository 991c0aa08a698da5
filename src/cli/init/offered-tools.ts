import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import { type OwnSetup, ownSetup } from "../../engine/commands/own-setup.ts";
import { loadSettings } from "../../engine/config/project.ts";
import { loadAlone } from "../../engine/session/load-alone.ts";
import type { JobRequest } from "../../engine/session/request.ts";
import { type Session, withSession } from "../../engine/session/session.ts";
import { printError } from "../output.ts";

/** Runs `setup`, and lists the tools of a user's own agent. */
export async function offeredTools(request: JobRequest): Promise<OwnSetup> {
  printError("Starting the agent against a stand-in model, to list its tools. --no-start skips this.");
  const list = async (session: Session) => ownSetup(session, (await loadAlone(session)).environments);
  try {
    return await withSession(request, list, loadSettings);
  } catch (error) {
    if (request.signal.aborted || !(error instanceof UsageError || error instanceof RunStopped)) throw error;
    return { problem: messageOf(error) };
  }
}
