import { isRecord } from "../../core/domain/json.ts";
import type { WrittenTask } from "../../core/suite/written-task.ts";
import { wasRedacted } from "../process/secrets.ts";

type Expectation = NonNullable<WrittenTask["expect"]>;

/** Trials are graded on the real text, which never equals a redacted value. So any value is accepted in its place. */
export function withoutRedacted(expect: Expectation): Expectation {
  const loose = loosened(expect) as Expectation;
  return wasRedacted(expect.answer) ? { ...loose, answer: { $regex: "\\S" } } : loose;
}

function loosened(matcher: unknown): unknown {
  if (!wasRedacted(matcher)) return matcher;
  if (Array.isArray(matcher)) return matcher.map(loosened);
  if (!isRecord(matcher)) return { $exists: true };
  const fields = Object.entries(matcher).filter(([key]) => !wasRedacted(key));
  return Object.fromEntries(fields.map(([key, item]) => [key, loosened(item)]));
}
