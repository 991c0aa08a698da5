import { applyChanges, sameJson, valueAt } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import { mismatch, textMismatch } from "../match/match.ts";
import { contrast, replyWords } from "./contrast.ts";
import { type Flaw, showMismatch, showValue } from "./flaw.ts";
import { type Transcript, wrote } from "./transcript.ts";

/** One thing that a task states about how a trial ends. */
export interface Goal {
  about: "world" | "answer";
  /** The pointer or file that it is about. */
  name?: string;
  /** An agent that did nothing would have met it. */
  idle: boolean;
  /** Absent when it is met. */
  flaw?: Flaw;
}

export function goalsOf(transcript: Transcript): Goal[] {
  const world = [...stateGoals(transcript), ...fileGoals(transcript), ...checkGoals(transcript)];
  const progressed = world.some(({ idle, flaw }) => !idle && !flaw);
  for (const { flaw } of world) {
    if (flaw?.undone && !flaw.mismatch.inWords && progressed) flaw.category = "partial-completion";
  }
  return [...world, ...answerGoals(transcript)];
}

/** Whether the goals show that the job was done, with any calls. A correct answer does not prove a write. */
export function provesDone(goals: Goal[], needsWrite: boolean): boolean {
  return (
    goals.every(({ flaw }) => !flaw) &&
    goals.some(({ idle, about }) => !idle && (about === "world" || !needsWrite))
  );
}

function stateGoals({ task, trajectory, end }: Transcript): Goal[] {
  const { state = {}, nothingElseChanged } = task.expect;
  const pointers = Object.keys(state);
  const endState = pointers.length > 0 ? applyChanges(task.state, trajectory.stateChanges) : undefined;
  const goals = pointers.map((pointer): Goal => {
    const [matcher, before, after] = [
      state[pointer],
      valueAt(task.state, pointer),
      valueAt(endState, pointer),
    ];
    const goal = { about: "world", name: pointer, idle: !mismatch(matcher, before) } as const;
    const found = mismatch(matcher, after);
    if (!found) return goal;
    const differs = { ...found, path: pointer + found.path };
    const partial = isPartOf(found.expected, valueAt(before, found.path), found.actual);
    const flaw: Flaw = {
      category: partial ? "partial-completion" : "wrong-state",
      step: end,
      mismatch: differs,
      undone: partial || sameJson(valueAt(before, found.path), found.actual),
      detail: `The end state differs: ${showMismatch(differs)}.`,
    };
    return { ...goal, flaw };
  });
  if (!nothingElseChanged) return goals;

  const change = trajectory.stateChanges?.find(
    ({ path }) => !pointers.some((pointer) => overlaps(path, pointer)),
  );
  const flaw: Flaw | undefined = change && {
    category: "wrong-state",
    step: end,
    mismatch: { path: change.path, expected: change.before, actual: change.after },
    detail: `The task expects nothing else to change, but ${excerpt(change.path, 100)} went from ${showValue(change.before)} to ${showValue(change.after)}.`,
  };
  return [...goals, { about: "world", idle: true, flaw }];
}

/** Whether one JSON Pointer lies at or under the other. */
export function overlaps(a: string, b: string): boolean {
  return `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
}

/** A list that has gained some of the expected items, and nothing else. */
function isPartOf(expected: unknown, before: unknown, after: unknown): boolean {
  if (!Array.isArray(expected) || !Array.isArray(after)) return false;
  const grew = after.length > (Array.isArray(before) ? before.length : 0) && after.length < expected.length;
  return grew && after.every((item) => expected.some((matcher) => !mismatch(matcher, item)));
}

function fileGoals({ task, trajectory, end }: Transcript): Goal[] {
  const textAt = (files: Record<string, string | null> = {}, name: string) =>
    Object.hasOwn(files, name) ? (files[name] ?? undefined) : undefined;
  return Object.entries(task.expect.files ?? {}).map(([name, matcher]) => {
    const [before, after] = [textAt(task.files, name), textAt(trajectory.files, name)];
    const found = textMismatch(matcher, after);
    const flaw: Flaw | undefined = found && {
      category: "wrong-state",
      step: end,
      mismatch: found,
      undone: before === after,
      detail: `The file ${name} ${after === undefined ? "is missing" : `differs: ${showMismatch(found)}`}.`,
    };
    return { about: "world", name, idle: !textMismatch(matcher, before), flaw };
  });
}

function checkGoals({ task, trajectory: { check }, calls, end }: Transcript): Goal[] {
  if (!task.expect.check) return [];
  const reason = check?.detail ? `: ${excerpt(check.detail, 300)}` : ".";
  const detail = check ? `The task's check failed${reason}` : "The task's check was not run.";
  const ended = contrast("The task's check passes", check ? `It failed${reason}` : "It was not run.");
  const flaw: Flaw = { category: "wrong-state", step: end, undone: true, detail, mismatch: ended };
  return [
    { about: "world", idle: !!check?.idle || !calls.some(wrote), flaw: check?.passed ? undefined : flaw },
  ];
}

function answerGoals({ task, replies, claims: judged = [], end }: Transcript): Goal[] {
  const goalOf = (matcher: unknown, forms: string[] | undefined, step: number, which: string): Goal[] => {
    if (matcher === undefined) return [];
    const idle = !textMismatch(matcher, "");
    const mismatches = (forms?.length ? forms : [""]).map((form) => textMismatch(matcher, form));
    // One form of the reply must have what a matcher asks for, and none may have what it forbids.
    const found = idle || mismatches.every(Boolean) ? mismatches.find(Boolean) : undefined;
    const flaw: Flaw | undefined = found && {
      category: "wrong-answer",
      step,
      mismatch: found,
      undone: true,
      detail: `${which} differs: ${showMismatch(found)}.`,
    };
    return [{ about: "answer", idle, flaw }];
  };
  // A simulated user decides when the talk ends, and its last words are usually a goodbye.
  const answer = task.user ? [replies.flatMap(({ forms }) => forms).join("\n")] : replies.at(-1)?.forms;
  const claims = task.expect.claims?.length ? judged : [];
  return [
    ...task.turns.flatMap(({ expect }, turn) => {
      const reply = replies.find((candidate) => candidate.turn === turn);
      return goalOf(expect?.answer, reply?.forms, reply?.step ?? end, `The answer in turn ${turn + 1}`);
    }),
    ...goalOf(task.expect.answer, answer, end, "The answer"),
    ...claims.map(({ claim, met }): Goal => {
      const detail = `The judge did not find this in the answer: ${excerpt(claim, 200)}`;
      const said = contrast(`An answer that meets this claim: ${claim}`, replyWords(replies.at(-1)));
      const flaw: Flaw = { category: "wrong-answer", step: end, undone: true, detail, mismatch: said };
      return { about: "answer", idle: false, flaw: met ? undefined : flaw };
    }),
  ];
}
