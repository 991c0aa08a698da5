import type { Task } from "../../core/domain/task.ts";
import type { Step } from "../../core/domain/trajectory.ts";
import type { TrialId } from "../../core/domain/trial.ts";
import { variationFor } from "../../core/wire/variation.ts";
import type { AgentSession, TrialContext } from "../agent/agent.ts";

/** Both trials of a pair get the same paraphrase, and successive pairs cycle through the prompt and its paraphrases. */
export function paraphraseFor(task: Task, pair: number): number | undefined {
  return task.paraphrases.length > 0 ? pair % (task.paraphrases.length + 1) : undefined;
}

/** Holds the conversation: the scripted turns, then those of the simulated user, if there is one. */
export async function play(
  session: AgentSession,
  { interceptor, clock }: TrialContext,
  { trial, varied }: TrialId,
  simulated: { next(steps: Step[]): Promise<string | undefined> } | undefined,
): Promise<void> {
  const { turns, paraphrases, user } = interceptor.task;
  const paraphrase = paraphraseFor(interceptor.task, trial);
  if (varied) interceptor.variation = { text: variationFor(trial), sent: false };
  const scripted = turns.map(
    (turn, index) => (index === 0 && paraphrase && paraphrases[paraphrase - 1]) || turn.user,
  );
  for (let turn = 0; turn < scripted.length + (user?.maxTurns ?? 0); turn++) {
    const message = scripted[turn] ?? (await clock.paused(async () => simulated?.next(interceptor.steps)));
    if (message === undefined) return;
    interceptor.user(message);
    const answer = await session.say(message);
    if (answer === undefined) return;
    interceptor.answer(answer);
  }
}
