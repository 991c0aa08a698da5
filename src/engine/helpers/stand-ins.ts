import { withoutMiddle } from "../../core/domain/text.ts";
import type { Step } from "../../core/domain/trajectory.ts";
import { replyOf } from "../../core/reply/text.ts";
import { REDACTED, type Secrets } from "../process/secrets.ts";

/**
 * Hides secrets from a judge or a simulated user without changing the meaning of the text. Each secret gets
 * its own placeholder, so the model can tell them apart, and a placeholder that it repeats can be restored.
 */
export function standInsFor(secrets: Secrets) {
  const found: string[] = [];
  const markOf = (secret: string) => {
    const number = found.indexOf(secret) + 1 || found.push(secret);
    return number === 1 ? REDACTED : `[redacted ${number}]`;
  };
  return {
    hide: (text: string) => secrets.redact(text, markOf),
    restore: (text: string) =>
      text.replace(/\[redacted(?: (\d+))?\]/g, (mark, number = 1) => found[number - 1] ?? mark),
  };
}

const REPLY_CHARACTERS = 40_000;

/** What the user and the agent said to each other. The middle of a very long reply is cut, so that the request still fits. */
export function conversationIn(steps: readonly Step[], hide: (text: string) => string): object[] {
  let replies = 0;
  return steps.flatMap((step): object[] => {
    if (step.type === "user") return [{ user: hide(step.text) }];
    if (step.type !== "answer") return [];
    return [
      {
        id: `reply_${++replies}`,
        agent: withoutMiddle(hide(replyOf(step).forms.join("\n")), REPLY_CHARACTERS),
      },
    ];
  });
}
