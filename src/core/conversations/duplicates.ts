// Finds conversations and tasks that say nothing new.
import { groupBy, unique } from "../domain/collections.ts";
import { canonicalJson } from "../domain/json.ts";
import { callsIn } from "../domain/paths.ts";
import type { Conversation } from "./conversation.ts";
import type { Candidate, UnnamedTask } from "./task.ts";

/** The share of their words that two tasks with the same outcome must have in common. */
const ALIKE = 0.8;

/** A log with a line for each request repeats a conversation as it grows. These are its earlier lines. */
export function unfinished(conversations: readonly Conversation[]): Set<Conversation> {
  interface Node {
    next: Map<string, Node>;
  }
  const root: Node = { next: new Map() };
  const endOf = ({ turns }: Conversation) =>
    turns
      .flatMap(({ user, calls, reply }) => [
        `user ${user}`,
        ...calls.map(({ id, tool, args }) => canonicalJson([id, tool, args])),
        ...(reply ? [`reply ${reply}`] : []),
      ])
      .reduce((node, step) => {
        const next = node.next.get(step) ?? { next: new Map() };
        node.next.set(step, next);
        return next;
      }, root);
  const ends = conversations.map(endOf);
  return new Set(conversations.filter((_, index) => ends[index] !== root && ends[index]?.next.size));
}

/** Lower-case words, in which every id, number and e-mail address is the same word. */
function wordsOf(text: string): string[] {
  const masked = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/[\w@.-]+/g, (token) => (/[\d@]/.test(token) ? "0" : token));
  return masked.match(/[\p{Ideographic}\p{sc=Hira}\p{sc=Thai}]|[\p{L}\p{M}\p{N}]+/gu) ?? [masked];
}

export interface Gist {
  /** What the task expects and which tools fail, without ids and numbers. */
  outcome: string;
  /** The user's words. */
  words: string[];
}

export function gistOf(task: UnnamedTask): Gist {
  const { prompt, turns = [], expect, stubs = {}, tags = [] } = task;
  const calls = callsIn(task).map(([{ tool, args }]) => [tool, ...wordsOf(canonicalJson(args))].join(" "));
  const failing = Object.keys(stubs).filter((tool) => stubs[tool]?.cases?.some(({ error }) => error));
  return {
    outcome: canonicalJson([calls.sort(), expect?.refuse, failing.sort(), tags.includes("review")]),
    words: wordsOf(prompt ?? turns.map(({ user }) => user).join("\n")),
  };
}

/** One of each group of near-duplicates. What the agent did most often is the least likely to be a slip. */
export function representatives<T extends { task: UnnamedTask; gist: Gist }>(
  candidates: readonly T[],
): Set<T> {
  const copies = groupBy(candidates, ({ task }) => canonicalJson([task.prompt, task.turns, task.expect]));
  const seen = new Gists();
  const kept = new Set<T>();
  for (const candidate of [...copies.values()].sort((a, b) => b.length - a.length).flat()) {
    if (seen.has(candidate.gist)) continue;
    seen.add(candidate.gist);
    kept.add(candidate);
  }
  return kept;
}

/** Conversations in which the same words and the same lookups led to different writes, so that one may be a slip. */
export function contradicted(candidates: readonly Candidate[]): Set<Candidate> {
  const writing = candidates.filter(({ tools }) => tools.some(({ reads, allowed }) => !reads && !allowed));
  const situations = groupBy(writing, ({ task, tools }) => {
    const lookups = tools.filter(({ reads }) => reads).map(({ name }) => task.stubs?.[name]);
    return canonicalJson([task.prompt, task.turns?.map(({ user }) => user), lookups]);
  });
  const differ = (alike: Candidate[]) =>
    unique(alike.map(({ task }) => canonicalJson(callsIn(task)))).length > 1;
  return new Set([...situations.values()].filter(differ).flat());
}

/** A set of tasks that finds the near-duplicate of another without comparing it with them all. */
export class Gists {
  readonly #byWord = new Map<string, Set<string>[]>();

  has(gist: Gist): boolean {
    const words = unique(gist.words);
    const others = unique(keysOf(gist).flatMap((key) => this.#byWord.get(key) ?? []));
    return others.some((other) => {
      const shared = words.filter((word) => other.has(word)).length;
      return shared >= ALIKE * (words.length + other.size - shared);
    });
  }

  add(gist: Gist): void {
    const words = new Set(gist.words);
    for (const key of keysOf(gist)) {
      const sets = this.#byWord.get(key) ?? [];
      sets.push(words);
      this.#byWord.set(key, sets);
    }
  }
}

/** Two sets that are alike share one of their first few words, in any fixed order. Long words are the rarer ones. */
function keysOf({ outcome, words }: Gist): string[] {
  const ordered = unique(words).sort((a, b) => b.length - a.length || (a < b ? -1 : 1));
  const count = ordered.length - Math.floor(ALIKE * ordered.length) + 1;
  return ordered.slice(0, count).map((word) => `${outcome} ${word}`);
}
