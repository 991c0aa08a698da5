import { unique } from "../domain/collections.ts";
import { isRecord, parseJson } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import { countOf, fieldsOf, listOf, stringOf } from "./fields.ts";

/**
 * Why a request brought no reply. `key` and `quota` hold for every request, `rejected` for this one as it
 * stands; `rate-limit` and `transient` may pass.
 */
export interface Failure {
  kind: "key" | "quota" | "rejected" | "rate-limit" | "transient";
  detail: string;
  /** The wait that the provider asked for. */
  waitMs?: number;
}

const SPENT_CODE = /insufficient_quota|credit_balance|spend_limit|billing_(hard_limit|not_active|error)/;
const SPENT_TEXT = /credit balance is too low|"quotaId":\s*"[^"]*PerDay/;
const BAD_KEY = /invalid_api_key|authentication_error|API_KEY_INVALID|API key not valid|incorrect API key/i;
const RATE_LIMIT = /rate_limit|slow_down|RESOURCE_EXHAUSTED/i;
const OVERFLOW =
  /context_length_exceeded|maximum context length|exceeds? the (available )?context|prompt is too long/i;
const NEVER_FITS = /^Request too large/;
const FILTERED = /content_filter|content_policy|moderation|flagged/i;
const NO_MODEL = /model_not_found|model\b.{0,80}(not found|does not exist)|access to (the )?model/i;

const HINTS: [RegExp, string][] = [
  [
    OVERFLOW,
    "The conversation no longer fits the model's context: shorten the instructions or tool results.",
  ],
  [NEVER_FITS, "One request is larger than the account's limit on tokens, so waiting cannot help."],
  [
    /enable-auto-tool-choice|tool-call-parser/,
    "Start vLLM with --enable-auto-tool-choice and a --tool-call-parser that fits the model.",
  ],
  [/--jinja/, "Start llama-server with --jinja."],
  [
    /v1\/responses|Responses API/i,
    "Set `api: responses` for this model, or `api: chat` if the server lacks it.",
  ],
  [
    /max_(completion_|output_)?tokens/,
    "Servers differ in the name of the cap on tokens: check `parameters`.",
  ],
  [/unsupported_(parameter|value)|unknown_parameter/, "Check `parameters`: they are sent as they are."],
  [FILTERED, "The provider's content filter stopped the prompt."],
  [NO_MODEL, "Check the model's name; on Azure it is the deployment's name."],
  [/DeploymentNotFound/, "On Azure, the model is the deployment's name."],
  [/^HTTP 3/, "Redirects are not followed: use the final address as the base URL."],
  [/^HTTP 40[45]/, "Check the model's name, that the base URL ends as it should (often /v1), and `api`."],
];

/** Reads a response that holds no reply, whatever its status. */
export function failureOf(status: number, text: string): Failure {
  const body = parseJson(text);
  // Gemini wraps its errors in a list, and OpenRouter may put one inside a choice.
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const inner = outer.error ?? listOf(outer.choices)[0]?.error;
  const error = isRecord(inner) ? inner : outer;
  const labels = unique([error.type, error.code, error.status].map(stringOf).filter(Boolean)).join(", ");
  const said = stringOf(error.message ?? inner ?? outer.detail) || summaryOf(text);
  const code = status < 300 ? statusWithin(error.code, labels) : status;
  const detail = `HTTP ${status}${labels && ` (${excerpt(labels, 100)})`}: ${excerpt(said, 500)}`;
  const kind = kindOf(code, labels, said, text, body !== undefined);
  if (kind !== "rejected") return { kind, detail, waitMs: retryDelayIn(text) };
  const hint = HINTS.find(([pattern]) => pattern.test(detail) || pattern.test(said))?.[1];
  return { kind, detail: hint ? `${detail.replace(/[^.!?]$/, "$&.")} ${hint}` : detail };
}

function kindOf(
  status: number,
  labels: string,
  said: string,
  text: string,
  isJson: boolean,
): Failure["kind"] {
  const words = `${labels} ${said}`;
  if (status === 402 || SPENT_CODE.test(labels) || SPENT_TEXT.test(text)) return "quota";
  if (OVERFLOW.test(words) || NEVER_FITS.test(said) || /requires --jinja/.test(said)) return "rejected";
  if (status === 429) return "rate-limit";
  if (status === 401 || (status < 500 && BAD_KEY.test(words))) return "key";
  if (status === 403 && !isJson && /<html/i.test(text)) return "transient";
  if (status === 403) return FILTERED.test(words) || NO_MODEL.test(words) ? "rejected" : "key";
  return status >= 500 || [408, 409, 425, 499].includes(status) ? "transient" : "rejected";
}

/** The status that an error inside a 200 stands for. */
function statusWithin(code: unknown, labels: string): number {
  const given = countOf(Number(code)) ?? 0;
  if (given >= 400 && given < 600) return given;
  if (RATE_LIMIT.test(labels)) return 429;
  return /invalid_(request|prompt|api_key)|authentication_error/.test(labels) ? 400 : 502;
}

function summaryOf(text: string): string {
  const title = /<title>([^<]*)/i.exec(text)?.[1];
  return (title ?? text.slice(0, 2000)).replace(/\s+/g, " ").trim() || "an empty body";
}

function retryDelayIn(text: string): number | undefined {
  const seconds = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(text)?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}
