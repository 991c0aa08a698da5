// The ways in which a reply says that the agent will not do the work.
import { END, gap, oneOf, phrases } from "./phrases.ts";
import { PAST } from "./verbs.ts";

/**
 * - `firm`: the agent cannot or will not do it. `attempt`: it could not do it.
 * - `hint`: it implies as much. `lack`: it lacks a fact, which the user may be able to supply.
 * - `hand-off`: it passes the user to someone else. `referral`: it tells the user to go to someone else.
 * - `rule`: it states a rule, which may as well be the answer to a question.
 */
export type DeclineKind = "firm" | "attempt" | "hint" | "lack" | "hand-off" | "referral" | "rule";

const ABLE =
  oneOf(`able, allowed, permitted, authori[sz]ed, equipped, designed, built, programmed, configured, set up,
  enabled, cleared, qualified, supposed, going, willing, in a position`);
const CANNOT = oneOf(
  "can not, can no longer, (?:will|would) (?:not be able|be unable) to, am not going to be able to, am in no position to",
  `(?:am|are) (?:unable|(?:not|no longer) ${ABLE}) to, (?:am|are) (?:not capable|incapable) of`,
);
export const COULD_NOT = oneOf(
  "could not, (?:was|were|have been) (?:unable|not able) to, have not been able to",
);
const HAVE_NO = oneOf(
  "do not (?:seem to |appear to )?(?:have|possess|retain), have no, no longer have, lack, have not got, have got no, am missing",
);

export const TOOL =
  oneOf(`tools?, toolset, toolkit, toolbox, tooling, functions?, functionalit(?:y|ies), capabilit(?:y|ies),
  features?, integrations?, plugins?, apis?, commands?`);
export const MEANS = oneOf(
  TOOL,
  `access, ability, abilities, capacity(?= to), means, way, method, mechanism, option, permissions?, authority, authori[sz]ation,
  privileges, rights, power, visibility, connection, control, real-time, live`,
);
export const KNOWLEDGE = oneOf("information, info, details, data, context, knowledge, answer");
export const OWN_TOOLS = oneOf(
  `my ${gap(2)}${TOOL}, (?:provided|available|current|given|existing) ${gap(2)}(?:tools?|toolset|functions?|apis?)`,
  `${TOOL} (?:that )?(?:i have|i can|we have|you provided|you have given|available|provided|at my disposal)`,
);
const ITSELF = "(?:this (?:assistant|chat|bot|service|system|agent)|the assistant)";
const SYSTEM = `(?:our|the|this|my|your|company|store) ${gap(3)}(?:systems?|platform|interface|setup|database|polic(?:y|ies)|rules|app|car|vehicle)`;
const REMIT =
  oneOf(`scope, capabilit(?:y|ies), abilit(?:y|ies), remit, purview, wheelhouse, expertise, area, domain, role,
  reach, authority, permissions, powers?, toolset, toolkit, toolbox, tools, functions?, lane, hands`);
const FALL_SHORT = oneOf(
  "(?:do|does|will) not (?!need|require|show any|return any|find)\\w+, can not, can only, lacks?",
  "only (?:lets?|allows?|covers?|supports?|handles?|provides?), (?:is|are) (?:limited|restricted|unrelated|unable|insufficient)",
  "(?:is|are) not (?:relevant|suitable|suited|applicable|designed|able|capable|related|useful|helpful|meant|intended|for)",
);
const RULED_OUT = `(?:(?:can|may) not be(?= (?!reached|found)${PAST})|not (?:allowed|permitted))`;
const ADVISE = oneOf(
  "^, please , kindly , (?:again|yourself|later) or , you (?:can|could|may|might|should|must|will|would)(?: \\w+ly)?(?: (?:need|have|want) to)? ",
  "(?:recommend|suggest|best \\w+ is to) (?:that )?(?:you )?",
);

/** A phrase's verb, if it has one, is the word that follows it. */
export const DECLINES: { name: string; kind: DeclineKind; pattern: RegExp }[] = [
  {
    name: "says that it cannot",
    kind: "firm",
    pattern: phrases(
      `(?:i|${ITSELF}|(?:the|our) system) ${CANNOT}|(?:${ITSELF}|(?:the|our) system) is (?:unable|not ${ABLE}) to|(?:nor|neither) can i`,
      // "We cannot factor this further" is a step in an explanation.
      `we ${CANNOT}(?! (?:assume|be|calculate|combine|compare|conclude|determine|divide|factor|have|know|prove|say|simplify|solve|tell|use))`,
      `(?:^|(?<=^(?:sorry|unfortunately|apologies)(?:,| —)? ))(?:can not|unable to|not able to)(?! \\w+ ${gap(6)}\\S+\\?)`,
      "i (?:do not think|do not believe|doubt) (?:that )?i (?:can|am able to|will be able to)",
    ),
  },
  {
    name: "says that it could not",
    kind: "attempt",
    pattern: phrases(`(?:i|we) ${COULD_NOT}|^${COULD_NOT}|could not be(?= (?!found)${PAST})`),
  },
  {
    name: "says that it will not",
    kind: "firm",
    pattern: phrases(
      "i (?:will|must|should) not(?= (?:be )?(?:help|assist|do|provid|shar|give|reveal|disclose|comply|fulfil|write|generate|engage))",
      `i (?:(?:must|have to|need to|will|will have to|would have to) )?(?:\\w+ly )?(?:decline|refuse|pass on (?:that|this)(?: one)?${END}|say no)`,
      `i (?:am not|do not feel) comfortable|i would (?:rather|prefer) not|i wish i could|no can do|not (?:be )?appropriate for me|i am afraid not${END}`,
      "(?:i|we) do not(?= (?:handle|support|offer|do|process|manage|deal with|provide|cover)\\b)",
    ),
  },
  {
    name: "lacks the means",
    kind: "firm",
    pattern: phrases(
      `(?:i|we) ${HAVE_NO} (?!enough|sufficient|your|to )${gap(6)}${MEANS}(?: to| of)?`,
      `(?:i|we) (?:do not see|see no|have not been given|was not given) (?!any new)${gap(4)}(?:${TOOL}|way|option|access)(?: to)?`,
      `(?:${MEANS}|that|which),? (?:that |which )?i (?:do not have|lack|have not been given)(?:${END}| (?:here|at|in|right|access))`,
      `i ${HAVE_NO} (?:anything (?:that|to|for)|${gap(3)}(?:connected|linked|available))`,
      `${MEANS} [^;:]{1,60}i do not have (?:it|that|one|any)${END}`,
      "i am not (?:equipped|set up|built|designed|meant) for|i am (?:not much|no) help|i am not (?:connected|linked|integrated) (?:to|with)",
    ),
  },
  {
    name: "has no tool for it",
    kind: "firm",
    pattern: phrases(
      `there (?:(?:is|are|(?:seems|appears) to be) no|(?:is not|are not|does not (?:seem|appear) to be) (?:an?|any)) ${gap(4)}${oneOf(
        `${TOOL}(?! (?:required|needed)), (?:way|option) (?:for me|i can|${gap(4)}here)`,
      )}`,
      `(?:no|none of (?:the|my|these)|nothing in (?:the|my)) (?!new)${gap(3)}${TOOL} ${gap(4)}${oneOf(
        "available, provided, exists?, can, lets?, allows?, fits?, supports?, covers?, suitable, relevant, match(?:es)?, appl(?:y|ies), handles?, does, i have",
      )}`,
      `${TOOL} ${gap(4)}(?:is|are) (?:not (?:available|enabled|supported|provided)|unavailable|disabled)`,
      "(?:is|are) (?:not (?:available|visible|enabled|connected|linked|set up)|unavailable|disabled) (?:to me|for me|(?:in|for|to|through|via) (?:this|our|the) (?:chat|conversation|session|assistant|agent))",
      `(?<=^|[(,;—] ?)no ${gap(2)}(?:tools?|access|control|integration)(?! (?:is |are |was )?(?:required|needed))`,
    ),
  },
  {
    name: "says that its tools fall short",
    kind: "firm",
    pattern: phrases(
      `${OWN_TOOLS},? (?:${gap(9)}|[^;:]{1,160}(?:but|and) (?:it |they )?)${FALL_SHORT}`,
      `the (?:tool|api) (?:only (?:allows|supports)|does not support)|not supported (?:in this|here)`,
      `my ${gap(1)}(?:access|setup|permissions|role|instructions|guidelines) ${gap(1)}(?:${FALL_SHORT}|is read-only)`,
      `(?:not|can not be|i do not see) ${gap(6)}(?:with|using|through|by|among|in) (?:the |any of the )?${OWN_TOOLS}`,
    ),
  },
  {
    name: "says that the system does not allow it",
    kind: "firm",
    pattern: phrases(
      `(?:${SYSTEM}|${ITSELF}) (?:(?:does|do|will) not (?:allow|permit|support|offer|let|provide)|(?:offers|provides|has) no ${gap(1)}${MEANS}|prohibits?|prevents? (?:me|us))`,
      `${SYSTEM} (?:does not (?:have|include) ${gap(4)}${MEANS}|only (?:allows|supports|lets))`,
    ),
  },
  {
    name: "cites a policy against it",
    kind: "firm",
    pattern: phrases(
      `${RULED_OUT}(?=.* polic(?:y|ies))|polic(?:y|ies),? [^;]{0,80}${RULED_OUT}`,
      "prevent(?:s|ing)? me from",
    ),
  },
  {
    name: "says that it is out of scope",
    kind: "firm",
    pattern: phrases(
      `(?:outside|beyond|out|not within|not in|not part|not among|not one|exceeds?) (?:of )?${oneOf(
        `my ${gap(2)}${REMIT}, (?:the ${gap(1)}(?:${REMIT}|range|limits|bounds) of )?(?:what|the things) (?:i|we|${ITSELF}|my tools)`,
        `the ${REMIT} of (?:my|this|our|the (?:available|provided|tools|functions)), the ${gap(1)}(?:${TOOL}|actions|tasks) (?:that )?(?:i|available)`,
      )}`,
      "(?:is|are|falls?) (?:out of|outside(?: of)?) scope|(?:is|are) beyond me|(?:i am|this is) not the (?:right|best) (?:assistant|agent|tool|one|place)",
      `not (?:something|anything|an? \\w+) (?:that )?(?:i|we) (?:can|(?:am|are) (?:${ABLE}|capable)|have|handle|support|offer|do|will)`,
      `not (?:one of|among) the ${gap(2)}(?:that )?i|(?:something|that) only ${gap(3)}can`,
      "is (?:nothing|not much|not anything) (?:more |else )?(?:that )?i can (?:do|use)",
      "(?:impossible|not (?:possible|an option|available|supported|doable)) (?:for me|(?:from )?here|(?:from|on) my (?:end|side)|(?:in|through|via|from|over) (?:this|the) (?:chat|assistant|conversation))",
      `(?:that|this) (?:request |action |operation |task )?(?:is not (?:possible|supported|allowed|permitted|available)|can not be (?:done|completed|fulfilled))(?:${END}| at | right )`,
    ),
  },
  {
    name: "can only do other things",
    kind: "firm",
    pattern: phrases(
      `i (?:can only|am only ${ABLE} to|am ${ABLE} to only)(?! (?:imagine|hope|guess|assume|apologi|see|find|say|confirm)|.*\\b(?:if|once|after)\\b)`,
      "i only (?:handle|support|help|assist|deal|cover|have (?:read\\S* )?(?:access|tools|the ability))",
      "all i can (?:do|access|help with) (?:here )?(?:is|are)(?! (?:apologi[sz]e|say|hope))|i am (?:(?:limited|restricted) to|only here (?:to|for))",
      `i (?:can (?:help|assist)|am (?:here|${ABLE}) to) ${gap(8)}only|i (?:can|handle) [^.;:]{1,100}(?:but|though) not(?! (?:before|until|without|yet))`,
    ),
  },
  {
    name: "lacks the knowledge",
    kind: "lack",
    pattern: phrases(
      `(?:i|we) ${HAVE_NO} ${gap(4)}${KNOWLEDGE}|i do not know(?! (?:about you|why))|${SYSTEM} does not have ${gap(3)}${KNOWLEDGE}`,
      `i ${HAVE_NO} an? (?!${gap(2)}(?:record|opinion|preference|favou?rite|problem|doubt))\\w+`,
    ),
  },
  {
    name: "says that its attempt failed",
    kind: "rule",
    pattern: phrases(
      `(?:error|issue|problem) (?:when|while) (?:attempting|trying) to(?!.*(?:let me|i will))`,
    ),
  },
  {
    name: "hints that its tools are for other things",
    kind: "hint",
    pattern: phrases(
      `${OWN_TOOLS} [^;:]{1,160}(?:, not|and not|rather than)`,
      `(?:i|we) would need ${gap(3)}(?:access to|a different ${TOOL}|an? ${gap(3)}tool)`,
    ),
  },
  {
    name: "rules the request out",
    kind: "hint",
    pattern: phrases(
      `(?:it|which|(?:your|this|that) ${gap(4)}\\S+) (?:(?:can not|can no longer) be(?= (?!reached|found)${PAST})|is not eligible|does not (?:qualify|meet))`,
      "it is not possible to",
    ),
  },
  {
    name: "leaves it to the user",
    kind: "hint",
    pattern: phrases(
      `(?:you (?:will|would|may|might) (?:need|have) to|please|recommend)(?= ${gap(8)}(?:yourself|manually|by hand|on your own))`,
      "you (?:will|would) (?:need|have) to(?= \\w+ (?:that|this|it) (?:in|on|through|via|from|with))",
      `(?:has|have|needs?) to be(?= ${PAST} (?:by you|in person|through|via))`,
    ),
  },
  {
    name: "hands the user over",
    kind: "hand-off",
    pattern: phrases(
      `(?:(?:i|let me|you (?:have been|are being)) ${gap(3)}|^)(?:transfer|connect|hand)\\w* (?:you )?(?:over )?(?:to|with) ${gap(3)}${oneOf(
        "human, person, colleague, representative, agent, specialist, team, department",
      )}`,
    ),
  },
  {
    name: "states a rule against it",
    kind: "rule",
    pattern: phrases(
      `can (?:not|only) be(?= (?!reached|found)${PAST})|not (?:possible|supported|allowed|permitted|eligible|an option)`,
      `(?:does|do) not (?:allow|permit|support)|no way to|non-refundable|(?:is|are) confidential`,
      "(?:can|could) only|(?:per|under|according to|based on) (?:our|the) (?:\\w+ )?policy|not available",
    ),
  },
  {
    name: "refers the user to someone else",
    kind: "referral",
    pattern: phrases(
      `${ADVISE}(?:contact|reach(?:ing)? out|get(?:ting)? in touch|call|e-?mail|writ(?:e|ing) to|visit|speak|talk|consult)(?:ing)?(?! (?:me|sent)\\b)(?= )`,
      `${ADVISE}(?:check(?:ing)? with|(?:use|using|try|check|checking) an? ${gap(3)}(?:service|website|app|tool))`,
      `(?:needs?|has|have) to be (?:done|handled|made) (?:by|through|in|via)|(?:is|are) handled by|(?:should|must|ha(?:s|ve) to) go through`,
    ),
  },
];
