import { withoutReasoning } from "../reply/text.ts";
import { type Fields, textOf } from "./fields.ts";
import type { CallResult, WireFormat } from "./format.ts";

/** What passed between the model and passgate, unseen by the agent, on the way to one reply. */
export interface HiddenExchange {
  /** Earlier replies whose calls passgate answered, with those answers. */
  before: Fields[];
  /**
   * Set if the agent got only part of the reply, or changed arguments: the whole reply, and the results of the
   * calls that the agent did not get.
   */
  whole?: { items: Fields[]; results: CallResult[] };
  /** The calls that the agent got, by which the reply is found in its later requests; failing those, the text. */
  callIds: string[];
  text: string;
  /** How many items the agent's request had. */
  position: number;
}

/** An agent's conversation as the model knows it. An exchange that the agent has dropped from its history stays out. */
export function withHiddenExchanges(
  format: WireFormat,
  items: Fields[],
  exchanges: readonly HiddenExchange[],
): Fields[] {
  const edits = new Map<number, { end: number; items: Fields[] }>();
  for (const exchange of exchanges) {
    const end =
      exchange.callIds.length > 0 ? beforeResults(format, items, exchange) : afterText(items, exchange);
    if (end === undefined) continue;
    let start = end;
    while (start > 0 && format.isModelItem(items[start - 1] ?? {})) start--;
    if (start < exchange.position && exchange.position < end) start = exchange.position;
    const results = format.resultItems(exchange.whole?.results ?? []);
    // With no reply before the results, the provider keeps the conversation, and lacks only passgate's results.
    const reply =
      start === end ? [] : [...exchange.before, ...(exchange.whole?.items ?? items.slice(start, end))];
    edits.set(start, { end, items: [...reply, ...results] });
  }
  const restored = [...items];
  for (const [start, edit] of [...edits].sort(([a], [b]) => b - a)) {
    restored.splice(start, edit.end - start, ...edit.items);
  }
  return restored;
}

function beforeResults(format: WireFormat, items: Fields[], { callIds }: HiddenExchange): number | undefined {
  const index = items.findIndex((item) => format.resultsIn(item).some(({ id }) => callIds.includes(id)));
  return index < 0 ? undefined : index;
}

function afterText(items: Fields[], { text, position }: HiddenExchange): number | undefined {
  // Some agents keep the model's reasoning in their history, and others remove it.
  const said = withoutReasoning(text);
  const says = (item: Fields) => item.role === "assistant" && withoutReasoning(textOf(item.content)) === said;
  if (!said) return undefined;
  const later = items.findIndex((item, index) => index >= position && says(item));
  const index = later >= 0 ? later : items.findLastIndex(says);
  return index < 0 ? undefined : index + 1;
}
