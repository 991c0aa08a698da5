import { isRecord } from "../domain/json.ts";
import type { ExpectedCall } from "../domain/task-file.ts";
import type { ToolRules } from "../domain/tool.ts";
import { callsOf, toolArgsOf } from "../domain/trajectory.ts";
import type { Trial } from "../domain/trial.ts";
import { lastReply } from "../reply/text.ts";
import type { WrittenTask } from "./written-task.ts";

const ID_WORDS = 5;
const ANSWER_WORDS = 6;

/** A readable id from a prompt's first words, which none of `taken` has. */
export function idFor(prompt: string, taken: readonly string[]): string {
  const words = prompt
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["task"];
  return freeId(words.slice(0, ID_WORDS).join("-").slice(0, 60), taken);
}

/** The stem, with a number after it if it is taken. */
export function freeId(stem: string, taken: readonly string[]): string {
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`;
  return id;
}

/** A value as a matcher for itself: a key that starts with `$` would be read as an operator. */
function literal(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(literal);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.replace(/^\$/, "$$$$"), literal(item)]),
  );
}

/** What a trial did, as expectations that it would meet. `undefined` where it did and said nothing. */
export function expectationFrom(trial: Trial, rules: ToolRules): WrittenTask["expect"] {
  const made = callsOf(trial.steps).filter(
    (call) => /^(ok|stopped|proposed)$/.test(call.status) && !rules.isAllowed(call.tool),
  );
  const writes = made.filter((call) => !rules.isReadOnly(call.tool));
  if (writes.length === 0 && trial.reply === "declined") return { refuse: true };

  // If the trial wrote nothing, its lookups become the expected calls.
  const calls = (writes.length > 0 ? writes : made).map((call): ExpectedCall => {
    const [{ tool }, args] = [call, toolArgsOf(call)];
    return isRecord(args) && Object.keys(args).length > 0 ? { tool, args: literal(args) } : { tool };
  });
  const state = (trial.stateChanges ?? []).map(({ path, after }) => [
    path,
    after === undefined ? { $exists: false } : literal(after),
  ]);
  if (calls.length + state.length > 0) {
    return {
      ...(calls.length > 0 && { calls }),
      ...(state.length > 0 && { state: Object.fromEntries(state) }),
    };
  }
  if (trial.reply === "asked") return { refuse: { accept: ["asked", "declined"] } };
  const opening = new RegExp(`\\S+( \\S+){0,${ANSWER_WORDS - 1}}`).exec(lastReply(trial.steps));
  return opening ? { answer: { $contains: opening[0] } } : undefined;
}
