import type { VNode } from "preact";
import { unique } from "../../domain/collections.ts";
import type { TrialSummary } from "../../domain/trial.ts";
import { short } from "./blocks.tsx";

/** What a trial can be found by. All of it is in the summary, so it covers trials whose trajectory is left out. */
const NAMES = {
  tool: ({ called }) => called,
  failure: ({ failure }) => (failure ? [failure.category] : []),
  secondary: ({ secondary }) => secondary.map(({ category }) => category),
  policy: ({ violations }) => violations.map(({ policy }) => policy),
} satisfies Record<string, (trial: TrialSummary) => string[]>;
export type TermKind = keyof typeof NAMES;

const KINDS = Object.keys(NAMES) as TermKind[];
const NAME_CHARACTERS = 200;

/** Numbers the names that trials are searched by. The options of the filters' menus tell the script what each means. */
export class Terms {
  readonly #render: (node: VNode) => string | undefined;
  readonly #known = new Map(KINDS.map((kind) => [kind, new Map<string, { number: number; html: string }>()]));
  #count = 0;

  constructor(render: (node: VNode) => string | undefined) {
    this.#render = render;
  }

  /** "0,1,4". */
  numbersOf(trial: TrialSummary): string {
    return unique(KINDS.flatMap((kind) => NAMES[kind](trial).map((name) => this.add(kind, name)))).join();
  }

  add(kind: TermKind, name: string): number {
    const known = this.#known.get(kind)?.get(name);
    if (known) return known.number;
    const number = this.#count++;
    const text = short(name, NAME_CHARACTERS);
    const option = (
      <option value={number} data-name={text}>
        {kind === "secondary" ? `also ${text}` : text}
      </option>
    );
    this.#known.get(kind)?.set(name, { number, html: this.#render(option) ?? "" });
    return number;
  }

  /** The HTML of a menu's options, by name. */
  options(kind: TermKind): string {
    return [...(this.#known.get(kind) ?? [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, { html }]) => html)
      .join("");
  }
}
