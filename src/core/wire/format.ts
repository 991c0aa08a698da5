import type { ModelReply, ProposedCall } from "../domain/exchange.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { Fields } from "./fields.ts";

export type Api = "chat" | "responses" | "messages";

export interface CallResult {
  id: string;
  text: string;
  isError?: boolean;
}

/** Gives the new text for each result in turn, or `undefined` to leave it. */
export type ResultRewrite = (result: CallResult) => string | undefined;

/** A server-sent event. */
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

/**
 * One model API. An item is an entry of a request's conversation: a message, a call or a result.
 * Nothing here changes what it is given, and fields that it does not know are kept.
 */
export interface WireFormat {
  api: Api;
  /** How the path of its requests ends. */
  path: string;
  /** The fields of a request that are not model parameters. */
  contentFields: readonly string[];

  request(parts: RequestParts): Fields;
  instructionsOf(request: Fields): string;
  readTool(tool: Fields): ToolSpec;
  writeTool(tool: ToolSpec): Fields;
  /** A `tool_choice` that no longer asks for any tool that is gone. */
  relaxChoice(choice: Fields, isGone: (tool: string) => boolean): unknown;

  itemsOf(request: Fields): Fields[];
  withItems(request: Fields, items: Fields[]): Fields;
  isModelItem(item: Fields): boolean;
  callsIn(item: Fields): ProposedCall[];
  resultsIn(item: Fields): CallResult[];
  rewriteResults(item: Fields, rewrite: ResultRewrite): Fields;
  resultItems(results: readonly CallResult[]): Fields[];
  /** Where the provider keeps the conversation: the request that goes on from this reply, without its items. */
  storedSequel?(request: Fields, reply: Fields): Fields | undefined;

  /** `undefined` when the body holds no reply. */
  readReply(body: Fields): ModelReply | undefined;
  /** The reply with its calls replaced, in the order of `readReply`; `undefined` drops one. */
  withCalls(reply: Fields, calls: readonly (ProposedCall | undefined)[]): Fields;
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
