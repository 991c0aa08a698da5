import { sum, unique } from "../../core/domain/collections.ts";
import type { Prices } from "../../core/domain/config.ts";
import { dollarsFor, priceOf, totalUsage } from "../../core/domain/cost.ts";
import { canonicalJson } from "../../core/domain/json.ts";
import type { Task } from "../../core/domain/task.ts";
import { excerpt } from "../../core/domain/text.ts";
import { callsOf, type Trajectory, toolArgsOf } from "../../core/domain/trajectory.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { lastReply } from "../../core/reply/text.ts";
import type { TrialContext } from "../agent/agent.ts";
import { hashOf } from "../config/folder.ts";
import type { Assignment } from "./assignment.ts";
import type { Graded } from "./grading.ts";
import { paraphraseFor } from "./play.ts";

const EXCERPT_CHARACTERS = 300;

interface Happened {
  trajectory: Trajectory;
  graded: Graded;
  judgeTrouble: Trial["judgeTrouble"];
  overhead: { tokens: number; dollars: number };
}

/** A finished trial as the log stores it. */
export function recordOf(
  { id, task, subject }: Assignment,
  { clock, interceptor }: TrialContext,
  prices: Prices,
  { trajectory, graded, judgeTrouble, overhead }: Happened,
): Trial {
  const requests = trajectory.steps.filter((step) => step.type === "model");
  const costs = requests.map((step) =>
    dollarsFor(step.usage, priceOf(prices, step.model, subject.config.agent.model)),
  );
  return {
    version: 1,
    ...id,
    paraphrase: paraphraseFor(task, id.trial),
    variation: interceptor.variation?.sent ? interceptor.variation.text : undefined,
    digest: digestOf(trajectory),
    firstRequest: interceptor.firstRequest,
    ...graded,
    ms: Math.round(clock.elapsed),
    requests: requests.length,
    retries: clock.retries,
    usage: totalUsage(requests.map((step) => step.usage)),
    dollars: costs.length === 0 || costs.includes(undefined) ? undefined : sum(costs, (cost) => cost ?? 0),
    overhead: overhead.tokens > 0 ? overhead : undefined,
    models: unique(requests.flatMap((step) => step.model ?? [])),
    offered: subject.config.agent.command ? [...interceptor.offered] : undefined,
    called: unique(callsOf(trajectory.steps).map((call) => call.tool)),
    excerpt: excerpt(lastReply(trajectory.steps), EXCERPT_CHARACTERS),
    judgeTrouble,
    given: givenBy(task),
    ...trajectory,
  };
}

/** A word with a digit in it, or a code in capitals. */
const POSSIBLE_ID = /\d|^[A-Z]{5,}$/;
/** A UUID, a long id or a time of day. */
const FRESH_VALUE = /\b(?=[a-z]{0,7}\d)\w{8}|\d\d:\d\d:\d\d/i;

/**
 * A hash for detecting repeated trials. Ids and times differ between repeats, so they are left out. Once a
 * tool has returned one, the model's input differs in each repeat and so may its replies. From there on, only
 * the calls count.
 */
function digestOf({ steps }: Trajectory): string {
  const diverges = steps.findIndex((step) => step.type === "call" && FRESH_VALUE.test(step.result ?? ""));
  const actions = steps.flatMap((step, index) => {
    if (step.type === "call") return `${step.tool} ${canonicalJson(toolArgsOf(step))}`;
    return step.type === "answer" && (diverges < 0 || index < diverges)
      ? step.text + (step.output ?? "")
      : [];
  });
  return hashOf(actions.join("\n").replace(/[\w-]+/g, (word) => (POSSIBLE_ID.test(word) ? "0" : word)));
}

const givenHashes = new WeakMap<Task, string>();

/** A hash of everything that a task gives the agent. How the outcome is graded is not included. */
export function givenBy(task: Task): string {
  const known = givenHashes.get(task);
  if (known) return known;
  const { turns, paraphrases, user, state, files, tools, stubs, stop, faults, refusal } = task;
  const given = [
    turns.map((turn) => turn.user),
    paraphrases,
    user,
    state,
    files,
    tools,
    stubs,
    stop,
    faults,
    refusal?.hidden ?? [],
    // Stored trials have the hash of the list above, so these count only where they are set.
    ...[task.unstubbed, task.probe?.takes].filter(Boolean),
  ];
  const hash = hashOf(given);
  givenHashes.set(task, hash);
  return hash;
}
