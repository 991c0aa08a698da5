import { unique } from "../domain/collections.ts";
import { isRecord, jsonText, parseJson } from "../domain/json.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf } from "./fields.ts";
import { type Finish, finishIn, isClean } from "./finish-reason.ts";

/** What a response that holds no reply says, whichever server wrote it. */
export interface ErrorBody {
  /** The response's status, or the one that an error inside a 200 stands for. */
  status: number;
  /** The error's type and codes. */
  labels: string;
  message: string;
  /** The field of the request that the error is about. */
  param: string;
  /** It comes with the model's output, which the server could not use. */
  hasGeneration: boolean;
  finish: Finish;
  isHtml: boolean;
  /** Gemini names the quota that was exceeded. */
  isDailyQuota: boolean;
  waitMs: number | undefined;
}

const MESSAGE_CHARACTERS = 4000;

export function readErrorBody(status: number, text: string): ErrorBody {
  const body = parseJson(text);
  // Gemini wraps its errors in a list, and OpenRouter may put one inside a choice.
  const outer = fieldsOf(Array.isArray(body) ? body[0] : body);
  const inner = outer.error ?? listOf(outer.choices)[0]?.error;
  const error = isRecord(inner) ? inner : outer;
  const codes = [error.type, error.code, error.status, fieldsOf(error.details).error_code];
  const labels = unique([...codes, fieldsOf(error.metadata).reason].map(stringOf).filter(Boolean)).join(", ");
  const finish = finishIn(outer);
  const said =
    stringOf(error.message ?? error.Message ?? inner ?? outer.detail) ||
    (isClean(finish) || inner ? summaryOf(text) : `The reply ended with "${finish.reason}".`);
  const retrySeconds = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(text)?.[1];
  return {
    status: status < 300 ? statusWithin(error, labels) : status,
    labels,
    message: [said, rawCauseOf(error)].filter(Boolean).join(": ").slice(0, MESSAGE_CHARACTERS),
    param: stringOf(error.param),
    hasGeneration: Boolean(error.failed_generation),
    finish,
    isHtml: body === undefined && /<html/i.test(text),
    isDailyQuota: /"quotaId":\s*"[^"]*PerDay/.test(text),
    waitMs: retrySeconds === undefined ? undefined : Number(retrySeconds) * 1000,
  };
}

/** OpenRouter says only "Provider returned error", and keeps the provider's own words here. */
function rawCauseOf(error: Fields): string {
  const { raw } = fieldsOf(error.metadata);
  return (isRecord(raw) ? jsonText(raw) : stringOf(raw)).replace(/\s+/g, " ").trim();
}

function statusWithin(error: Fields, labels: string): number {
  const given = countOf(Number(error.code)) ?? 0;
  if (given >= 400 && given < 600) return given;
  if (/rate_limit|slow_down|RESOURCE_EXHAUSTED/i.test(labels)) return 429;
  return /invalid_(request|prompt|api_key)|authentication_error/.test(labels) ? 400 : 502;
}

function summaryOf(text: string): string {
  const title = /<title>([^<]*)/i.exec(text)?.[1];
  return (title ?? text.slice(0, 2000)).replace(/\s+/g, " ").trim() || "an empty body";
}
