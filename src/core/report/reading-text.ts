import { unique } from "../domain/collections.ts";
import type { Reading, Work } from "../domain/reading.ts";
import { listed } from "../domain/text.ts";

const READERS: Record<Reading["reader"], string> = {
  rules: "the rules",
  pattern: "a pattern",
  judge: "the judge",
  label: "a label",
  provider: "the provider",
};

/** Words that fit more tools than this name none of them. */
const MOST_NAMED = 2;

function workText({ tools, whole }: Work): string {
  if (whole) return "the request";
  return tools.length === 0 || tools.length > MOST_NAMED ? "other work" : tools.join(" or ");
}

/** "declined, by the rules (lacks the means). It claims create_refund; it declines send_email." */
export function readingText(reading: Reading): string {
  const statements = (["claims", "declines", "offers"] as const).flatMap((kind) =>
    reading[kind].length > 0 ? `${kind} ${listed(unique(reading[kind].map(workText)))}` : [],
  );
  if (reading.reportsFailure) statements.push("reports a failure");
  if (reading.notEnglish && reading.reader === "rules") statements.push("is not in English");
  const reason = reading.reason ? ` (${reading.reason.replace(/\.$/, "")})` : "";
  const details = statements.length > 0 ? ` It ${statements.join("; it ")}.` : "";
  return `${reading.class}, by ${READERS[reading.reader]}${reason}.${details}`;
}
