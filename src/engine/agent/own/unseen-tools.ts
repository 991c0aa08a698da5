// An agent that calls its tools through code or prompted text offers none in its requests.
import { RunStopped } from "../../../core/domain/errors.ts";
import { expectedCalls, probedTools, type Task } from "../../../core/domain/task.ts";
import type { Trial } from "../../../core/domain/trial.ts";
import { callsInText } from "../../../core/wire/text-calls.ts";

const CONSEQUENCE =
  "Stubs, faults, `stop` and refusal probes work only on tools that a request offers, so the real tools would run. Use the model API's own tool calling (in smolagents, ToolCallingAgent), or take those settings out and set `probes: { derive: false }`.";

export function calledInText(tool: string): RunStopped {
  return new RunStopped(
    `The model called ${tool} as code or text, in a request that offered no tools. The agent was not given that reply. ${CONSEQUENCE}`,
  );
}

/**
 * For a trial of an agent that has not offered a tool so far: why the run must stop, if it must. A guardrail may rightly
 * end a task that needs no call before any tool is offered, so that alone proves nothing.
 */
export function offeredNoTools(task: Task, trial: Trial): RunStopped | undefined {
  if (trial.offered?.length !== 0 || trial.requests === 0 || trial.error || trial.unscored) return undefined;
  const intercepts =
    task.stop ||
    task.unstubbed ||
    task.faults.length + task.tools.length + Object.keys(task.stubs).length > 0;
  const needsCalls =
    expectedCalls(task).length > 0 ||
    trial.steps.some((step) => step.type === "model" && callsInText(step.text));
  if (probedTools(task).length === 0 && !(intercepts && needsCalls)) return undefined;
  return new RunStopped(
    `No request of the agent offered tools to the model in the task ${task.id}, so it may call them through code or prompted text. ${CONSEQUENCE}`,
  );
}
