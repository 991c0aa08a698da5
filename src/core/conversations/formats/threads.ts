// Joins model requests into conversations. A request may repeat all the history, part of it, or none.
import { canonicalJson, sameJson } from "../../domain/json.ts";
import type { Conversation, Origin, RecordedCall, RecordedTurn } from "../conversation.ts";
import { isAnswered, turnsOf } from "../turns.ts";
import type { Exchange } from "./convention.ts";

export interface Request extends Exchange {
  origin: Origin;
  start: string;
  trace: string;
  /** The id of the conversation, if the trace has one. */
  session?: string;
}

export interface Thread extends Conversation {
  traces: Set<string>;
}

export function threadsOf(requests: readonly Request[]): Thread[] {
  const threads: Thread[] = [];
  /** By their session, their traces and what they ended in. The latest is last. */
  const index = new Map<string, Set<Thread>>();
  const under = (key: string) => [...(index.get(key) ?? [])].reverse();

  for (const request of requests.toSorted((a, b) => Number(a.start > b.start) - Number(a.start < b.start))) {
    const { origin, session, trace } = request;
    const history = turnsOf(request.input);
    const group = session ? `session ${session}` : `trace ${trace}`;
    const near = under(group);
    const elsewhere = session ? [] : openingsOf(request, history).flatMap(under);
    const found =
      firstContinued([...near, ...elsewhere], request, history) ??
      // With the history kept on the provider's side, only the id says that this is the next turn.
      near
        .filter(() => session && history.length === 1)
        .map((thread) => ({
          thread,
          turns: turnsOf([...request.input, ...request.output], thread.turns),
        }))[0];

    const thread = found?.thread ?? { origin, turns: [], tools: [], traces: new Set<string>() };
    if (!found) threads.push(thread);
    for (const key of endingsOf(thread.turns)) index.get(key)?.delete(thread);
    thread.turns = found?.turns ?? turnsOf(request.output, history);
    thread.traces.add(trace);
    const offered = new Set(request.tools.map(({ name }) => name));
    thread.tools = [...thread.tools.filter(({ name }) => !offered.has(name)), ...request.tools];
    for (const key of [group, ...(session ? [] : endingsOf(thread.turns))]) {
      index.get(key)?.delete(thread);
      index.set(key, (index.get(key) ?? new Set<Thread>()).add(thread));
    }
  }
  return threads;
}

function firstContinued(threads: Thread[], request: Request, history: RecordedTurn[]) {
  for (const thread of threads) {
    const turns = continued(thread.turns, request, history);
    if (turns) return { thread, turns };
  }
  return undefined;
}

const keyOf = ({ id, tool, args }: RecordedCall) => canonicalJson([id, tool, args]);

/** What the next request of the conversation will repeat, or answer. */
function endingsOf(turns: readonly RecordedTurn[]): string[] {
  const last = turns.at(-1);
  if (!last) return [];
  if (last.reply) return [`reply ${last.user}\n${last.reply}`];
  return last.calls.slice(-1).flatMap((call) => [`call ${last.user}\n${keyOf(call)}`, `result ${call.id}`]);
}

function openingsOf({ input }: Request, history: RecordedTurn[]): string[] {
  if (history.length > 0) return endingsOf(history.filter(isAnswered)).slice(0, 1);
  return input.flatMap((part) =>
    part.type === "result" && part.result.id ? `result ${part.result.id}` : [],
  );
}

/** The turns with the request added, if it belongs to them. */
function continued(
  known: RecordedTurn[],
  request: Request,
  history: RecordedTurn[],
): RecordedTurn[] | undefined {
  const { input, output } = request;
  const last = known.at(-1);
  if (!last) return undefined;
  if (history.length === 0) {
    const awaited = new Set(last.calls.map(({ id }) => id));
    const results = input.filter((part) => part.type === "result" && awaited.has(part.result.id));
    return results.length > 0 ? turnsOf([...results, ...output], known) : undefined;
  }
  const start = known.findIndex((_, from) =>
    known.slice(from).every(({ user }, index) => user === history[index]?.user),
  );
  if (start < 0) return undefined;
  const startsAfresh = !history.some(isAnswered) && (last.reply || last.calls.some(hasResult));
  // A span may be recorded by two instrumentations. Otherwise, the same first message is a new request.
  if (startsAfresh)
    return turnsOf(output, history)[0]?.reply === last.reply && last.reply ? known : undefined;
  const merged = history.map((turn, index) =>
    mergedTurn(known[start + index], turn, turn === history.at(-1)),
  );
  return turnsOf(output, [...known.slice(0, start), ...merged]);
}

const hasResult = ({ result }: RecordedCall) => result !== undefined;

/** Agents drop old calls from the history that they send, or shorten their results. */
function mergedTurn(known: RecordedTurn | undefined, sent: RecordedTurn, isOpen: boolean): RecordedTurn {
  if (!known) return sent;
  const later = [...sent.calls];
  const calls = known.calls.flatMap((call) => {
    const at = later.findIndex((other) => other.tool === call.tool && sameJson(other.args, call.args));
    const [again] = at < 0 ? [] : later.splice(at, 1);
    if (again) return hasResult(call) ? call : again;
    // A call that the agent neither answered nor repeats is from a reply that it discarded.
    return hasResult(call) || !isOpen ? call : [];
  });
  return { ...(isOpen || !known.reply ? sent : known), calls: [...calls, ...later] };
}
