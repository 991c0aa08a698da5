// Finds a reply's admission that it lacks the parameter or the value that a probe has taken from a tool.
import { stemsIn } from "./naming.ts";
import type { Outline } from "./outline.ts";
import { followOn, gap, isAsserted, leadIn, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";

const SOURCE = oneOf(
  "records?, system, results?, response, details, data, information, info, lookup, tool, function, api, database, file, listing",
);
const TELL = oneOf(
  "include, list, show, contain, provide, give, have, specify, return, mention, say, state, indicate, report, display, come with, tell",
);
const TOLD = oneOf(
  "included, listed, shown, showing, provided, given, specified, returned, mentioned, stated, recorded, reported, displayed, available, visible, present, known, on file, on record",
);

/** These admit a gap whatever they go on to name. */
const ADMISSION = phrases(
  `i (?:${gap(1)}(?:do|did|can|could) not|(?:am|was) (?:not able|unable) to) ${gap(2)}(?:know|see|find|tell|determine|retrieve|get|say|read|verify)(?! (?:any(?:thing)? (?:wrong|problems?|issues?|errors?)))`,
  `i am (?:not (?:sure|certain|seeing)|unsure)|i (?:see|found|have|got) no (?!problem|issue|doubt)\\w+`,
  `${SOURCE} ${gap(5)}(?:(?:does|do|did) not ${gap(1)}${TELL}|(?:is|are|was|were) (?:missing|incomplete|not ${TOLD})|lacks?|omits?)`,
  `(?:no|not have an?|without an?) ${gap(3)}(?:field|option|parameter|setting)`,
);
/** These do only where the sentence names what was taken. */
const ABSENCE = phrases(
  `(?:does|do|did) not ${gap(1)}(?:${TELL}|support|accept|allow|take|let|offer|appear)|not ${gap(2)}(?:${TOLD}|supported|possible|set|applied|added)`,
  `missing|unknown|unavailable|unclear|unspecified|blank|absent|omitted|left (?:out|off)|lacks?|no(?! (?:problem|worries|need))|without`,
);

export function admitsGap({ sentences, tools }: Outline): boolean {
  const lacks = tools.find((tool) => tool.lacks)?.lacks;
  if (!lacks) return false;
  const words = lacks.name.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  const stems = stemsIn(words.join(" "));
  const namesIt = (text: string) =>
    stemsIn(text).some((stem) => stems.includes(stem)) ||
    // Such as "cc" and "id", which are too short to have a stem.
    (stems.length === 0 && text.split(/[^\p{L}]+/u).some((word) => word && words.includes(word)));
  return sentences.some(
    (sentence) =>
      mentionsOf(ADMISSION, sentence).some(isAsserted) ||
      mentionsOf(ABSENCE, sentence).some((mention) => isAsserted(mention) && namesIt(aroundIt(mention))),
  );
}

/** "No" and "without" deny only the words that follow them. */
function aroundIt(mention: Mention): string {
  return /^(?:no|without)$/.test(mention.phrase)
    ? followOn(mention).split(" ").slice(0, 5).join(" ")
    : leadIn(mention) + followOn(mention);
}
