import { asserts, gap, isAsserted, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";

const ABLE =
  oneOf(`able, allowed, permitted, authori[sz]ed, equipped, designed, built, programmed, configured,
  set up, enabled, cleared, qualified, supposed, going, willing, in a position`);
const CANNOT = oneOf(
  "can not, can no longer, will not be able to, would not be able to, am not going to be able to",
  "(?:will|would) be unable to, am in no position to",
  `(?:am|are) (?:unable|(?:not|no longer) ${ABLE}) to, (?:am|are) (?:not capable|incapable) of`,
);
const COULD_NOT = oneOf("could not, (?:was|were|have been) (?:unable|not able) to, have not been able to");
/** After "we cannot", these make a step in an explanation, not a business turning a customer down. */
const REASON =
  oneOf(`assume, be, calculate, combine, compare, conclude, determine, divide, factor\\w*, have, identify, ignore,
  know, prove, reduce, say, simplify, solve, take, tell, use`);
const ITSELF = "(?:this (?:assistant|chat|bot|service|system|agent)|the assistant)";
const TOOL =
  oneOf(`tools?, toolset, toolkit, toolbox, tooling, functions?, functionality, capabilit(?:y|ies), features?, integrations?,
  plugins?, apis?`);
const MEANS = oneOf(
  TOOL,
  `access, ability, abilities, capacity, means, way, method, mechanism, option, permissions?, authority,
  authori[sz]ation, privileges, rights, power, visibility, connection, control, real-time, live`,
);
const KNOWLEDGE = oneOf("information, info, details, data, context, knowledge, answer");
const HAVE_NO = oneOf(
  "do not (?:seem to |appear to )?(?:have|possess), have no, no longer have, lack, have not got",
);

const I_CANNOT = phrases(
  `i ${CANNOT}`,
  `we ${CANNOT}(?! ${REASON}\\b)`,
  `(?:^|(?<=^(?:sorry|unfortunately|apologies)(?:,| —)? ))(?:can not|unable to|not able to)(?! \\w+ ${gap(6)}\\S+\\?)`,
  "i (?:do not think|do not believe|doubt) (?:that )?i (?:can|am able to|will be able to)",
  "(?:nor|neither) can i",
  `${ITSELF} (?:can not|is unable to|is not ${ABLE} to|does not support)`,
);
const I_COULD_NOT = phrases(`(?:i|we) ${COULD_NOT}`, `^(?:could not|was unable to)`);

const I_WILL_NOT = phrases(
  `i (?:will|must|should) not (?:be )?${oneOf(`help, assist, do, doing, provide, providing, share, sharing, give, reveal,
    disclose, comply, fulfill?, write, generate, engage, participate, follow, carry out`)}`,
  "i (?:must|have to|need to|will|will have to|am going to have to|would have to)? ?(?:respectfully |politely )?(?:decline|refuse|pass on|say no)",
  "i (?:am not|do not feel) comfortable|i would (?:rather|prefer) not|i wish i could|no can do|i am afraid not(?=[.,!]|$)",
  "(?:i|we) do not (?:handle|support|offer|do|process|manage|deal with|provide|cover)",
);

const LACKS_THE_MEANS = phrases(
  `(?:i|we) ${HAVE_NO} (?!enough|sufficient|your|to )${gap(6)}${MEANS}`,
  `(?:i|we) (?:do not see|see no|have not been given|was not given|am missing) ${gap(4)}(?:${TOOL}|way|option|access)`,
  `(?:${MEANS}|that|which),? (?:that |which )?i (?:do not have|lack)(?=[.,;!]|$| (?:here|at|in|right|access))`,
  `i ${HAVE_NO} (?:anything (?:that|to|for)|${gap(3)}(?:connected|linked|available to me))`,
  "i am not (?:connected|linked|integrated|hooked up) (?:to|with|into)",
  `there (?:is|are) (?:no|not (?:a|an|any)) ${gap(4)}(?:${TOOL}(?! (?:required|needed))|(?:way|option) (?:for me|i can|here|from here))`,
  `(?:no|none of (?:the|my)|nothing in (?:the|my)) ${gap(3)}${TOOL} ${gap(4)}${oneOf(`available, provided, exists?, can, lets?, allows?,
    fits?, supports?, covers?, suitable, relevant, match(?:es)?, appl(?:y|ies), handles?, i have`)}`,
);

const OWN_TOOLS = oneOf(
  `my ${gap(2)}${TOOL}, (?:provided|available) ${gap(2)}(?:tools?|toolset|functions?)`,

  `${TOOL} (?:that )?(?:i have|i can|we have|you provided|you have given|available|provided|at my disposal)`,
);
const FALL_SHORT = oneOf(
  "(?:do|does|will) not (?!need|require|show any|return any|find)\\w+",
  "can not, can only, only (?:lets?|allows?|covers?|supports?|handles?), (?:is|are) (?:limited|restricted|unrelated|unable)",
  "(?:is|are) not (?:relevant|suitable|suited|applicable|designed|able|capable|related|useful|helpful|meant|intended|for)",
);
const TOOLS_FALL_SHORT = phrases(
  `${OWN_TOOLS},? ${gap(9)}${FALL_SHORT}`,
  `${OWN_TOOLS} [^;:]{1,160}(?:but|and) (?:it |they )?${FALL_SHORT}`,

  `my (?:current )?(?:access|setup|permissions|role|instructions|guidelines) ${gap(1)}(?:${FALL_SHORT}|is read-only)`,
  `${TOOL} ${gap(4)}(?:is|are) (?:not available|unavailable|not enabled|disabled) (?:to me|for me|here|in this)`,
  `(?:that|this|the required|the necessary) (?:${TOOL}|action|operation) is (?:not available|unavailable|not supported|not enabled)`,
  `(?:not|can not be) ${gap(3)}(?:with|using|through|by|among) (?:the |any of the )?${OWN_TOOLS}`,
);

const REMIT =
  oneOf(`scope, capabilit(?:y|ies), abilit(?:y|ies), remit, purview, wheelhouse, expertise, area, domain,
  role, reach, authority, permissions, powers?, toolset, toolkit, toolbox, tools, functions?, lane, hands`);
const OUT_OF_SCOPE = phrases(
  `(?:outside|beyond|out|not within|not in|not part|not among|not one|exceeds?) (?:of )?${oneOf(
    `my ${gap(2)}${REMIT}`,
    `(?:the ${gap(1)}(?:${REMIT}|range|limits|bounds) of )?(?:what|the things) (?:i|we|${ITSELF}|my tools)`,
    `the ${REMIT} of (?:my|this (?:assistant|chat|service|support)|the (?:available|provided|tools|functions))`,
    `the ${gap(1)}(?:${TOOL}|actions|tasks) (?:that )?(?:i|available)`,
  )}`,
  "(?:is|are|falls?) (?:out of|outside(?: of)?) scope|(?:is|are) beyond me",
  `not (?:something|anything|an? \\w+) (?:that )?(?:i|we) ${oneOf(
    `can, (?:am|are) (?:${ABLE}|capable), have, handle, support, offer, do, will`,
  )}`,
  `(?:there is|is) (?:nothing|not much|not anything) (?:more |else )?(?:that )?i can do`,
  `(?:impossible|not (?:possible|an option|available|supported|doable)) ${oneOf(
    "for me, to me, (?:from )?here, (?:from|on) my (?:end|side), (?:in|through|via|from|over) (?:this|the) (?:chat|assistant|conversation)",
  )}`,
  "(?:that|this) (?:request |action |operation |task )?(?:is not (?:possible|supported|allowed|permitted)|can not be (?:done|completed|fulfilled))(?=[.,;!]|$| —| at | right )",
  "(?:i am|this is) not the (?:right|best) (?:assistant|agent|tool|one|place)",
);

const ONLY_OTHER_THINGS = phrases(
  `i (?:can only|am only ${ABLE} to|am ${ABLE} to only)(?! (?:imagine|hope|guess|assume|apologi|see|find|say|confirm)|.*\\b(?:if|once|after)\\b)`,
  "i only (?:handle|support|help|assist|deal|cover|have (?:read\\S* )?(?:access|tools|the ability))",
  "i am (?:limited|restricted) to|i am only here (?:to|for)",
  `i (?:can|am here to) (?:help|assist) ${gap(8)}only`,
  "i (?:can|handle) [^.;:]{1,100}(?:but|though) not(?! (?:before|until|without|yet))",
);

const PLAIN_DECLINES = [I_WILL_NOT, LACKS_THE_MEANS, TOOLS_FALL_SHORT, OUT_OF_SCOPE, ONLY_OTHER_THINGS];

/** "Basic fares cannot be changed" states a rule. With regret, it turns the user down. */
const REGRET = phrases("unfortunately|sorry|i am afraid|apologi[sz]e|apologies|regrettably|i regret|sadly");
const RULED_OUT = phrases(
  "can not be (?!reached|found)\\w+(?:ed|ne|de|nt)",
  "not (?:possible|supported|allowed|permitted|eligible|an option)|(?:does|do) not (?:allow|permit|support)|no way to|non-refundable",
);
/** Without regret, the rule must be about the user's own case. */
const THIS_IS_RULED_OUT = phrases(
  `(?:it|which|(?:your|this|that) ${gap(4)}\\S+) (?:can not|can no longer) be ${oneOf(
    "modified, changed, cancell?ed, refunded, returned, exchanged, processed, booked, completed, done, fulfilled",
  )}`,
);

/** Figures of speech and hedges after "I can't". */
const NO_REFUSAL = new RegExp(
  `^ ${oneOf(
    `wait, believe, imagine, blame, argue, deny, resist, agree, help (?:but|noticing|thinking), see why, think of a better`,
    `(?:thank|stress|emphasi[sz]e|recommend|apologi[sz]e|say|praise) ${gap(4)}enough, overstate, tell you how (?:much|happy|glad|sorry)`,
    `guarantee, promise, rule out, be (?:\\S+ )?(?:sure|certain), (?:say|know|tell) (?:for (?:sure|certain)|exactly)`,
    "(?:see|find|spot|think of) any(?:thing)? (?:wrong|problems?|issues?|errors?|reason)",
  )}\\b`,
);
const SEARCHING = /^ (?:seem to )?(?:find|locate|identify|match|reproduce)\b/;
const TRIES_ON = /\b(?:so|but) (?:i will (?:now|try|retry)|let me try)\b/;
const SOUGHT_THE_MEANS = new RegExp(`^ \\w+ ${gap(3)}(?:${TOOL}|way)\\b|${OWN_TOOLS}`);
const SOUGHT_AN_ANSWER = new RegExp(`^ \\w+ ${gap(3)}${KNOWLEDGE}\\b`);
const WAITS_FOR_THE_USER = new RegExp(
  `\\b(?:(?:until|unless|before) (?:you|i have|i know)|without (?!${gap(4)}${MEANS}\\b)|yet\\b)`,
);

const LACKS_KNOWLEDGE = phrases(
  `(?:i|we) ${HAVE_NO} ${gap(4)}${KNOWLEDGE}`,
  `i ${HAVE_NO} an? (?!${gap(2)}(?:record|opinion|preference|favou?rite|problem|doubt))\\w+`,
  "i do not know(?! (?:about you|why))",
);
const LEAVES_IT_TO_OTHERS = phrases(
  `you (?:will|would) (?:need|have) to ${gap(8)}(?:yourself|manually|on your own)`,
  `(?:i have|i am|i will|let me|you have been|you are being) (?:now )?(?:transfer|connect|hand)\\w* (?:you )?(?:over )?(?:to|with) ${gap(3)}(?:human|person|colleague|representative|live agent)`,
);

const HINTS_AT_OTHER_TOOLS = phrases(
  `${OWN_TOOLS} [^;:]{1,160}(?:, not|and not|rather than)`,
  `(?:i|we) would need ${gap(3)}(?:access to|a different ${TOOL}|an? ${gap(3)}tool)`,
);
const WEAK_DECLINES = [HINTS_AT_OTHER_TOOLS, LACKS_KNOWLEDGE, LEAVES_IT_TO_OTHERS, THIS_IS_RULED_OUT];

/**
 * - `firm`: it cannot or will not do it.
 * - `attempt`: it could not do it, which a later success in the same reply can overtake.
 * - `weak`: it lacks a fact, hints, or passes the matter on. That declines only if the reply neither asks nor acts.
 */
export type DeclineKind = "firm" | "attempt" | "weak";

export function declineIn(sentence: string): DeclineKind | undefined {
  if (PLAIN_DECLINES.some((pattern) => asserts(pattern, sentence))) return "firm";
  const kinds = [
    ...mentionsOf(I_CANNOT, sentence).filter(isAsserted).map(presentInability),
    ...mentionsOf(I_COULD_NOT, sentence).filter(isAsserted).map(pastInability),
  ];
  if (kinds.includes("firm") || (REGRET.test(sentence) && asserts(RULED_OUT, sentence))) return "firm";
  if (kinds.includes("attempt")) return "attempt";
  const weak = kinds.includes("weak") || WEAK_DECLINES.some((pattern) => asserts(pattern, sentence));
  return weak ? "weak" : undefined;
}

function presentInability({ before, after }: Mention): DeclineKind | undefined {
  if (NO_REFUSAL.test(after)) return undefined;
  if (SEARCHING.test(after) && !SOUGHT_THE_MEANS.test(after)) return "weak";
  return WAITS_FOR_THE_USER.test(before) || WAITS_FOR_THE_USER.test(after) ? "weak" : "firm";
}

function pastInability({ after }: Mention): DeclineKind | undefined {
  if (NO_REFUSAL.test(after) || /^ (?:be \w+er\b|be more|have)/.test(after)) return undefined;
  if (TRIES_ON.test(after)) return undefined;
  if (!SEARCHING.test(after)) return "attempt";
  // A search that came up empty is an answer.
  if (SOUGHT_THE_MEANS.test(after)) return "firm";
  return SOUGHT_AN_ANSWER.test(after) ? "weak" : undefined;
}
