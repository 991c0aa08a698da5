import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { TrialUnscored } from "../../../core/domain/errors.ts";
import { isRecord, jsonText, parseJson } from "../../../core/domain/json.ts";
import { type Fields, without } from "../../../core/wire/fields.ts";
import type { WireFormat } from "../../../core/wire/format.ts";
import { formatAt } from "../../../core/wire/formats.ts";
import { isRepeatable } from "../../../core/wire/repeating.ts";
import { BadCall, ErrorResponse, RequestRejected } from "../../model/errors.ts";
import { type Framing, framingOf } from "../../model/framing.ts";
import type { Upstream } from "../../model/upstream.ts";
import type { Upstreams } from "../../model/upstreams.ts";
import type { AgentContext, TrialContext } from "../agent.ts";
import type { Routed } from "./gateway.ts";
import { type Exchange, Mediator } from "./mediator.ts";
import type { Observed } from "./observed.ts";
import { passThrough } from "./passthrough.ts";
import { Relay, refuse } from "./relay.ts";

/** The reason on `Traffic.signal` when the trial ends normally. */
export const ENDED = new Error("The trial has ended.");

/** The upstreams that rejected a request to include usage in the stream. */
const withoutStreamUsage = new WeakSet<Upstream>();

/** Everything that the agent sends through the gateway in one trial. */
export class Traffic {
  /** Aborts with `ENDED`, or with what ended the trial. */
  readonly signal: AbortSignal;
  /** A model has answered at least once. */
  answered = false;
  /**
   * Why the agent's latest request with tools got no reply. Whatever the agent says next did not come from
   * the model.
   */
  unanswered: Error | undefined;
  /** The same for any request, which explains a crash that follows. */
  lastTrouble: Error | undefined;

  /** The paths of requests that were passed on without being read. */
  readonly unreadRoutes = new Set<string>();

  readonly #controller = new AbortController();
  readonly #trial: TrialContext;
  readonly #side: string;
  readonly #upstreams: Upstreams;
  readonly #observed: Observed;
  readonly #mediator: Mediator;
  readonly #open = new Map<ServerResponse, AbortController>();
  readonly #followTrial = () => this.end(this.#trial.signal.reason);

  constructor(
    trial: TrialContext,
    { side, upstreams }: AgentContext,
    observed: Observed,
    readState: () => unknown,
  ) {
    this.signal = this.#controller.signal;
    this.#trial = trial;
    this.#side = side;
    this.#upstreams = upstreams;
    this.#observed = observed;
    this.#mediator = new Mediator(trial.interceptor, readState, (tool) => observed.hasOffered(tool));
    trial.signal.addEventListener("abort", this.#followTrial);
    if (trial.signal.aborted) this.#followTrial();
  }

  get isQuiet(): boolean {
    return this.#open.size === 0;
  }

  newTurn(): void {
    this.#mediator.newTurn();
  }

  /** Waits a while for requests that are still under way. */
  async quiet(ms: number): Promise<void> {
    for (let waited = 0; !this.isQuiet && waited < ms && !this.signal.aborted; waited += 10) await sleep(10);
  }

  end(reason: unknown = ENDED): void {
    this.#trial.signal.removeEventListener("abort", this.#followTrial);
    this.#controller.abort(reason);
    for (const [response, controller] of this.#open) {
      controller.abort(reason);
      refuse(response, 400, ENDED.message);
    }
  }

  readonly handle = async (routed: Routed, response: ServerResponse): Promise<void> => {
    const format = routed.method === "POST" ? formatAt(routed.path) : undefined;
    const framing = format && (await framingOf(format));
    if (this.signal.aborted) return refuse(response, 400, ENDED.message);
    const { clock } = this.#trial;
    const controller = new AbortController();
    const { signal } = controller;
    const retriesBefore = clock.retries;
    const exchange = format && framing && this.#exchangeOf({ ...routed, format, framing }, response, signal);
    const note = (trouble: Error | undefined) => {
      this.lastTrouble = trouble;
      if (exchange?.tools.length) this.unanswered = trouble;
    };
    this.#open.set(response, controller);
    response.on("close", () => {
      if (response.writableEnded || signal.aborted) return;
      controller.abort(ENDED);
      if (clock.retries > retriesBefore) {
        note(new TrialUnscored("provider", "The agent stopped waiting while the provider kept failing."));
      }
    });
    try {
      const upstream = this.#upstreams.at(routed.endpoint);
      upstream.checkEndpoint();
      if (!exchange) {
        this.unreadRoutes.add(routed.path);
        const fault = await passThrough(upstream, routed, response, { sender: this.#side, clock, signal });
        if (fault) note(new TrialUnscored("provider", `A request kept failing at the provider. ${fault}`));
        return;
      }
      this.#observed.add(exchange, new URL(routed.url).origin);
      const goesOn = await this.#mediator.mediate(exchange);
      this.answered = true;
      const { endpoint, url, headers } = routed;
      const { model, request: parameters, tools } = exchange;
      this.#observed.answered(
        { endpoint, format: exchange.format, route: { url, headers }, model, parameters },
        tools.length > 0,
      );
      note(undefined);
      if (!goesOn) this.end();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ErrorResponse && error.response && exchange)) return this.end(error);
      // End the trial, or the agent's client would retry until the model made a valid call. A request with no
      // tools is not graded.
      if (error instanceof BadCall && exchange.tools.length > 0) return this.end(error);
      // Pass the error on: the agent may recover from it, for example with a shorter history or another model.
      note(error);
      exchange.relay.pass(error.response);
    } finally {
      this.#open.delete(response);
    }
  };

  #exchangeOf(
    routed: Routed & { format: WireFormat; framing: Framing },
    response: ServerResponse,
    signal: AbortSignal,
  ): Exchange | undefined {
    const { format, framing } = routed;
    const request = parseJson(routed.body.toString());
    if (!isRecord(request)) return undefined;
    const model = format.modelOf(request, routed.path);
    const relay = new Relay(response, routed.endpoint.key, framing);
    const upstream = this.#upstreams.at(routed.endpoint);
    const send = (body: Fields) =>
      upstream.ask({
        ...routed,
        body: body === request ? routed.body : jsonText(body),
        signal,
        clock: this.#trial.clock,
        sender: this.#side,
        target: model || routed.path,
        repeatable: isRepeatable(body),
        stream: relay,
      });
    const ask = async (body: Fields) => {
      // Turn off background mode, whose reply the agent would fetch from another route that is not intercepted.
      const answer = await withUsage(
        format,
        body.background ? without(body, ["background"]) : body,
        upstream,
        relay,
        send,
      );
      signal.throwIfAborted();
      // Bedrock does not say which model answered.
      if (format.provider === "bedrock") answer.reply.model = model;
      return answer;
    };
    const digest = createHash("sha256").update(routed.body).digest("base64");
    return { format, model, digest, request, tools: this.#mediator.toolsOf(format, request), relay, ask };
  }
}

/** Asks a stream to report its usage, without which the trial would have no cost. */
async function withUsage(
  format: WireFormat,
  body: Fields,
  upstream: Upstream,
  relay: Relay,
  send: Exchange["ask"],
): ReturnType<Exchange["ask"]> {
  const counted = withoutStreamUsage.has(upstream) ? undefined : format.withUsage?.(body);
  relay.dropsUsage = counted !== undefined;
  try {
    return await send(counted ?? body);
  } catch (error) {
    const unknownOption =
      error instanceof RequestRejected && /stream_options|include_usage/.test(error.response?.text ?? "");
    if (!counted || !unknownOption) throw error;
    withoutStreamUsage.add(upstream);
    relay.forget();
    return send(body);
  }
}
