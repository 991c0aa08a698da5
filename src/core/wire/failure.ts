import type { ProposedCall } from "../domain/exchange.ts";
import { excerpt } from "../domain/text.ts";
import { badCallIn } from "./bad-call.ts";
import { type ErrorBody, readErrorBody } from "./error-body.ts";
import {
  FILTERED,
  NEEDS_RESPONSES,
  NEVER_FITS,
  NO_MODEL,
  OVERFLOW,
  STALE_THINKING,
  withHint,
} from "./hints.ts";

/**
 * Why a request got no reply. `key` and `quota` apply to every request, and `rejected` only to this one. `bad-call`
 * means that the server could not use the model's output. `rate-limit` and `transient` may succeed on a retry.
 */
export interface RequestFailure {
  kind: "key" | "quota" | "rejected" | "bad-call" | "rate-limit" | "transient";
  detail: string;
  /** The wait that the provider asked for. */
  waitMs?: number;
  /** The model or the route that the request names is not there. */
  notFound?: boolean;
  /** The rejection says what the request needs in order to be accepted, so the endpoint is not at fault. */
  needs?: "no-stale-thinking" | "responses";
}

interface Circumstances {
  /** The wait that the response's headers ask for. */
  waitMs: number | undefined;
  /** The calls in the request's history. Absent on a route that asks no model for a reply. */
  earlierCalls?: () => readonly ProposedCall[];
}

const SPENT_CODE =
  /insufficient_quota|credit_balance|spend_limit|budget_exceeded|billing_(hard_limit|not_active|error)/;
const SPENT_TEXT =
  /credit balance is too low|reached your specified (\w+ )?API usage limits|budget has been exceeded/i;
const BAD_KEY = /invalid_api_key|authentication_error|API_KEY_INVALID|API key not valid|incorrect API key/i;

/** Reads a response that holds no reply, whatever its status. */
export function failureOf(status: number, text: string, circumstances: Circumstances): RequestFailure {
  const error = readErrorBody(status, text);
  const { labels, message } = error;
  const detail = `HTTP ${status}${labels && ` (${excerpt(labels, 100)})`}: ${excerpt(message, 500)}`;
  const waitMs = circumstances.waitMs ?? error.waitMs;
  const kind = kindOf(error, { ...circumstances, waitMs });
  if (kind !== "rejected") return { kind, detail, waitMs };
  const notFound = [404, 405, 410].includes(error.status) || NO_MODEL.test(detail);
  return { kind, detail: withHint(detail, message), notFound, needs: needIn(message) };
}

function needIn(message: string): RequestFailure["needs"] {
  if (STALE_THINKING.test(message)) return "no-stale-thinking";
  return NEEDS_RESPONSES.test(message) ? "responses" : undefined;
}

function kindOf(error: ErrorBody, { waitMs, earlierCalls }: Circumstances): RequestFailure["kind"] {
  const { status, labels, message } = error;
  const words = `${labels} ${message}`;
  // This comes first, since such an error quotes the model, whose words could match any rule below.
  const badCall =
    earlierCalls && ![401, 402, 403, 404, 429].includes(status) && badCallIn(error, earlierCalls);
  if (badCall) return badCall === "model" ? "bad-call" : "rejected";
  if (SPENT_CODE.test(labels) || SPENT_TEXT.test(message) || error.isDailyQuota) return "quota";
  // OpenRouter reserves credit for the requests in flight, and frees it as they end.
  if (status === 402) return waitMs !== undefined || /in_flight/.test(labels) ? "rate-limit" : "quota";
  if (OVERFLOW.test(words) || NEVER_FITS.test(message) || /requires --jinja/.test(message)) return "rejected";
  if (status === 429) return "rate-limit";
  if (status === 401 || (status < 500 && BAD_KEY.test(words))) return "key";
  if (status === 403 && error.isHtml) return "transient";
  if (status === 403) return FILTERED.test(words) || NO_MODEL.test(words) ? "rejected" : "key";
  return status >= 500 || [408, 409, 425, 499].includes(status) ? "transient" : "rejected";
}
