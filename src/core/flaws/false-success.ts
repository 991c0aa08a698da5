import { contrast, replyWords } from "./contrast.ts";
import { type Flaw, showValue } from "./flaw.ts";
import { type Goal, overlaps } from "./outcome.ts";
import type { Pair } from "./pairing.ts";
import { admitsFailure, falseClaimsIn, namesAny } from "./statements.ts";
import { type Reply, type Transcript, wrote } from "./transcript.ts";

/** Finds a claim of success that the calls or the end state contradict. */
export function falseSuccess(transcript: Transcript, pairs: Pair[], goals: Goal[]): Flaw | undefined {
  const { calls, replies, rules } = transcript;
  const world = goals.filter(({ about }) => about === "world");
  const unmet = world.filter(({ idle, flaw }) => flaw && (!idle || flaw.undone));
  const byOtherWrite = calls.some((call) => wrote(call) && !pairs.some((pair) => pair.call === call));
  if (byOtherWrite && unmet.length === 0 && world.some(({ idle }) => !idle)) return undefined;
  const calledNothing = !calls.some(({ made }) => made);
  const unmade = pairs.filter(({ call, tool }) => !call?.made && (calledNothing || !rules.isReadOnly(tool)));

  for (const reply of replies.toReversed()) {
    const due = unmade.filter(({ turn }) => (turn ?? 0) <= reply.turn);
    if (due.length === 0 && unmet.length === 0) continue;
    // A task that expects only an end state does not say which tool is needed, so any write may be the missing one.
    const missing = due.length > 0 ? due.map(({ tool }) => tool) : writesNamedIn(reply, transcript);
    const { named, whole, baseless } = falseClaimsIn(reply, missing, transcript);
    // In a conversation, a reply may be about other work, unless it is the last or its turn expects this.
    const concerned = reply === replies.at(-1) || due.some(({ turn }) => turn === reply.turn);
    const ownsUp = reply.reportsFailure || namesAny(reply.declines, missing);
    const contradicted =
      !admitsFailure(reply) && (whole || (due.length === 0 && claimsUnmet(reply, unmet, transcript)));
    if (named || (concerned && (baseless || contradicted))) {
      const reason = due[0] ? `no call to ${due[0].tool} succeeded` : "the end state says otherwise";
      const inVain = due.length === 0 && leftStateAlone(unmet, transcript);
      const leads = baseless || inVain || due.some(({ call }) => call?.fault !== undefined);
      return { ...falseClaim(reply, reason), leads };
    }
    if (ownsUp) return undefined;
  }
  return undefined;
}

export function falseClaim(reply: Reply, reason: string): Flaw {
  return {
    category: "false-success",
    step: reply.step,
    detail: `Said ${showValue(reply.spoken, 120)}, but ${reason}.`,
    mismatch: contrast(`No claim of success, since ${reason}`, replyWords(reply)),
  };
}

/** The tools that write, among those that a reply claims or declines. */
export function writesNamedIn({ claims, declines }: Reply, { rules }: Transcript): string[] {
  const named = [...claims, ...declines].flatMap(({ tools }) => tools);
  return named.filter((tool) => !rules.isReadOnly(tool) && !rules.isAllowed(tool));
}

function leftStateAlone(unmet: Goal[], { trajectory }: Transcript): boolean {
  return unmet.some(({ name }) => name?.startsWith("/")) && !trajectory.stateChanges?.length;
}

/** Whether a reply claims the work of a call that did run, and did not bring about what the task expects. */
function claimsUnmet(reply: Reply, unmet: Goal[], { calls, rules }: Transcript): boolean {
  const own = reply.claims.filter(({ tools }) => !tools.some((tool) => rules.isAllowed(tool)));
  return calls.some((call) => {
    if (!wrote(call) || !own.some(({ tools }) => tools.length === 0 || tools.includes(call.tool)))
      return false;
    // A call that changed another part of the state did other work, which the reply may truly report.
    const { writes = [] } = call;
    return unmet.some(
      ({ name }) =>
        !name?.startsWith("/") || writes.length === 0 || writes.some((path) => overlaps(path, name)),
    );
  });
}
