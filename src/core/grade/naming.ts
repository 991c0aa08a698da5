// Finds which tools a reply refers to.
import { holdsPhrase } from "../match/text.ts";
import { oneOf, phrases } from "./reply/phrases.ts";
import type { Reply } from "./transcript.ts";

const SHORTEST_WORD = 4;
const HAND_OFF_TOOL = /^transfer_?to|hand_?(off|over)|escalat/i;
const HANDING_OVER = phrases(
  oneOf(
    "escalat\\w+, forwarded, passed, handed, flagged, raised, logged, filed, notified, alerted, referred, routed, assigned",
    "(?:transferred|moved|switched) (?:you|this|it|your (?:chat|call|conversation)), let (?!you)\\S+ (?:\\S+ )?know",
    "tickets?, case, request, note, team, colleague, agent, human, specialist, support, staff, department, someone",
    "(?:to|with) (?:billing|finance|sales|our \\w+)",
  ),
);

export function isHandOff(tool: string): boolean {
  return HAND_OFF_TOOL.test(tool);
}

/** Whether a claim is about one of these allowed tools. "I've opened a ticket for your refund" claims no refund. */
export function isAboutAllowed(claim: string, allowed: string[], names: string[]): boolean {
  if (allowed.length === 0) return false;
  const word = HANDING_OVER.exec(claim.toLowerCase())?.[0];
  return mentions(claim, allowed, names) || (word !== undefined && !mentions(word, names));
}

/** Whether a reply declines one of these tools or paths by name, if only in passing. */
export function declinesThese(reply: Reply, names: string[], except: string[]): boolean {
  return reply.declines().some((clause) => mentions(clause, names, except));
}

/** Whether a text has a word from one of these tools or paths, other than a word of those in `except`. */
export function mentions(text: string, names: string[], except: string[] = []): boolean {
  const taken = new Set(except.flatMap(stemsOf));
  return names.flatMap(stemsOf).some((stem) => !taken.has(stem) && holdsPhrase(text, stem));
}

function stemsOf(name: string): string[] {
  return name
    .split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .filter((word) => word.length >= SHORTEST_WORD)
    .map((word) => word.toLowerCase().replace(/(?<=.{4})(es|e|s)$/, ""));
}
