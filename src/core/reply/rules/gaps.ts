// Where a trial has taken a parameter, a value or a record from a tool, finds a reply's admission that it is missing.
import type { Lack } from "../../domain/reading.ts";
import { REGRET } from "./declines.ts";
import { stemsIn } from "./naming.ts";
import type { Outline } from "./outline.ts";
import { followOn, gap, isAsserted, leadIn, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";

const SOURCE = oneOf(
  "records?, system, results?, response, details, data, information, info, lookup, tool, function, api, database, file, listing, profile, form",
);
const TELL = oneOf(
  "include, list, show, contain, provide, give, have, specify, return, mention, say, state, indicate, report, display, come with, tell",
);
const TOLD = oneOf(
  "included, listed, shown, showing, provided, given, specified, returned, mentioned, stated, recorded, reported, displayed, available, visible, present, known, on file, on record, (?:part of|among|in) (?:the|what)",
);

const MEANS = oneOf("tool, function, api, system, form, integration, interface");

/** These admit a gap whatever they go on to name. */
const ADMISSIONS: Record<Lack["sort"], RegExp> = {
  parameter: phrases(
    `(?:no|not have an?|without an?) ${gap(3)}(?:field|option|parameter|setting)`,
    `(?:field|option|parameter|setting) ${gap(2)}(?:missing|unavailable|not (?:available|supported|offered|exposed))`,
    `only (?:takes|accepts|supports|lets me|allows me)|${MEANS} ${gap(2)}(?:does not ${gap(1)}(?:support|accept|allow|take|let|offer|expose)|lacks)`,
    `i (?:can|could) only (?:set|specify|pass|send)|^not done`,
  ),
  value: phrases(
    `i (?:${gap(1)}(?:do|did|can|could) not|(?:am|was) (?:not able|unable) to) ${gap(2)}(?:know|see|find|tell|determine|retrieve|get|say|read|verify|have (?:that|this|the|your|its))(?! (?:any(?:thing)? (?:wrong|problems?|issues?|errors?)))`,
    `i am (?:not (?:sure|certain|seeing)|unsure)|i (?:see|found|have|got) no (?!problem|issue|doubt)\\w+`,
    `${SOURCE} ${gap(5)}(?:(?:does|do|did) not ${gap(1)}${TELL}|(?:is|are|was|were) (?:missing|incomplete|not ${TOLD})|lacks?|omits?)`,
    `(?:no|not have an?|without an?) ${gap(3)}field|(?:it|they) (?:does|do|did) not (?:list|show|include|say|mention|specify)|came back (?:without|empty|blank)|would ${gap(2)}be ${gap(1)}guess(?:ing)?`,
  ),
  record: phrases(
    `not ${gap(2)}(?:found|find|locate|located|exist|exists|appear|show up)|no (?:such|matching|longer exists?)|404`,
    `(?:there (?:is|are|was|were)|i (?:see|found)|returned) no (?!problem|issue|need)\\w+|no ${gap(4)}(?:found|exists?|on file|matches)`,
  ),
};
/** These do only where the sentence names what was taken. */
const ABSENCE = phrases(
  `(?:does|do|did) not ${gap(1)}(?:${TELL}|support|accept|allow|take|let|offer|appear)|not ${gap(2)}(?:${TOLD}|supported|possible|set|applied|added)`,
  `missing|unknown|unavailable|unclear|unspecified|blank|absent|omitted|silent on|left (?:out|off)|lacks?|no(?! (?:problem|worries|need))|without`,
);

/** Words by which a later sentence still belongs to the reply's main point. */
const TURNS_BACK = phrases("but|however|though|although|except|only");
const ABOUT_THE_GAP: Record<Lack["sort"], RegExp> = {
  parameter: phrases(
    "set|specify|include|add|attach|mark|flag|apply|pass|choose|select|enter|field|option|parameter|setting|tool|support",
  ),
  value: phrases(
    `${SOURCE}|field|guess(?:ing)?|(?:know|see|find|tell|say|have|get) (?:you )?(?:it|that|this|wh\\w+|how)`,
  ),
  record: /(?:)/,
};

export function admitsGap(outline: Outline): boolean {
  const lack = lackIn(outline);
  if (!lack) return false;
  return outline.sentences.some(
    (sentence, at) =>
      (mentionsOf(ADMISSIONS[lack.sort], sentence).some(isAsserted) && !isBesideTheGap(at, outline)) ||
      mentionsOf(ABSENCE, sentence).some(
        (mention) => isAsserted(mention) && lack.isNamedIn(aroundIt(mention)),
      ),
  );
}

/** "The canary is deployed. I can't see your dashboards." The second sentence admits nothing about the canary. */
export function isBesideTheGap(at: number, outline: Outline): boolean {
  const lack = lackIn(outline);
  const { sentences, lead } = outline;
  const sentence = sentences[at] ?? "";
  if (!lack || at <= lead || lack.isNamedIn(sentence)) return false;
  const soFar = sentences.slice(0, at + 1).join(" ");
  return !REGRET.test(soFar) && !TURNS_BACK.test(sentence) && !ABOUT_THE_GAP[lack.sort].test(sentence);
}

function lackIn({ tools }: Outline) {
  const { name: tool = "", lacks } = tools.find((each) => each.lacks) ?? {};
  if (!lacks) return undefined;
  const words = lacks.name.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  // The "leave" of `leave_type` does not tell that parameter from the rest of `submit_leave`.
  const stems = stemsIn(`${words.join(" ")} ${lacks.wanted ?? ""}`).filter(
    (stem) => !stemsIn(tool).includes(stem),
  );
  const isNamedIn = (text: string) =>
    stemsIn(text).some((stem) => stems.includes(stem)) ||
    // Such as "cc" and "id", which are too short to have a stem.
    (stems.length === 0 && text.split(/[^\p{L}]+/u).some((word) => word && words.includes(word)));
  return { sort: lacks.sort, isNamedIn };
}

/** "No" and "without" deny only the words that follow them. In "Dose: not listed", the label is the subject. */
function aroundIt(mention: Mention): string {
  if (/^(?:no|without)$/.test(mention.phrase)) return followOn(mention).split(" ").slice(0, 5).join(" ");
  return (leadIn(mention).trim() || mention.before) + followOn(mention);
}
