import * as z from "zod";
import type { ModelConfig } from "../../core/domain/config.ts";
import { TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { parseJson } from "../../core/domain/json.ts";
import { excerpt } from "../../core/domain/text.ts";
import type { Usage } from "../../core/domain/trajectory.ts";
import { visibleText } from "../../core/grade/reply/prose.ts";
import { startConversation } from "../model/conversation.ts";
import { apiOf, endpointOf } from "../model/endpoint.ts";
import { BadCall, RequestRejected } from "../model/errors.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { TrialClock } from "../process/clock.ts";

/** A model that works for passgate, not for the agent under test. */
export interface ModelAccess {
  config: ModelConfig;
  upstreams: Upstreams;
  env: Readonly<Record<string, string | undefined>>;
  clock: TrialClock;
  onUsage(model: string, usage: Usage | undefined): void;
}

interface Question<T> {
  /** For messages: "The judge". */
  who: string;
  instructions: string;
  /** Sent as JSON, so that no text in it can pose as part of the instructions. */
  data: object;
  name: string;
  schema: z.ZodType<T>;
}

const TRIES = 3;
const NO_SUCH_MODEL = /\bHTTP (404|410)\b|model_not_found|decommissioned|deprecated/i;

/** The endpoint does not serve this model, as when it has been retired. */
export class ModelGone extends TrialUnscored {}

/** Asks until the reply fits the schema. A failure here is not the agent's fault, so it throws `TrialUnscored`. */
export async function askStructured<T>(access: ModelAccess, question: Question<T>): Promise<T> {
  try {
    return await askUntilValid(access, question);
  } catch (error) {
    if (!(error instanceof TrialFailed || error instanceof TrialUnscored)) throw error;
    const isGone = error instanceof RequestRejected && NO_SUCH_MODEL.test(error.message);
    const detail = `${question.who} (${access.config.model}) failed. ${error.message}`;
    throw new (isGone ? ModelGone : TrialUnscored)("judge", detail);
  }
}

async function askUntilValid<T>(access: ModelAccess, question: Question<T>): Promise<T> {
  const { config, clock } = access;
  const endpoint = endpointOf(config, access.env);
  const { $schema: _, ...schema } = z.toJSONSchema(question.schema);
  const conversation = startConversation(access.upstreams, {
    sender: question.who,
    neverScored: true,
    endpoint,
    api: apiOf(config, endpoint),
    model: config.model,
    parameters: config.parameters,
    // Some servers ignore the response format.
    instructions: `${question.instructions}\n\nReply with nothing but JSON of this schema: ${JSON.stringify(schema)}`,
  });
  conversation.addUser(JSON.stringify(question.data, null, 1));
  for (let tries = 1; ; tries++) {
    const asked = await conversation
      .ask({ tools: [], clock, output: { name: question.name, schema } })
      .catch((error: unknown) => {
        // Some servers validate the reply against the schema themselves, and report a mismatch as an error.
        if (!(error instanceof BadCall) || tries === TRIES) throw error;
      });
    if (!asked) continue;
    const { reply } = asked;
    access.onUsage(config.model, reply.usage);
    const parsed = question.schema.safeParse(jsonIn(reply.text));
    if (parsed.success) return parsed.data;
    if (tries === TRIES) {
      const last = JSON.stringify(excerpt(reply.refusal ?? reply.text, 200));
      const cut = reply.truncated ? " It was cut short: raise the cap on output tokens in `parameters`." : "";
      throw new TrialUnscored(
        "judge",
        `None of ${TRIES} replies fit the schema. The last was ${last}.${cut}`,
      );
    }
    conversation.addUser(`That does not fit the schema. Reply again.\n${z.prettifyError(parsed.error)}`);
  }
}

/** Takes the JSON out of a code fence, but not out of prose, where it may be a quotation of the agent's. */
function jsonIn(text: string): unknown {
  return parseJson(text) ?? parseJson(visibleText(text).replace(/^```(?:json)?|```$/g, ""));
}

const TEXT_CHARACTERS = 40_000;

/** An agent's reply as its user sees it. The middle of a very long reply is cut, so that the request still fits. */
export function shownText(text: string): string {
  const visible = visibleText(text);
  if (visible.length <= TEXT_CHARACTERS) return visible;
  const half = TEXT_CHARACTERS / 2;
  return `${visible.slice(0, half)}\n[…]\n${visible.slice(-half)}`;
}
