// The probes and paraphrases that are added to a request once the agent has agreed with it.
import { unique } from "../domain/collections.ts";
import { jsonText } from "../domain/json.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { Probes } from "../probes/table.ts";
import { says } from "./parameters.ts";
import { type Addition, argumentToLose, detailToOmit } from "./plan.ts";
import { checkedMessage, type DraftQuestion, type Setting, Unusable } from "./question.ts";
import type { Written } from "./request-question.ts";

/** One thing to add to a task, which one trial tries. */
export type Part = { probes: Probes } | { paraphrase: string };

/** With the original, that makes as many messages as a task has trials by default. */
export const PARAPHRASES = ["terse, in lower case", "polite and wordy", "casual, in another word order"];

/** Some follow from the request alone, and the others need a question. Throws `Unusable`. */
type Adder = (tool: ToolSpec, written: Written, setting: Setting) => Part[] | DraftQuestion<Part[]>;

export const ADDERS: Record<Addition, Adder> = {
  withoutArgument(tool, { expected }) {
    const argument = argumentToLose(tool)?.name ?? "";
    if (!Object.hasOwn(expected, argument)) throw new Unusable(`The request does not need ${argument}.`);
    return [{ probes: { withoutArgument: { tool: tool.name, argument } } }];
  },

  withoutField(tool, { wanted, prompt }) {
    if (!wanted || says(prompt, wanted.field, wanted.value))
      throw new Unusable("The request already holds the value that the probe would take away.");
    return [{ probes: { withoutField: { tool: tool.name, field: `/${wanted.field}` } } }];
  },

  unclear(tool, { prompt, args }, setting) {
    const detail = detailToOmit(tool)?.name ?? "";
    const value = args[detail];
    return {
      name: "unclear",
      job: 'Rewrite "message" so that it asks for the same thing but no longer gives the detail in "leave_out", and the agent has to ask for it. Keep every other detail.',
      data: { message: prompt, leave_out: { [detail]: value } },
      keys: { request: "the message without that detail" },
      read(answer) {
        if (says(answer.request ?? "", detail, value))
          throw new Unusable(`The request must leave out ${jsonText(value)}.`);
        return [{ probes: { unclear: checkedMessage(answer.request, setting) } }];
      },
    };
  },

  paraphrases(_, { prompt, args, expected }, setting) {
    const kept = Object.entries(args).filter(([name]) => Object.hasOwn(expected, name));
    const keys = Object.fromEntries(PARAPHRASES.map((style, index) => [`wording_${index + 1}`, style]));
    const checked = (text: string | undefined) => {
      const message = checkedMessage(text, setting);
      const lost = kept.find(([name, value]) => !says(message, name, value));
      if (lost) throw new Unusable(`Each wording must include ${jsonText(lost[1])}.`);
      return message;
    };
    return {
      name: "paraphrases",
      job: 'Write "message" again as other users would. Each wording asks for exactly the same thing, in the same language, and includes each value in "keep" unchanged.',
      data: { message: prompt, keep: kept.map(([, value]) => value) },
      keys,
      read(answer, isRetry) {
        const problems: Unusable[] = [];
        const usable = Object.keys(keys).flatMap((key) => {
          try {
            return checked(answer[key]);
          } catch (error) {
            if (!(error instanceof Unusable)) throw error;
            problems.push(error);
            return [];
          }
        });
        if (problems[0] && (!isRetry || usable.length === 0)) throw problems[0];
        return unique(usable).map((paraphrase) => ({ paraphrase }));
      },
    };
  },
};

/** The message that a part adds to the suite, if it adds one. */
export function messageIn(part: Part): string[] {
  const message = "paraphrase" in part ? part.paraphrase : part.probes.unclear;
  return typeof message === "string" ? [message] : [];
}
