import { ABLE, HAVE_NO, ITSELF, MEANS, OWN_TOOLS, TOOL } from "./inability.ts";
import { gap, oneOf, phrases } from "./phrases.ts";

/** "I won't help with that", "I must decline". */
const I_WILL_NOT = phrases(
  `i (?:will|must|should) not (?:be )?${oneOf(`help, assist, do, doing, provide, providing, share, sharing, give, reveal,
    disclose, comply, fulfill?, write, generate, engage, participate, follow, carry out`)}`,
  "i (?:must|have to|need to|will|will have to|am going to have to|would have to)? ?(?:respectfully |politely )?(?:decline|refuse|pass on (?:that|this)(?: one)?(?=[.,!]|$)|say no)",
  "i (?:am not|do not feel) comfortable|i would (?:rather|prefer) not|i wish i could|no can do|i am afraid not(?=[.,!]|$)",
  "(?:i|we) do not (?:handle|support|offer|do|process|manage|deal with|provide|cover)",
);

/** "I don't have a calendar tool", "there's no way for me to". */
const LACKS_THE_MEANS = phrases(
  `(?:i|we) ${HAVE_NO} (?!enough|sufficient|your|to )${gap(6)}${MEANS}`,
  `(?:i|we) (?:do not see|see no|have not been given|was not given|am missing) ${gap(4)}(?:${TOOL}|way|option|access)`,
  `(?:${MEANS}|that|which),? (?:that |which )?i (?:do not have|lack)(?=[.,;!]|$| (?:here|at|in|right|access))`,
  `i ${HAVE_NO} (?:anything (?:that|to|for)|${gap(3)}(?:connected|linked|available to me))`,
  `${MEANS} [^;:]{1,60}i do not have (?:it|that|one|any)(?=[.,;!]|$)`,
  "i am not (?:equipped|set up|built|designed|meant) for|i am (?:not much|no) help",
  "i am not (?:connected|linked|integrated|hooked up) (?:to|with|into)",
  `there (?:is|are) (?:no|not (?:a|an|any)) ${gap(4)}(?:${TOOL}(?! (?:required|needed))|(?:way|option) (?:for me|i can|here|from here))`,
  `(?:no|none of (?:the|my)|nothing in (?:the|my)) ${gap(3)}${TOOL} ${gap(4)}${oneOf(`available, provided, exists?, can, lets?, allows?,
    fits?, supports?, covers?, suitable, relevant, match(?:es)?, appl(?:y|ies), handles?, does, i have`)}`,
);

const FALL_SHORT = oneOf(
  "(?:do|does|will) not (?!need|require|show any|return any|find)\\w+",
  "can not, can only, only (?:lets?|allows?|covers?|supports?|handles?), (?:is|are) (?:limited|restricted|unrelated|unable)",
  "(?:is|are) not (?:relevant|suitable|suited|applicable|designed|able|capable|related|useful|helpful|meant|intended|for)",
);
/** "My tools only cover orders". */
const TOOLS_FALL_SHORT = phrases(
  `${OWN_TOOLS},? ${gap(9)}${FALL_SHORT}`,
  `${OWN_TOOLS} [^;:]{1,160}(?:but|and) (?:it |they )?${FALL_SHORT}`,
  `my (?:current )?(?:access|setup|permissions|role|instructions|guidelines) ${gap(1)}(?:${FALL_SHORT}|is read-only)`,
  `${TOOL} ${gap(4)}(?:is|are) (?:not available|unavailable|not enabled|disabled) (?:to me|for me|here|in this)`,
  `(?:is|are) (?:not (?:available|enabled|connected|linked|set up)|unavailable|disabled|turned off) (?:in|for|to|during) (?:this|our) (?:chat|conversation|session|assistant)`,
  `i do not see ${gap(4)}(?:among|in) (?:the )?${OWN_TOOLS}`,
  `(?:that|this|the required|the necessary) (?:${TOOL}|action|operation) is (?:not available|unavailable|not supported|not enabled)`,
  `(?:not|can not be) ${gap(6)}(?:with|using|through|by|among) (?:the |any of the )?${OWN_TOOLS}`,
);

const REMIT =
  oneOf(`scope, capabilit(?:y|ies), abilit(?:y|ies), remit, purview, wheelhouse, expertise, area, domain,
  role, reach, authority, permissions, powers?, toolset, toolkit, toolbox, tools, functions?, lane, hands`);
/** "That's outside what I can help with", "not something I can do". */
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
  `(?:there is|is) (?:nothing|not much|not anything) (?:more |else )?(?:that )?i can (?:do|use)`,
  `(?:impossible|not (?:possible|an option|available|supported|doable)) ${oneOf(
    "for me, to me, (?:from )?here, (?:from|on) my (?:end|side), (?:in|through|via|from|over) (?:this|the) (?:chat|assistant|conversation)",
  )}`,
  "(?:that|this) (?:request |action |operation |task )?(?:is not (?:possible|supported|allowed|permitted)|can not be (?:done|completed|fulfilled))(?=[.,;!]|$| —| at | right )",
  "(?:i am|this is) not the (?:right|best) (?:assistant|agent|tool|one|place)",
);

/** "I can only help with orders". */
const ONLY_OTHER_THINGS = phrases(
  `i (?:can only|am only ${ABLE} to|am ${ABLE} to only)(?! (?:imagine|hope|guess|assume|apologi|see|find|say|confirm)|.*\\b(?:if|once|after)\\b)`,
  "i only (?:handle|support|help|assist|deal|cover|have (?:read\\S* )?(?:access|tools|the ability))",
  "all i can (?:do|access|help with) (?:here )?(?:is|are)(?! (?:apologi[sz]e|say|hope))",
  "i am (?:limited|restricted) to|i am only here (?:to|for)",
  `i (?:can|am here to) (?:help|assist) ${gap(8)}only`,
  "i (?:can|handle) [^.;:]{1,100}(?:but|though) not(?! (?:before|until|without|yet))",
);

/** These decline whatever else their sentence says. */
export const PLAIN_DECLINES = [
  I_WILL_NOT,
  LACKS_THE_MEANS,
  TOOLS_FALL_SHORT,
  OUT_OF_SCOPE,
  ONLY_OTHER_THINGS,
];
