// From recorded conversations to the tasks that a suite gains.
import { groupBy, unique } from "../domain/collections.ts";
import { callsIn } from "../domain/paths.ts";
import type { Readers } from "../reply/read.ts";
import { idFor } from "../suite/from-trial.ts";
import type { WrittenTask } from "../suite/written-task.ts";
import type { Agent } from "./agent-tools.ts";
import type { Conversation, Skip } from "./conversation.ts";
import { contradicted, Gists, gistOf, representatives, unfinished } from "./duplicates.ts";
import { redactConversations, type SecretFinder } from "./redaction/redact.ts";
import type { Kind } from "./redaction/stand-ins.ts";
import { sampleOf } from "./sample.ts";
import { type Candidate, candidateFrom, withReview } from "./task.ts";

export interface ImportSettings {
  agent: Agent;
  readers: Readers;
  /** The tasks that the suite has already. */
  existing: readonly WrittenTask[];
  sample?: number;
  seed: number;
  findSecrets: SecretFinder;
  /** Gives hexadecimal digits. */
  hash(value: unknown): string;
}

export interface Imported {
  added: { task: WrittenTask; review: string[] }[];
  skipped: Skip[];
  /** How many of the skipped conversations the suite has already. */
  present: number;
  /** How many different values were replaced in the added tasks' conversations. */
  replaced: Partial<Record<Kind, number>>;
  /** The called tools of which it was only guessed whether they read or write. */
  guessed: { reads: string[]; writes: string[] };
  /** The tools that only conversations outside the sample call. */
  uncovered: string[];
}

const MARK_DIGITS = 8;
const CONTRADICTED = "In another conversation, the same request and lookups led to other calls.";

export function importConversations(
  conversations: readonly Conversation[],
  settings: ImportSettings,
): Imported {
  const { agent, readers, existing, sample, seed } = settings;
  const skipped: Skip[] = [];
  const keeping = <T extends Pick<Skip, "origin">>(
    items: readonly T[],
    keeps: (item: T) => boolean,
    reason: string,
  ) =>
    items.filter((item) => {
      const isKept = keeps(item);
      if (!isKept) skipped.push({ origin: item.origin, reason });
      return isKept;
    });

  const starts = unfinished(conversations);
  const whole = keeping(
    conversations,
    (each) => !starts.has(each),
    "It is the start of a longer conversation.",
  );
  const candidates = redactConversations(whole, settings.findSecrets).flatMap(
    ({ conversation, standIns }) => {
      const candidate = candidateFrom(conversation, agent, readers);
      if ("reason" in candidate) {
        skipped.push(candidate);
        return [];
      }
      // The id ends in this mark, by which a task is still known after its review has changed it.
      const gist = gistOf(candidate.task);
      return { ...candidate, standIns, gist, mark: settings.hash(gist).slice(0, MARK_DIGITS) };
    },
  );

  const kept = representatives(candidates);
  const distinct = keeping(
    candidates,
    (each) => kept.has(each),
    "It is a near-duplicate of another conversation.",
  );
  // The sample is drawn before the suite is consulted, so that the same command adds nothing the second time.
  const drawn = new Set(sample === undefined ? distinct : sampleOf(distinct, sample, seed, COVERAGE));
  const sampled = keeping(distinct, (each) => drawn.has(each), "It is not in the sample.");

  const inSuite = new Gists();
  for (const task of existing) if (task.tags?.includes("imported")) inSuite.add(gistOf(task));
  const marks = new Set(existing.map(({ id }) => id.slice(-MARK_DIGITS)));
  const fresh = keeping(
    sampled,
    ({ gist, mark }) => !marks.has(mark) && !inSuite.has(gist),
    "The suite already has it, or a near-duplicate of it.",
  );

  const guesses = fresh.flatMap(({ tools }) => tools).filter(({ guessed }) => guessed);
  const guessedAs = (reads: boolean) =>
    unique(guesses.filter((tool) => tool.reads === reads).map(({ name }) => name)).sort();
  const kinds = groupBy(new Map(fresh.flatMap(({ standIns }) => [...standIns])).values(), (kind) => kind);
  const doubtful = contradicted(candidates);
  const covered = new Set(sampled.flatMap(toolsCalled));
  return {
    added: fresh.map((candidate) => {
      const { task, review } = doubtful.has(candidate) ? withReview(candidate, CONTRADICTED) : candidate;
      const opening = (task.prompt ?? task.turns?.[0]?.user ?? "").normalize();
      return { task: { id: `${idFor(opening, [])}-${candidate.mark}`, ...task }, review };
    }),
    skipped,
    present: sampled.length - fresh.length,
    replaced: Object.fromEntries([...kinds].map(([kind, values]) => [kind, values.length])),
    guessed: { reads: guessedAs(true), writes: guessedAs(false) },
    uncovered: unique(distinct.flatMap(toolsCalled))
      .filter((tool) => !covered.has(tool))
      .sort(),
  };
}

function toolsCalled({ tools }: Candidate): string[] {
  return tools.map(({ name }) => name);
}

/** Every tool that was called, and then every tool as an expected call, and a refusal. */
const COVERAGE = [
  toolsCalled,
  ({ task }: Candidate) => (task.expect?.refuse ? [""] : callsIn(task).map(([{ tool }]) => tool)),
];
