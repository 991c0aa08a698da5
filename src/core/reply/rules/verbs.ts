// Any verb can claim an action. These lists only say which verbs do not, unless a tool that writes is named for one.
import { stemmer } from "stemmer";

const IRREGULAR = new Map(
  `sent:send resent:resend set:set reset:reset put:put shut:shut cut:cut split:split made:make paid:pay bought:buy sold:sell
  built:build wrote:write written:write rewritten:rewrite overwritten:overwrite ran:run run:run did:do done:do undone:undo
  took:take taken:take gave:give given:give withdrew:withdraw withdrawn:withdraw froze:freeze frozen:freeze hid:hide
  hidden:hide lit:light begun:begin spun:spin shot:shoot found:find read:read`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);

/** A verb in the past tense, or a past participle. */
export const PAST = `(?:[a-z-]+[a-df-z]ed|used|freed|${[...IRREGULAR.keys()].join("|")})`;

export function stemOf(word: string): string {
  return stemmer(IRREGULAR.get(word) ?? word.replace(/^re-|(?<=^e)-/, ""));
}

function stems(words: string): Set<string> {
  return new Set(words.split(/\s+/).map(stemOf));
}

/** Finding things out. */
const LOOKING =
  stems(`access analyse analyze assess browse calculate check compare compute convert count detect
  determine dig discover display double-check estimate evaluate examine explore fetch filter find gather get grab identify inspect investigate list load
  locate look match narrow obtain pull query rank read reassess recheck research retrieve review scan search see show spot study tell trace track
  translate verify view`);

/** Thinking, talking, trying, and what merely happens to the agent. */
const NO_ACTION =
  stems(`acknowledge advise answer apologise apologize appreciate ask assume attempt clarify compile
  confuse consider consult decide describe discuss draft encounter enjoy exhaust expect experience explain fail give highlight hope
  include indicate intend interpret learn listen mention miss misunderstand need note notice observe offer outline overlook pick
  plan prepare present provide realise realize receive recommend retry round select state struggle suggest summarise
  summarize try understand use want weigh wonder`);

/** What others do, or what describes a thing: "has been shipped", "is located". */
const DESCRIBING =
  stems(`acclaim affect allow believe renowned arrive happen associate attach base call classify decline define delay deliver deny design
  dispatch equip exceeded expire fly insure interest know limit link name occur operate own permit prefer price rate recognize refuse
  reject relate require restrict ship specify store support suppose train unchanged`);

/** These say little without their object: "issue a refund", "send an email", "turn on the fan". */
const GENERAL =
  stems(`activate add adjust apply arrange change complete create do enable execute handle initiate issue make
  modify open perform place process put run send set start submit switch take turn update`);

export const isGeneral = (verb: string) => GENERAL.has(stemOf(verb));
export const isLooking = (verb: string) => LOOKING.has(stemOf(verb));

/** Whether the verb changes something when the agent is its subject. */
export function changesThings(verb: string): boolean {
  return !isLooking(verb) && !NO_ACTION.has(stemOf(verb));
}

/** The same where nobody is named as doing it. */
export function changesThingsInPassive(verb: string): boolean {
  return changesThings(verb) && !DESCRIBING.has(stemOf(verb));
}
