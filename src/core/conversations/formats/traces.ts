// Finds the requests and the tools' runs in each trace, by whichever convention its spans follow.
import { groupBy } from "../../domain/collections.ts";
import { isRecord, sameJson } from "../../domain/json.ts";
import { stringOf } from "../../wire/fields.ts";
import {
  callsMadeIn,
  type Entry,
  type Found,
  type Part,
  type RecordedCall,
  type Skip,
} from "../conversation.ts";
import type { Convention } from "./convention.ts";
import { genAi } from "./genai.ts";
import { openInference } from "./openinference.ts";
import { idOf } from "./parts.ts";
import { type Span, spansIn, unflattened } from "./spans.ts";
import { type Request, type Thread, threadsOf } from "./threads.ts";

const CONVENTIONS: Convention[] = [genAi, openInference];

interface Trace {
  id: string;
  requests: Request[];
  runs: RecordedCall[];
  skipped: Skip[];
}

export function readTraces(entries: readonly Entry[]): Found {
  const traces = [...groupBy(spansIn(entries), (span) => span.trace)].map(([id, spans]) =>
    readTrace(id, spans),
  );
  const skipped = traces.flatMap((trace) => trace.skipped);
  const related = groupBy(
    traces.flatMap((trace) => trace.requests),
    ({ session, trace }) => session ?? trace,
  );
  const requests = [...related.values()].flatMap((all) => {
    const working = all.filter(usesTools);
    return all.filter((request) => {
      if (!isAside(request, working)) return true;
      const reason = "It is a side request with no tools, such as a guardrail or a title.";
      skipped.push({ origin: request.origin, reason });
      return false;
    });
  });
  const runs = new Map(traces.map((trace) => [trace.id, trace.runs]));
  const threads = threadsOf(requests);
  for (const thread of threads)
    addResults(
      thread,
      [...thread.traces].flatMap((id) => runs.get(id) ?? []),
    );
  return { conversations: threads.map(({ origin, turns, tools }) => ({ origin, turns, tools })), skipped };
}

function readTrace(id: string, spans: Span[]): Trace {
  const known = spans.flatMap((span) =>
    CONVENTIONS.flatMap((convention) => {
      const kind = convention.kindOf(span);
      return kind ? { span, convention, kind } : [];
    }),
  );
  const parents = new Map(spans.map((span) => [span.id, span.parent]));
  const toolSpans = new Set(known.filter(({ kind }) => kind === "tool").map(({ span }) => span.id));
  // What happens inside a tool, such as the work of another agent, is replaced by that tool's stub.
  const outer = known.filter(({ span }) => !ancestorsOf(span, parents).some((above) => toolSpans.has(above)));
  const session = [...outer.map(({ span }) => span), ...spans].map(sessionOf).find(Boolean);

  const runs = outer
    .filter(({ kind }, index) => kind === "tool" && outer[index - 1]?.span !== outer[index]?.span)
    .map(({ span, convention }) => runOf(span, convention));
  const requestsOf = (wanted: string) =>
    outer
      .filter(({ kind }) => kind === wanted)
      .map(({ span, convention }): Request => {
        const { origin, start } = span;
        return { ...convention.exchange(span), origin, start, trace: id, session };
      })
      .filter(({ input }) => input.some(({ type }) => type !== "instructions"));

  const requests = requestsOf("model");
  const [agent] = requests.length > 0 ? [] : requestsOf("agent");
  if (agent) {
    const calls = runs.map((run): Part => ({ type: "call", call: { ...run, args: run.args ?? {} } }));
    const listsCalls = agent.output.some(({ type }) => type === "call");
    requests.push(listsCalls ? agent : { ...agent, output: [...calls, ...agent.output] });
  }
  const silent = known.find(({ kind }) => kind === "model") ?? known[0];
  const reason = silent
    ? `The trace has no message content. ${silent.convention.contentFix}`
    : "The trace has no spans that follow the OpenTelemetry GenAI or OpenInference conventions.";
  const skipped = requests.length > 0 ? [] : spans.slice(0, 1).map(({ origin }) => ({ origin, reason }));
  return { id, requests, runs, skipped };
}

function ancestorsOf({ parent }: Span, parents: Map<string, string | undefined>): string[] {
  const found = new Set<string>();
  for (let id = parent; id && !found.has(id); id = parents.get(id)) found.add(id);
  return [...found];
}

function sessionOf({ attributes }: Span): string | undefined {
  return idOf(attributes["gen_ai.conversation.id"] ?? unflattened(attributes, "session.id"));
}

function runOf(span: Span, convention: Convention): RecordedCall {
  const run = convention.call(span);
  if (span.failure === undefined && !run.error) return run;
  const thrown = span.events.find(({ name }) => name === "exception")?.attributes["exception.message"];
  return {
    ...run,
    error: true,
    result: run.result ?? `Error: ${stringOf(thrown) || span.failure || "failed"}`,
  };
}

function usesTools({ tools, input, output }: Request): boolean {
  return tools.length > 0 || [...input, ...output].some(({ type }) => type === "call" || type === "result");
}

/** Where the tools' definitions were not recorded, only its instructions tell a side request from the agent's. */
function isAside(request: Request, working: Request[]): boolean {
  const instructions = ({ input }: Request) => input.filter(({ type }) => type === "instructions");
  const own = instructions(request);
  const isAlike = (other: Request) =>
    (own.length > 0 || other.tools.length === 0) && sameJson(own, instructions(other));
  return working.length > 0 && !usesTools(request) && !working.some(isAlike);
}

/** A tool's span says whether the call failed, and has the result of a call that no request followed. */
function addResults(thread: Thread, runs: RecordedCall[]): void {
  const calls = callsMadeIn(thread);
  const unused = new Set(runs);
  const ways: ((call: RecordedCall, run: RecordedCall) => boolean)[] = [
    (call, run) => !!call.id && call.id === run.id,
    (call, run) => !(call.id && run.id) && sameJson(call.args, run.args),
    (call, run) => !(call.id && run.id) && (!isRecord(run.args) || call.result === undefined),
  ];
  const open = new Set(calls);
  for (const fits of ways) {
    for (const call of open) {
      const run = [...unused].find((each) => each.tool === call.tool && fits(call, each));
      if (!run) continue;
      unused.delete(run);
      open.delete(call);
      call.result ??= run.result;
      call.error ||= run.error;
    }
  }
}
