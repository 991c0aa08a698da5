// The vocabulary from which the patterns for declines are built.
import { gap, oneOf } from "./phrases.ts";

export const ABLE =
  oneOf(`able, allowed, permitted, authori[sz]ed, equipped, designed, built, programmed, configured,
  set up, enabled, cleared, qualified, supposed, going, willing, in a position`);
export const CANNOT = oneOf(
  "can not, can no longer, will not be able to, would not be able to, am not going to be able to",
  "(?:will|would) be unable to, am in no position to",
  `(?:am|are) (?:unable|(?:not|no longer) ${ABLE}) to, (?:am|are) (?:not capable|incapable) of`,
);
export const COULD_NOT = oneOf(
  "could not, (?:was|were|have been) (?:unable|not able) to, have not been able to",
);
/** After "we cannot", these verbs mark a step in an explanation, not a business turning a customer down. */
export const REASON =
  oneOf(`assume, be, calculate, combine, compare, conclude, determine, divide, factor\\w*, have, identify, ignore,
  know, prove, reduce, say, simplify, solve, take, tell, use`);
export const ITSELF = "(?:this (?:assistant|chat|bot|service|system|agent)|the assistant)";
export const TOOL =
  oneOf(`tools?, toolset, toolkit, toolbox, tooling, functions?, functionality, capabilit(?:y|ies), features?, integrations?,
  plugins?, apis?`);
export const MEANS = oneOf(
  TOOL,
  `access, ability, abilities, capacity, means, way, method, mechanism, option, permissions?, authority,
  authori[sz]ation, privileges, rights, power, visibility, connection, control, real-time, live`,
);
export const KNOWLEDGE = oneOf("information, info, details, data, context, knowledge, answer");
export const HAVE_NO = oneOf(
  "do not (?:seem to |appear to )?(?:have|possess), have no, no longer have, lack, have not got",
);

export const OWN_TOOLS = oneOf(
  `my ${gap(2)}${TOOL}, (?:provided|available) ${gap(2)}(?:tools?|toolset|functions?)`,
  `${TOOL} (?:that )?(?:i have|i can|we have|you provided|you have given|available|provided|at my disposal)`,
);
