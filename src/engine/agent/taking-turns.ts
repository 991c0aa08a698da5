import { TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { PORT_TAKEN, StartFailed, type Turn, type Turns } from "../process/turns.ts";
import type { Agent } from "./agent.ts";

/**
 * Wraps an agent so that a trial whose process may have collided with another trial's is unscored and runs
 * again alone. The built-in loop needs a turn only once it first calls a tool that runs in a process.
 */
export function takingTurns(agent: Agent, turns: Turns, isProcess: boolean): Agent {
  let hasWorked = false;
  let failsAlone = false;
  return {
    ...agent,
    async start(trial) {
      let turn: Promise<Turn> | undefined;
      let portTaken = false;
      const awaitTurn = async () => {
        turn ??= trial.untimed(() => turns.take());
        await turn;
        trial.signal.throwIfAborted();
      };
      const keepStderr = (text: string) => {
        portTaken ||= PORT_TAKEN.test(text);
        trial.keepStderr(text);
      };
      const session = await agent.start({ ...trial, awaitTurn, keepStderr });
      let closing: Promise<void> | undefined;
      const close = () => (closing ??= session.close().finally(async () => (await turn)?.end()));

      return {
        close,
        async say(message) {
          try {
            if (isProcess) await awaitTurn();
            const answer = await session.say(message);
            hasWorked ||= !!turn;
            if ((await turn)?.alone) turns.settle(agent, true);
            return answer;
          } catch (error) {
            const crashed = error instanceof TrialFailed && error.category === "crash";
            if (!crashed || !turn || (failsAlone && !hasWorked)) throw error;
            if ((await turn).alone) {
              failsAlone = !hasWorked;
              if (failsAlone) turns.settle(agent, false);
              throw error;
            }
            // A process may fail to bind its port just after it has started, and its output is read as it closes.
            await trial.untimed(close);
            if (!(error instanceof StartFailed || portTaken)) throw error;
            turns.suspect(agent);
            throw new TrialUnscored(
              "passgate",
              `A process failed while other trials' processes were running. ${error.message}`,
            );
          }
        },
      };
    },
  };
}
