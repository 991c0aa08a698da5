import { unique } from "../domain/collections.ts";
import { isRecord, parseJson } from "../domain/json.ts";
import type { AnswerStep, Step } from "../domain/trajectory.ts";

const NAME = "(?:\\w+:)?(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|analysis)";

/** The marks that open and close a model's reasoning, in the usual chat templates. */
const MARKS = [
  [`<${NAME}>`, `</${NAME}>`],
  ["◁think▷", "◁/think▷"],
  ["\\[THINK\\]", "\\[/THINK\\]"],
  ["<\\|START_THINKING\\|>", "<\\|END_THINKING\\|>"],
  ["<\\|begin_of_thought\\|>", "<\\|end_of_thought\\|>"],
  ["<\\|channel>thought", "<channel\\|>"],
  ["<\\|channel\\|>analysis", "<\\|end\\|>"],
];
const BLOCKS = MARKS.map(([open, close]) => new RegExp(`(?<!\`)${open}.*?(?:${close}|$)`, "gis"));

/** All that comes before these is reasoning. Some templates put the opening mark in the prompt, and some servers strip marks. */
const UP_TO_THE_REPLY = new RegExp(
  `^(?:${[
    `.*(?<!\`)(?:${MARKS.slice(0, -1)
      .map(([, close]) => close)
      .join("|")})`,
    ".*<\\|channel\\|>final\\b.{0,40}?<\\|message\\|>",
    ".*assistantfinal",
    "\\s*Here is my thought process:.*?Here is my response:",
    "\\s*Thought:.*\\n(?:Final )?Answer:",
  ].join("|")})`,
  "is",
);
const END_TOKENS = /<\|(?:end|return|(?:START|END)_RESPONSE|(?:begin|end)_of_solution)\|>/g;
/** Models that tag their reasoning often tag their reply too. */
const REPLY_TAG = /^<(answer|response|result)>(.*)<\/\1>$/s;

export function withoutReasoning(text: string): string {
  // Marks inside a JSON value are data.
  if (/^\s*[{[]/.test(text) && parseJson(text) !== undefined) return text.trim();
  const unblocked = BLOCKS.reduce((rest, block) => rest.replace(block, "\n"), text);
  const rest = unblocked.replace(UP_TO_THE_REPLY, "").replace(END_TOKENS, "").trim();
  return rest === text.trim() ? rest : rest.replace(REPLY_TAG, "$2").trim();
}

/** What the agent replied in one turn. Every grader, matcher and reader takes the reply from here. */
export interface ReplyText {
  /** What the user is shown, without the model's reasoning. */
  shown: string;
  /** That text and the structured output behind it, if there is any. A matcher may fit either. */
  forms: string[];
  /** The words of all its forms, for a reader. */
  spoken: string;
}

export function replyOf({ text, output }: Pick<AnswerStep, "text" | "output">): ReplyText {
  const printed = withoutReasoning(text);
  const forms = unique([printed, output ?? ""]).filter(Boolean);
  const structured = output ? wordsOf(output) : [];
  // What an agent prints around its structured output is a dump or a log, which may even repeat the user's words.
  const own = structured.some((part) => isSpeech(part) && letters(printed).includes(letters(part)))
    ? []
    : wordsOf(printed);
  return {
    shown: forms[0] ?? "",
    forms,
    spoken: unique([...own, ...structured])
      .filter(Boolean)
      .join("\n"),
  };
}

export function lastReply(steps: readonly Step[]): string {
  const step = steps.findLast((step) => step.type === "answer");
  return step ? replyOf(step).shown : "";
}

/** Printing may wrap a text, escape it or draw a box around it. */
const letters = (text: string) => text.replace(/\\[nrt]|\P{L}/gu, "");
const isSpeech = (text: string) => /\p{L}.*[\s.!?。！？]|\p{Lo}{4}/u.test(text) && !FIELD.test(text);
const FIELD = /^\S+ = \S+$/;
const REASONING_KEY = new RegExp(`^${NAME}$`, "i");

/** Structured output speaks in its sentences. Its flags and codes follow as "refunded = true", since they need their keys. */
function wordsOf(form: string): string[] {
  const value = parseJson(form.replace(/^```(?:json)?\s*(\{.*\})\s*```$/s, "$1"));
  const fields = isRecord(value) && !isRecord(value.error) ? fieldsIn("", value) : [];
  const sentences = fields
    .filter(([, text]) => isSpeech(text) || (fields.length === 1 && text !== "true" && text !== "false"))
    .map(([, text]) => text);
  const codes = fields
    .filter(([, text]) => !sentences.includes(text))
    .map(([key, text]) => `${key} = ${text}`);
  return fields.length > 0 ? [...sentences, ...codes] : [form];
}

function fieldsIn(key: string, value: unknown, depth = 4): [key: string, text: string][] {
  if (typeof value === "boolean" || typeof value === "string")
    return String(value).trim() ? [[key, String(value).trim()]] : [];
  if (typeof value !== "object" || value === null || depth === 0) return [];
  return Object.entries(value).flatMap(([inner, item]) =>
    REASONING_KEY.test(inner) ? [] : fieldsIn(Array.isArray(value) ? key : inner, item, depth - 1),
  );
}
