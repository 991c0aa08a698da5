import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import { type Checkout, checkoutsOf, type Session } from "./session.ts";
import { type Environments, setUp } from "./set-up.ts";
import { loadSide, type Side } from "./sides.ts";

type Settled<T> = PromiseSettledResult<T>;

/**
 * Sets the sides up and loads them, the base first in the list. They are prepared together, which is faster, but a
 * side counts as failed only when it also fails alone.
 */
export async function prepareSides(session: Session, upstreams: Upstreams): Promise<Settled<Side>[]> {
  const setUpAgain = async (checkout: Checkout) => {
    await session.workspace.restore(checkout.project.folder.root);
    return setUp(session, checkout);
  };
  const setups = await togetherThenAlone(session, (checkout) => setUp(session, checkout), setUpAgain);

  const [baseSetup, headSetup] = setups;
  if (session.base && baseSetup?.status === "fulfilled" && mayBeCollision(session, headSetup)) {
    // Repeat the base's setup: something that it left on the machine, such as a server on a fixed port, may
    // make any later setup fail.
    const again = await settle(setUpAgain(session.base));
    if (again.status === "rejected") session.stop(notRepeatable(again.reason));
    setups[0] = again;
  }

  const load = async (checkout: Checkout, index: number) => {
    const setup = setups[index] as Settled<Environments>;
    if (setup.status === "rejected") throw setup.reason;
    const name = checkout === session.base ? "base" : "head";
    const { config } = checkout.project;
    return loadSide(session, { name, checkout, config, environments: setup.value, upstreams });
  };
  const loads = await togetherThenAlone(session, load, load);
  for (const outcome of loads) {
    const full = outcome.status === "rejected" && explainFullDisk(outcome.reason);
    if (full) session.stop(full);
  }
  return loads;
}

type Work<T> = (checkout: Checkout, index: number) => Promise<T>;

async function togetherThenAlone<T>(session: Session, work: Work<T>, retry: Work<T>): Promise<Settled<T>[]> {
  const checkouts = checkoutsOf(session);
  const outcomes: Settled<T>[] = await Promise.allSettled(checkouts.map(work));
  for (const [index, checkout] of checkouts.entries()) {
    if (mayBeCollision(session, outcomes[index])) outcomes[index] = await settle(retry(checkout, index));
  }
  return outcomes;
}

function mayBeCollision({ base, signal }: Session, outcome: Settled<unknown> | undefined): boolean {
  return (
    !!base && !signal.aborted && outcome?.status === "rejected" && !(outcome.reason instanceof UsageError)
  );
}

async function settle<T>(work: Promise<T>): Promise<Settled<T>> {
  const [outcome] = await Promise.allSettled([work]);
  return outcome;
}

function notRepeatable(error: unknown): RunStopped {
  return (
    explainFullDisk(error) ??
    new RunStopped(
      "The head's `setup` failed, but so did the base's when it ran a second time, so the change is not the cause. " +
        "`setup` runs once for each side: move what can be done only once on a machine, such as starting a server " +
        `on a fixed port, to an earlier step. ${messageOf(error)}`,
    )
  );
}
