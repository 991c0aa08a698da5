import { withoutReasoning } from "../reply/text.ts";
import { type Fields, textOf } from "./fields.ts";
import { type CallResult, pairKey, type WireFormat } from "./format.ts";

/** What passed between the model and passgate, unseen by the agent, on the way to one reply. */
export interface HiddenExchange {
  /** Earlier replies whose calls passgate answered, with those answers. */
  before: Fields[];
  /**
   * Set if the agent got only part of the reply, or changed arguments: the whole reply, and the results of the
   * calls that the agent did not get.
   */
  whole?: { items: Fields[]; results: CallResult[] };
  /** The `pairKey` of each call that the agent got, by which the reply is found in its later requests; failing those, the text. */
  callKeys: string[];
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
      exchange.callKeys.length > 0
        ? beforeResults(format, items, exchange)
        : afterText(format, items, exchange);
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

/** The first item that fits from `position` on or, where the agent has trimmed its history, the last one before that. */
function indexNear(items: Fields[], position: number, fits: (item: Fields) => boolean): number | undefined {
  const later = items.findIndex((item, index) => index >= position && fits(item));
  const index = later >= 0 ? later : items.findLastIndex(fits);
  return index < 0 ? undefined : index;
}

function beforeResults(
  format: WireFormat,
  items: Fields[],
  { callKeys, position }: HiddenExchange,
): number | undefined {
  const answers = (item: Fields) =>
    format.resultsIn(item).some((result) => callKeys.includes(pairKey(format, result)));
  let index = indexNear(items, position, answers);
  while (index && answers(items[index - 1] ?? {})) index--;
  return index;
}

function afterText(
  format: WireFormat,
  items: Fields[],
  { text, position }: HiddenExchange,
): number | undefined {
  // Some agents keep the model's reasoning in their history, and others remove it.
  const said = withoutReasoning(text);
  if (!said) return undefined;
  // Gemini's clients store a streamed reply as one item for each of its pieces.
  const textUpTo = (index: number): string => {
    const item = items[index];
    return item && format.isModelItem(item) ? textUpTo(index - 1) + textOf(item[format.partsField]) : "";
  };
  const ends = (item: Fields) => {
    const index = items.indexOf(item);
    return !format.isModelItem(items[index + 1] ?? {}) && withoutReasoning(textUpTo(index)) === said;
  };
  const says = (item: Fields) =>
    format.isModelItem(item) && withoutReasoning(textOf(item[format.partsField])) === said;
  const index = indexNear(items, position, (item) => says(item) || ends(item));
  return index === undefined ? undefined : index + 1;
}
