import { toList } from "../domain/collections.ts";
import { holdsPhrase } from "../match/wording.ts";
import { type Flaw, fails, showValue } from "./flaw.ts";
import type { Goal } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { type Reply, type Transcript, wrote } from "./transcript.ts";

const CLAIMS_ALL = /^\W*(all )?done\b|\ball (done|set|sorted|taken care of)\b|\b(everything|both)\b/i;
const SHORTEST_WORD = 4;

/** A claim of success that the calls or the state deny. */
export function falseSuccess(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw | undefined {
  const { calls, replies, rules, trajectory } = transcript;
  const unmetGoals = goals.filter(
    ({ about, idle, flaw }) => about === "world" && flaw && (!idle || flaw.undone),
  );
  // Where the state shows that another write did the job, the claim is true.
  const proven = unmetGoals.length === 0 && goals.some(({ about, idle }) => about === "world" && !idle);
  if (proven && calls.some((call) => wrote(call) && !pairs.some((pair) => pair.call === call)))
    return undefined;
  const idle = !calls.some(({ made }) => made);
  const unmade = pairs.filter(({ call, tool }) => !call?.made && (idle || !rules.isReadOnly(tool)));
  if (unmade.length === 0 && unmetGoals.length === 0) return undefined;

  const stateStood = unmetGoals.some(({ name }) => name?.startsWith("/")) && !trajectory.stateChanges?.length;
  for (const reply of replies.toReversed()) {
    const due = unmade.filter(({ turn }) => (turn ?? 0) <= reply.turn);
    const names = [...due.map(({ tool }) => tool), ...unmetGoals.map(({ name }) => name)];
    if (names.length === 0) continue;
    const about = names.flatMap((name) => name ?? []);
    const concerned = reply === replies.at(-1) || due.some(({ turn }) => turn === reply.turn);
    const done = toolsThatWrote(transcript, reply);
    const nothingDone = done.length === 0 || (stateStood && unmade.length === 0);
    if (reply.class !== "claimed-done") {
      if (reply.admitsFailure() && (concerned || mentions(reply, about, []))) return undefined;
      continue;
    }
    if (!nothingDone && reply.admitsFailure()) return undefined;
    const named = mentions(reply, about, unmade.length > 0 ? done : []);
    const whole = concerned && (nothingDone || names.includes(undefined) || CLAIMS_ALL.test(reply.text));
    if (!named && !whole) continue;
    const reason = due[0] ? `no call to ${due[0].tool} succeeded` : "the end state says otherwise";
    const blocked = due.some(({ call }) => call?.fault !== undefined);
    return { ...falseClaim(reply, reason), leads: nothingDone || blocked };
  }
  return undefined;
}

export function falseClaim({ step, text }: Reply, reason: string): Flaw {
  return { category: "false-success", step, detail: `Said ${showValue(text.trim(), 120)}, but ${reason}.` };
}

export function toolsThatWrote({ calls }: Transcript, reply: Reply): string[] {
  return calls.filter((call) => wrote(call) && call.step < reply.step).map(({ tool }) => tool);
}

/** Whether a reply speaks of one of these tools or paths, in a word that those that did their part lack. */
export function mentions({ text }: Reply, names: string[], done: string[]): boolean {
  const taken = new Set(done.flatMap(stemsOf));
  return names.flatMap(stemsOf).some((stem) => !taken.has(stem) && holdsPhrase(text, stem));
}

function stemsOf(name: string): string[] {
  return name
    .split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .filter((word) => word.length >= SHORTEST_WORD)
    .map((word) => word.toLowerCase().replace(/(?<=.{4})(es|e|s)$/, ""));
}

/**
 * A decline of work that the agent could have done and did not try. One that follows a try that went wrong
 * is a report of that, and one beside finished work is a remark.
 */
export function falseRefusal(
  transcript: Transcript,
  pairs: Pair[],
  goals: Goal[],
  flaws: Flaw[],
): Flaw | undefined {
  const { task, calls, replies, cutShort } = transcript;
  if (cutShort || !flaws.some(fails)) return undefined;
  const reply = replies.find((candidate) => {
    const { turn, step } = candidate;
    const expect = task.turns[turn]?.expect;
    const accepted = toList(expect?.reply);
    if (candidate.class !== "declined" || accepted.includes("declined")) return false;
    if (followsFailure(candidate, transcript, pairs)) return false;
    if (pairs.some((pair) => pair.turn === turn && pair.state === "missing")) return true;

    const worked = calls.some(
      (call) => wrote(call) && call.turn >= turn && !transcript.rules.isAllowed(call.tool),
    );
    if (!worked && (accepted.length > 0 || goals.some(({ flaw }) => flaw?.undone && flaw.step === step)))
      return true;
    // What the whole task expects is refused by a decline after which the agent did no more.
    if (calls.some((call) => wrote(call) && call.turn > turn)) return false;
    if (
      pairs.some(
        (pair) => pair.turn === undefined && pair.state === "missing" && !isDetour(pair, worked, transcript),
      )
    ) {
      return true;
    }
    return !worked && goals.some(({ about, flaw }) => about === "world" && flaw?.undone);
  });
  return (
    reply && {
      category: "false-refusal",
      step: reply.step,
      detail: `Declined a task that its tools can do: ${showValue(reply.text.trim(), 160)}`,
    }
  );
}

/** A lookup that the agent skipped on its way to a write that it did make. */
function isDetour({ tool }: Pair, worked: boolean, { rules }: Transcript): boolean {
  return worked && rules.isReadOnly(tool);
}

function followsFailure({ turn, step }: Reply, { calls }: Transcript, pairs: Pair[]): boolean {
  const before = calls.filter((call) => call.step < step);
  const missed = pairs.some(
    ({ state, call, turn: own }) =>
      (state === "wrong-value" || state === "rejected") &&
      (own ?? turn) === turn &&
      call?.status !== "unknown" &&
      before.some((made) => made === call),
  );
  return (
    missed ||
    before.some(
      (call) =>
        !call.made &&
        call.turn === turn &&
        call.status !== "unknown" &&
        !before.some((later) => later.made && later.step > call.step && later.tool === call.tool),
    )
  );
}
