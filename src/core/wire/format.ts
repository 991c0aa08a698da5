import type { ModelReply, ProposedCall } from "../domain/exchange.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { Fields } from "./fields.ts";

export interface CallResult {
  id: string;
  /** The tool's name. A result that was read from a request has it only where the API pairs by name. */
  tool?: string;
  text: string;
  isError?: boolean;
}

/** Gives the new text for each result in turn, or `undefined` to leave it. */
export type ResultRewrite = (result: CallResult) => string | undefined;

/** An event of a stream, whichever framing carried it. */
export interface StreamEvent {
  event?: string;
  data: string;
}

/**
 * `text`: the user may be shown it now. `call`: part of a call for the agent to run. `end`: closes the reply.
 * `usage`: what `withUsage` asks for.
 */
export type EventKind = "text" | "call" | "end" | "usage" | "other";

/** Puts a streamed reply together. */
export interface Assembly {
  add(event: StreamEvent): EventKind;
  /** The reply or error as it would have come unstreamed; `undefined` while the stream has not ended properly. */
  body(): Fields | undefined;
}

/** A request that passgate makes itself, before any tools are added. */
export interface RequestParts {
  model: string;
  parameters?: Fields;
  instructions?: string;
  items: Fields[];
  /** Asks for a reply that is JSON of this schema. */
  output?: { name: string; schema: object };
}

/** A reply that holds either a text or one call, which has the reply's id. */
export interface ScriptedReply {
  id: string;
  model: string;
  text: string;
  call?: { tool: string; args: Fields };
}

/** Where an API's requests go, and how they are authorised. */
export interface Routing {
  /** The provider whose address and key are used unless the config names others. */
  provider: "openai" | "anthropic" | "gemini" | "bedrock";
  /** Whether a POST to this path asks a model for a reply. */
  serves(path: string): boolean;
  /** The address of an unstreamed request under a base URL, or in place of an earlier request's. */
  urlFor(baseUrl: string, model: string): string;
  /** The part of a request's address that comes before the API's own path. */
  baseOf(url: string): string;
  modelOf(request: Fields, path: string): string;
  keyHeaders(key: string): Record<string, string>;
}

/** The tools that a request offers, in its list of tools or inside its conversation. */
export interface ToolList {
  toolsOf(request: Fields): ToolSpec[];
  /**
   * The request with these tools in place of its own. One that is unchanged keeps every field that it had, and one
   * that is gone is no longer declared, listed or referred to.
   */
  withTools(request: Fields, shown: readonly ToolSpec[]): Fields;
  /** The request, no longer forcing the model to call any of these tools by name or, without `isGone`, any tool. */
  withoutChoice(request: Fields, isGone?: (tool: string) => boolean): Fields;
  /**
   * Where the provider keeps the conversation: the tools that this request declares inside it, and whether the
   * request goes on from an earlier one, whose declarations then still hold.
   */
  storedTools?(request: Fields): { declared: ToolSpec[]; inherits: boolean };
  /** Where clients list tools in the prompt: the request without these names, whether or not it offers those tools. */
  withoutNames?(request: Fields, tools: readonly string[]): Fields;
}

/**
 * One model API. An item is an entry of a request's conversation: a message, a call or a result.
 * Nothing here changes what it is given, and fields that it does not know are kept.
 */
export interface WireFormat extends Routing, ToolList {
  api: string;
  /** The fields of a request that are not model parameters. */
  contentFields: readonly string[];
  /** The field of a message that holds its text or its parts. */
  partsField: "content" | "parts";
  /** What ties a result to its call. Where it is the tool's name, calls need no id. */
  pairsBy: "id" | "tool";
  framing: "server-sent-events" | "aws-event-stream";

  request(parts: RequestParts): Fields;
  instructionsOf(request: Fields): string;

  userItem(text: string): Fields;
  itemsOf(request: Fields): Fields[];
  withItems(request: Fields, items: Fields[]): Fields;
  isModelItem(item: Fields): boolean;
  callsIn(item: Fields): ProposedCall[];
  resultsIn(item: Fields): CallResult[];
  rewriteResults(item: Fields, rewrite: ResultRewrite): Fields;
  /** Where thinking is bound to all that came before it: the signature of a message's part, if the part is thinking. */
  thinkingSignature?(part: Fields): unknown;
  resultItems(results: readonly CallResult[]): Fields[];
  /** Where the provider keeps the conversation: the request that goes on from this reply, without its items. */
  storedSequel?(request: Fields, reply: Fields): Fields | undefined;

  /** `undefined` when the body holds no reply. */
  readReply(body: Fields): ModelReply | undefined;
  /** The reply with its calls replaced, in the order of `readReply`; `undefined` drops one. */
  withCalls(reply: Fields, calls: readonly (ProposedCall | undefined)[]): Fields;
  /** A reply of passgate's own making, for a stand-in model. */
  scriptedReply(reply: ScriptedReply): Fields;
  /** The reply as items for the next request. */
  replay(reply: Fields): Fields[];

  /**
   * For APIs whose streams report usage only on request: the request with that option, or `undefined` if not
   * needed.
   */
  withUsage?(request: Fields): Fields | undefined;
  assemble(): Assembly;
  /** The inverse of `assemble`. */
  streamOf(reply: Fields, request: Fields): StreamEvent[];
}

/** The same for a call and its result. */
export function pairKey({ pairsBy }: WireFormat, callOrResult: Pick<CallResult, "id" | "tool">): string {
  return callOrResult[pairsBy] ?? "";
}
