import * as z from "zod";
import { TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { jsonText, parseJson } from "../../core/domain/json.ts";
import { excerpt } from "../../core/domain/text.ts";
import type { Usage } from "../../core/domain/trajectory.ts";
import { withoutReasoning } from "../../core/reply/text.ts";
import type { RequestParts } from "../../core/wire/format.ts";
import { startConversation } from "../model/conversation.ts";
import { BadCall, RequestRejected } from "../model/errors.ts";
import type { HelperConfig } from "../model/helper-config.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { TrialClock } from "../process/clock.ts";

export interface ModelAccess {
  config: HelperConfig;
  upstreams: Upstreams;
  clock: TrialClock;
  onUsage(usage: Usage | undefined): void;
}

export interface Question<T> {
  /** For messages: "The judge". */
  who: string;
  /** They describe the answer's format too, since some servers have no JSON Schema output or ignore it. */
  instructions: string;
  /** Sent as JSON, so that no text in it can pose as part of the instructions. */
  data: object;
  name: string;
  schema: z.ZodType<T>;
  /** The run can go on without an answer. */
  optional?: boolean;
}

/** Puts a question to a model on behalf of a trial, which is charged for it. */
export type Ask = <T>(config: HelperConfig, question: Question<T>) => Promise<T>;

const TRIES = 3;

/** The models that answered only once the schema was left out of the request. */
const withoutSchemaOutput = new WeakSet<HelperConfig>();

/** The endpoint does not serve this model, as when it has been retired. */
export class ModelGone extends TrialUnscored {}

/** Asks until the reply fits the schema. A failure here is not the agent's fault, so it throws `TrialUnscored`. */
export async function askStructured<T>(access: ModelAccess, question: Question<T>): Promise<T> {
  try {
    return await askWithOrWithoutSchema(access, question);
  } catch (error) {
    if (!(error instanceof TrialFailed || error instanceof TrialUnscored)) throw error;
    const isGone = error instanceof RequestRejected && error.notFound;
    const detail = `${question.who} (${access.config.model}) failed. ${error.message}`;
    throw new (isGone ? ModelGone : TrialUnscored)("judge", detail);
  }
}

async function askWithOrWithoutSchema<T>(access: ModelAccess, question: Question<T>): Promise<T> {
  if (withoutSchemaOutput.has(access.config)) return askUntilValid(access, question, undefined);
  const { $schema: _, ...schema } = z.toJSONSchema(question.schema);
  try {
    return await askUntilValid(access, question, { name: question.name, schema });
  } catch (error) {
    if (!(error instanceof RequestRejected)) throw error;
    const answer = await askUntilValid(access, question, undefined);
    withoutSchemaOutput.add(access.config);
    return answer;
  }
}

async function askUntilValid<T>(
  access: ModelAccess,
  question: Question<T>,
  output: RequestParts["output"],
): Promise<T> {
  const { config, clock } = access;
  const { who: sender, instructions, optional } = question;
  const conversation = startConversation(access.upstreams, {
    ...config,
    sender,
    neverScored: true,
    optional,
    instructions,
  });
  conversation.addUser(jsonText(question.data));
  for (let tries = 1; ; tries++) {
    const asked = await conversation.ask({ tools: [], clock, output }).catch((error: unknown) => {
      // Some servers validate the reply against the schema themselves, and report a mismatch as an error.
      if (!(error instanceof BadCall) || tries === TRIES) throw error;
    });
    if (!asked) continue;
    const { reply } = asked;
    access.onUsage(reply.usage);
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
  return parseJson(text) ?? parseJson(withoutReasoning(text).replace(/^```(?:json)?|```$/g, ""));
}
