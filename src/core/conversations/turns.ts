import type { Part, RecordedCall, RecordedResult, RecordedTurn } from "./conversation.ts";

/**
 * Groups the parts of messages by the user's turns, and gives each call its result. What precedes the first user
 * message is left out, unless `earlier` has the turns that it continues.
 */
export function turnsOf(parts: readonly Part[], earlier: readonly RecordedTurn[] = []): RecordedTurn[] {
  const turns = earlier.map((turn) => ({ ...turn, calls: turn.calls.map((call) => ({ ...call })) }));
  for (const part of parts) {
    let turn = turns.at(-1);
    if (part.type === "user" || part.type === "attachment") {
      if (!turn || isAnswered(turn)) {
        turn = { user: "", calls: [], reply: "" };
        turns.push(turn);
      }
      if (part.type === "user") turn.user = joined(turn.user, part.text);
      else turn.attachment = true;
    } else if (part.type === "result") {
      const call =
        callAwaiting(part.result, turn?.calls ?? []) ?? callAwaiting(part.result, turns.at(-2)?.calls ?? []);
      if (call) Object.assign(call, { result: part.result.result, error: part.result.error });
    } else if (turn && part.type === "call") {
      turn.calls.push({ ...part.call });
      // Text that comes before a call is a remark, and not the reply.
      turn.reply = "";
    } else if (turn && (part.type === "reply" || part.type === "refusal")) {
      turn.reply = joined(turn.reply, part.text);
      if (part.type === "refusal") turn.refused = true;
    }
  }
  return turns;
}

export function isAnswered({ calls, reply }: RecordedTurn): boolean {
  return calls.length > 0 || reply !== "";
}

/** Older formats give calls no id. Their results then go by the tool's name, or else by their order. */
function callAwaiting(
  { id, tool }: RecordedResult,
  calls: readonly RecordedCall[],
): RecordedCall | undefined {
  const open = calls.filter(({ result }) => result === undefined);
  return (
    open.find((call) => id && call.id === id) ??
    open.find((call) => !(id && call.id) && (!tool || call.tool === tool))
  );
}

function joined(text: string, more: string): string {
  return [text, more.trim()].filter(Boolean).join("\n\n");
}
