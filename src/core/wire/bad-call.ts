import type { ProposedCall } from "../domain/exchange.ts";
import { isRecord, parseJson } from "../domain/json.ts";
import type { ErrorBody } from "./error-body.ts";

const CALL_NAMES = [
  "(?:tool|function)[ _-]?(?:calls?|use|invocation)",
  "(?:tool|function) (?:arguments|args|input)",
  "arguments (?:for|of) (?:the )?(?:tool|function)",
];
const CALL = `(?:${CALL_NAMES.join("|")})(?![a-z]|[ _-](?:parser|schema))`;
const OUTPUT = "(?:model(?:'s)?|generated|llm) (?:output|text)";
const BAD = String.raw`(?:invalid|malformed|unpars\w+|unreadable|incomplete|broken|ill-formed|not (?:a )?valid|unknown|undefined)`;
const FAILED = String.raw`(?:fail\w*|error|unable|could ?n[o']t|can ?not|can't)`;
const READING = String.raw`(?:pars(?:e|ed|ing)|decod\w+|deseriali[sz]\w+|extract\w*|unmarshal\w*)\b`;
/** A few words of the same sentence. */
const GAP = "[^.\\n]{0,40}?";

const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"), "i");

/** The error names what the model generated as its cause. */
const BLAMES_MODEL = anyOf(
  "tool_use_failed|failed_generation|output_parse_failed|malformed_(?:function_call|tool_use|model_output)",
  String.raw`\b(?:model|llm|server) (?:has )?(?:produced|generated|emitted|returned|output|made) (?:an? )?(?:${BAD} (?:${CALL}|content|sequence|json|output|arguments|tool|function)|output that)`,
  String.raw`\bmodel(?:'s| generated| produced| emitted)${GAP}${CALL}${GAP}(?:${BAD}|not match|${FAILED})`,
  `${FAILED} to (?:generate|produce) (?:an? )?(?:valid )?${CALL}|failed to call a function`,
  `${FAILED}${GAP}${READING}${GAP}${OUTPUT}|${OUTPUT}${GAP}${FAILED}${GAP}${READING}`,
  String.raw`(?:attempted|tried) to call (?:an? )?(?:\w+ )?(?:tool|function)|model called (?:an? )?(?:\w+ )?(?:tool|function)`,
  // The parsers of open models' output, whose errors name no call: llama.cpp's, Ollama's for XML, and Harmony.
  "failed to parse input at pos|invalid diff: ",
  String.raw`XML syntax error on line|expected element type <\w+> but have`,
  String.raw`unexpected tokens remaining in message header|unexpected token \d+ while expecting start token`,
);

/** Said both of a call that the model has just made, and of an earlier one in the request. */
const UNREADABLE = anyOf(
  `${FAILED}${GAP}${READING}${GAP}${CALL}`,
  `${CALL}${GAP}(?:(?:${READING}|validation)[ _](?:has )?${FAILED}|${FAILED}${GAP}(?:${READING}|validat))`,
  `${CALL}_(?:pars[a-z]+|validation)_(?:error|fail)`,
  `(?:malformed|unpars[a-z]+|unreadable)${GAP}${CALL}|${CALL}${GAP}(?:malformed|not valid JSON|invalid JSON)|invalid JSON${GAP}${CALL}`,
);
const INVALID = anyOf(`${BAD}[ _](?:\\w+ ){0,2}${CALL}`, `${CALL}${GAP}(?:${BAD}|not match)`);

const REQUEST_FIELD = /^(messages|input|contents|tools|functions|function_call|tool_choice)\b/;
const ABOUT_REQUEST = anyOf(
  String.raw`\b(?:messages|input|contents|tools|functions)(?:\[\d|\.\d)|\b(?:in|of) (?:the |your )?(?:request|messages|prompt)\b(?!\.\w)`,
  String.raw`history|previous|preceding|earlier|assistant message|tool (?:message|result|response)|tool_result|(?:call|use)[ _]ids?\b`,
  "invalid (?:json )?schema|definition|declaration|tool[ _]choice|parallel_tool|signature|template|grammar|(?:not |un)support",
);

const SERVER_TROUBLE =
  /\b(timed? ?out|overloaded|service unavailable|out of memory|connection (reset|refused|closed))\b/i;

/** Where an error starts to quote the model's output, which may hold any words. */
const QUOTED_OUTPUT = /\braw[=:]|\blast read:/i;

/**
 * Whose tool call an error complains of: one that the `model` has just generated, or one that the `request`
 * carries. `earlierCalls` gives the calls in the request's history.
 */
export function badCallIn(
  error: ErrorBody,
  earlierCalls: () => readonly ProposedCall[],
): "model" | "request" | undefined {
  const words = `${error.labels}. ${error.message.split(QUOTED_OUTPUT)[0]}`;
  if (error.hasGeneration || error.finish.kind === "malformed") return "model";
  if (error.status >= 500 && SERVER_TROUBLE.test(words)) return undefined;
  if (BLAMES_MODEL.test(words)) return "model";
  const isUnreadable = UNREADABLE.test(words);
  if (!isUnreadable && !INVALID.test(words)) return undefined;
  if (REQUEST_FIELD.test(error.param) || ABOUT_REQUEST.test(words)) return "request";
  const calls = earlierCalls();
  if (calls.some((call) => !isRecord(parseJson(call.arguments)))) return "request";
  // Arguments that parse may still be invalid by the server's rules, which it would report as the client's error.
  return isUnreadable || calls.length === 0 || error.status >= 500 ? "model" : "request";
}
