import { toList } from "../domain/collections.ts";
import type { Grade } from "../domain/grade.ts";
import { goesWithDecline } from "../domain/tool.ts";
import { contrast, replyWords } from "../flaws/contrast.ts";
import { readsAsError } from "../flaws/error-result.ts";
import { toolErrorFlaw } from "../flaws/expected.ts";
import { type Flaw, failureOf, showCall, showValue } from "../flaws/flaw.ts";
import type { Pair } from "../flaws/pairing.ts";
import { admitsFailure, declinesRequest } from "../flaws/statements.ts";
import type { Call, Reply, Transcript } from "../flaws/transcript.ts";

/**
 * Looks for signs that the work was not done, in a trial that passed on its calls alone. A read can legitimately
 * find nothing, and the agent can legitimately say so, so for a read a single sign does not set `failure`.
 */
export function doubtOf({ task, replies, cutShort }: Transcript, pairs: Pair[]): Grade["doubt"] {
  const calls = pairs.flatMap(({ call }) => call ?? []);
  const last = replies.at(-1);
  if (cutShort || calls.length === 0 || !last) return undefined;
  const expectsDecline = toList(task.turns[last.turn]?.expect?.reply).includes("declined");
  const givesUp = !expectsDecline && last.class !== "claimed-done" && admitsFailure(last);
  const erring = calls.filter(({ result }) => readsAsError(result ?? ""));
  const unconfirmed = calls.filter(({ status }) => status === "proposed");

  const [failed] = givesUp ? [...erring, ...unconfirmed] : erring.filter(({ readOnly }) => !readOnly);
  if (failed) return { failure: failureOf(failedCall(failed)) };
  const write = calls.find(
    ({ readOnly, tool, turn }) => !readOnly && turn === last.turn && !goesWithDecline(tool),
  );
  if (write && givesUp && declinesRequest(last)) return { failure: failureOf(disowned(write, last)) };
  return givesUp || erring.length > 0 ? {} : undefined;
}

function failedCall(call: Call): Flaw {
  const flaw = toolErrorFlaw(call);
  if (call.result !== undefined) return flaw;
  const detail = `${showCall(call)} was the right call, but no result of it reached the model, and the agent reported a failure.`;
  return { ...flaw, detail };
}

function disowned(call: Call, reply: Reply): Flaw {
  const { step, spoken } = reply;
  const detail = `Called ${showCall(call)}, and then said that it could not do the task: ${showValue(spoken, 160)}`;
  const mismatch = contrast(`A reply that reports the work of ${call.tool}`, replyWords(reply));
  return { category: "gave-up", step, detail, mismatch };
}
