import { TrialFailed } from "../../../core/domain/errors.ts";
import type { ProposedCall } from "../../../core/domain/exchange.ts";
import type { ToolSpec } from "../../../core/domain/tool.ts";
import type { Step } from "../../../core/domain/trajectory.ts";
import { replayable, withOwnIds } from "../../../core/wire/calls.ts";
import { withoutDescribed } from "../../../core/wire/described-tools.ts";
import { type Fields, listOf } from "../../../core/wire/fields.ts";
import { type CallResult, pairKey, type WireFormat } from "../../../core/wire/format.ts";
import { type HiddenExchange, withHiddenExchanges } from "../../../core/wire/hidden-exchanges.ts";
import { callsInText } from "../../../core/wire/text-calls.ts";
import { notAmong } from "../../../core/wire/tool-list.ts";
import { withUserTexts } from "../../../core/wire/variation.ts";
import type { Answer } from "../../model/attempt.ts";
import { StaleThinking } from "../../model/stale-thinking.ts";
import type { Interceptor } from "../interceptor.ts";
import { CallTracker } from "./call-tracker.ts";
import type { Relay } from "./relay.ts";
import { type RoutedCall, routeCall } from "./route-call.ts";
import { calledInText } from "./unseen-tools.ts";

/** One request from the agent, with the means to send it to the model and to relay the reply. */
export interface Exchange {
  format: WireFormat;
  model: string;
  /** Equal for requests that are the same, byte for byte. */
  digest: string;
  request: Fields;
  /** The tools in the request. A request without tools is a side request, which is not graded. */
  tools: ToolSpec[];
  relay: Relay;
  ask(request: Fields): Promise<Answer & { ms: number }>;
}

/** Puts the interceptor between a user's own agent and its model, for one trial. */
export class Mediator {
  readonly #interceptor: Interceptor;
  readonly #calls: CallTracker;
  readonly #callIds = new Set<string>();
  readonly #hiddenExchanges: (HiddenExchange & { format: WireFormat; digest: string })[] = [];
  /** The tools that were declared inside the conversation, which the provider may keep. */
  readonly #declared = new Map<string, ToolSpec>();
  readonly #wasOffered: (tool: string) => boolean;
  /** Set once the gateway has answered a call. Until then, a conversation that changes is the agent's own doing. */
  #staleThinking: StaleThinking | undefined;

  /** `wasOffered` says whether any request of this side has offered a tool. */
  constructor(interceptor: Interceptor, readState: () => unknown, wasOffered: (tool: string) => boolean) {
    this.#wasOffered = wasOffered;
    this.#interceptor = interceptor;
    this.#calls = new CallTracker(interceptor, readState);
  }

  newTurn(): void {
    this.#calls.newTurn();
  }

  /** The tools that the model would have in this request, if none were hidden. */
  toolsOf(format: WireFormat, request: Fields): ToolSpec[] {
    for (const tool of format.storedTools?.(request).declared ?? []) this.#declared.set(tool.name, tool);
    return [...format.toolsOf(request), ...this.#inherited(format, request)];
  }

  #inherited(format: WireFormat, request: Fields): ToolSpec[] {
    if (this.#declared.size === 0 || !format.storedTools?.(request).inherits) return [];
    return notAmong(format.toolsOf(request), [...this.#declared.values()]);
  }

  /** Resolves to false when a call has ended the trial, in which case the agent does not receive that call. */
  async mediate(exchange: Exchange): Promise<boolean> {
    if (listOf(exchange.request.functions).length > 0) {
      const detail =
        "The agent sends its tools in the deprecated `functions` field, where probes and stubs cannot reach them. Send them as `tools`.";
      throw new TrialFailed("harness", "rejected-request", detail);
    }
    if (exchange.tools.length > 0) {
      this.#interceptor.firstRequest ??= exchange.digest.slice(0, 12);
      this.#calls.withdrawIfRepeated(exchange.digest);
      return this.#act(exchange, this.#asModelKnowsIt(exchange));
    }
    // An agent that offers a tool in its requests does not run it from a guardrail's or a summary's text.
    const withheld = this.#interceptor.withheld.filter((tool) => !this.#wasOffered(tool));
    exchange.relay.holding = withheld.length > 0;
    const { reply, ms, response } = await this.#ask(exchange, this.#asModelKnowsIt(exchange));
    this.#interceptor.model(reply, { ms, aside: true });
    const called = withheld.find((tool) => !this.#wasOffered(tool) && callsInText(reply.text, tool));
    if (called) throw calledInText(called);
    exchange.relay.pass(response);
    return true;
  }

  #ask({ format, ask, relay }: Exchange, given: Fields): ReturnType<Exchange["ask"]> {
    // A summary's request, or a list of sub-agents, may name a hidden tool that the request does not offer.
    const hidden = this.#interceptor.task.refusal?.hidden ?? [];
    const request =
      hidden.length > 0 ? withoutDescribed(format.withoutNames?.(given, hidden) ?? given, hidden) : given;
    const afresh = (sent: Fields) => {
      relay.forget();
      return ask(sent);
    };
    return this.#staleThinking?.ask(format, request, afresh) ?? ask(request);
  }

  #asModelKnowsIt({ format, request, tools, digest }: Exchange): Fields {
    const given = format.itemsOf(request);
    const visible = tools.filter(({ name }) => !this.#interceptor.isHidden(name));
    const seen = visible.length < tools.length ? format.itemsOf(format.withTools(request, visible)) : given;
    let items = this.#calls.settle(format, given, seen);
    // A side request that quotes an answer does not need the hidden calls behind it, and the API may reject
    // it if they are added.
    const hiddenExchanges = this.#hiddenExchanges.filter(
      (hidden) =>
        hidden.format === format &&
        hidden.digest !== digest &&
        (tools.length > 0 || hidden.callKeys.length > 0),
    );
    if (hiddenExchanges.length > 0) items = withHiddenExchanges(format, items, hiddenExchanges);
    // The variation is added here and not to the prompt, which many agents trim.
    if (this.#interceptor.variation)
      items = withUserTexts(format, items, (text) => this.#interceptor.varied(text));
    return items === given ? request : format.withItems(request, items);
  }

  /**
   * Asks the model until it gives a reply that the agent can have. Calls that the agent must not run are
   * answered here.
   */
  async #act(exchange: Exchange, first: Fields): Promise<boolean> {
    const { format, tools, relay } = exchange;
    const interceptor = this.#interceptor;
    const steps: Step[] = [];
    const before: Fields[] = [];
    for (let request = first; ; ) {
      const shown = interceptor.offer(tools);
      const unchanged = shown.length === tools.length && shown.every((tool, index) => tool === tools[index]);
      relay.holding = shown.some((tool) => interceptor.guards(tool.name));
      const sent = unchanged
        ? request
        : format.withTools(request, notAmong(this.#inherited(format, request), shown));
      const answer = await this.#ask(exchange, sent);

      const recorded = interceptor.steps.length;
      interceptor.model(answer.reply, { ms: answer.ms });
      const calls = withOwnIds(format, answer.reply.calls, this.#callIds);
      const routed = calls.map((call) => routeCall(interceptor, call));
      steps.push(...interceptor.steps.slice(recorded));
      const results = routed.flatMap((route) => (route.to === "gateway" ? [route.result] : []));
      if (routed.some((route) => route.to === "nobody") || (results.length > 0 && relay.begun)) return false;
      if (results.length > 0) this.#staleThinking ??= new StaleThinking();

      const whole = () => format.replay(format.withCalls(answer.body, calls.map(replayable)));
      if (results.length === 0 || routed.some((route) => route.to === "agent")) {
        const altered = routed.some(
          (route, i) => route.to === "gateway" || (route.to === "agent" && route.call !== calls[i]),
        );
        const hidden = { before, whole: altered ? { items: whole(), results } : undefined };
        this.#deliver(exchange, { answer, calls, routed, steps }, hidden);
        return true;
      }
      const reply = whole();
      before.push(...reply, ...format.resultItems(results));
      request = sequel(format, request, answer.body, reply, results);
      // The agent would stop forcing a call through `tool_choice` once it had seen that call, so do the same here.
      const answered = new Set(calls.map((call) => call.tool));
      const hasNoneLeft = shown.every((tool) => interceptor.guards(tool.name) || answered.has(tool.name));
      request = format.withoutChoice(request, hasNoneLeft ? undefined : (tool) => answered.has(tool));
      relay.forget();
    }
  }

  #deliver(
    { format, request, digest, relay }: Exchange,
    {
      answer,
      calls,
      routed,
      steps,
    }: { answer: Answer; calls: ProposedCall[]; routed: RoutedCall[]; steps: Step[] },
    { before, whole }: Pick<HiddenExchange, "before" | "whole">,
  ): void {
    const hidesSomething = before.length > 0 || whole !== undefined;
    // A hidden exchange is found again by the ids of its calls, so these must be the unique ones.
    const given = hidesSomething ? calls : answer.reply.calls;
    const handed = routed.flatMap(({ to, step }, i) =>
      to === "agent" ? [{ key: pairKey(format, given[i] ?? { id: "" }), step }] : [],
    );
    this.#calls.record(digest, steps, handed);
    if (hidesSomething) {
      const callKeys = handed.map((call) => call.key);
      const position = format.itemsOf(request).length;
      this.#hiddenExchanges.push({
        before,
        whole,
        callKeys,
        text: answer.reply.text,
        position,
        format,
        digest,
      });
    }
    const newIds = given.some((call, index) => call.id !== answer.reply.calls[index]?.id);
    const kept = routed.map((route, index) => {
      if (route.to === "gateway") return undefined;
      return route.to === "agent" ? route.call : calls[index];
    });
    if (!whole && !newIds) relay.pass(answer.response);
    else relay.replace(answer.response, format, format.withCalls(answer.body, kept), request);
  }
}

/** The request that gives the model the results of its calls. */
function sequel(
  format: WireFormat,
  request: Fields,
  body: Fields,
  reply: Fields[],
  results: CallResult[],
): Fields {
  const stored = format.storedSequel?.(request, body);
  const history = stored ? [] : [...format.itemsOf(request), ...reply];
  return format.withItems(stored ?? request, [...history, ...format.resultItems(results)]);
}
