// Guesses whether a tool only reads. Only the config, or the tool's own definition, can say that it does.
import type { ToolSpec } from "./tool.ts";

const words = (list: string) => new Set(list.trim().split(/\s+/));

const READS = words(`
  get find fetch lookup look list read search check track show view retrieve describe calculate compute count
  browse inspect grep glob compare estimate convert translate summarize summarise analyze analyse recommend
  suggest explain preview`);

/** These open the description of a lookup, but in a name they may be a write, as in `return_item`. */
const DESCRIBES_READ = words("return answer query access");

/** What a lookup that is named without a verb gives. */
const FINDINGS = words("info information status details balance history weather forecast faq calculator");

/** Openings that fit a lookup, though they do not show by themselves that a tool is one. */
const FITS_LOOKUP = words(
  "a an the how what whether which current latest say tell give provide report display",
);

/** At the end of a name these may be the verb's object, as in `memorize_list`. */
const ALSO_NOUNS = words("list check count track view show estimate preview");

const WRITES = words(`
  add adjust amend append apply approve archive assign block buy cancel change charge clear close commit confirm
  create decrease deduct delete deploy disable download drop edit enable erase escalate exec execute freeze generate
  grant increase insert install invite kill mark merge modify move notify overwrite pay persist publish purge put
  reject remove rename replace reply reserve reset restart restore revoke run save send set submit subscribe sync
  toggle transfer unblock unlock update upload upsert wipe withdraw write`);

/** These are writes only as verbs: `refund_order` writes, and `get_refund` does not. */
const WRITES_AS_VERBS = words(`
  book call credit debit deposit email file flag issue lock log message open order place post process purchase push record redeem refund
  register release request return schedule share start stop store switch top topup trigger`);

/** The word without the ending of "lists", "fetches" or "queries", if the set holds it. */
function isAmong(set: Set<string>, word = ""): boolean {
  return [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")].some((it) =>
    set.has(it),
  );
}

const isWrite = (word?: string) => isAmong(WRITES, word) || isAmong(WRITES_AS_VERBS, word);

/** "Use this tool to …", "A function that …" */
const PREAMBLE =
  /^(?:(?:use|call) (?:this|it)(?: \w+)? to|(?:an?|the|this) (?:\w+ )?(?:tool|function)(?: (?:to|that|which|will))?|tool to|useful (?:to|for when you need to)) /;

/** It errs towards "writes", since a call to a read-only tool never counts as a wrong one. */
export function looksLikeLookup({ name, description = "" }: ToolSpec): boolean {
  const named = name
    .replace(/^mcp__.+?__/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  const text = description
    .toLowerCase()
    .replace(/<\/?\w+>/g, "")
    .replace(/^\W+/, "")
    .replace(PREAMBLE, "");
  const [summary = ""] = text.split(/\n\s*\n|\b(?:args|returns):/);
  const opening = /^[a-z]+/.exec(summary)?.[0];
  // "Finds the order and cancels it. Marks it as seen."
  const laterVerbs = [
    ...summary.matchAll(
      /(?:\b(?:and|or|then|also|will)|[.;]) +(?=([a-z]+) (?:it|them|an?|the|one|its|their)\b)/g,
    ),
  ];
  if (laterVerbs.some(([, verb]) => isWrite(verb) && !isAmong(DESCRIBES_READ, verb))) return false;
  if (/\bcheck (in|out)\b/.test(named.join(" ")) || /^checks?[ -](in|out)\b/.test(text)) return false;
  // SQL, or a query in any other language, may write.
  if (/\b(sql|cypher|graphql)\b/.test(`${named.join(" ")} ${summary}`) && named.includes("query"))
    return false;
  if (named.some((word, index) => /^(and|or|then)$/.test(named[index - 1] ?? "") && isWrite(word)))
    return false;

  const describesRead = isAmong(READS, opening) || isAmong(DESCRIBES_READ, opening);
  if (!describesRead && isWrite(opening) && !/^(run|execute)s? an? (\w+ )?search\b/.test(text)) return false;
  const verbAt = named.findIndex((word) => READS.has(word) || WRITES.has(word));
  const verb = named[verbAt] ?? "";
  if (verbAt === 0) return READS.has(verb);
  if (named.some((word) => WRITES.has(word))) return false;
  if (verbAt > 0) return describesRead || !(ALSO_NOUNS.has(verb) || isWrite(named[0]));

  const namesFinding = named.some((word) => FINDINGS.has(word));
  // `order_status` is a lookup, and `return_item` and `credit_balance` may not be.
  if (isWrite(named[0])) {
    const endsInFinding = /^(status|details|info|history)$/.test(named.at(-1) ?? "");
    return endsInFinding || isAmong(READS, opening) || (namesFinding && describesRead);
  }
  return (
    describesRead || (namesFinding && (!opening || isAmong(FITS_LOOKUP, opening) || FINDINGS.has(opening)))
  );
}
