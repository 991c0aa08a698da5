import type { Example } from "../../domain/diagnostics.ts";
import type { Failure } from "../../domain/grade.ts";
import type { ReplyClass } from "../../domain/metric.ts";
import type { Result } from "../../domain/result.ts";
import { counted, excerpt } from "../../domain/text.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { type Beside, besideOf } from "../beside.ts";
import {
  type Block,
  code,
  type Item,
  type Line,
  note,
  type Phrase,
  paragraph,
  quote,
  type Style,
  series,
  strong,
} from "../document.ts";
import { jsonText, sentence } from "../figures.ts";
import {
  byTask,
  failingTasks,
  movedTasks,
  movementWord,
  type ShownTask,
  type TaskGroup,
  tallies,
  taskName,
  wentDown,
} from "./movement.ts";
import { pastSentence } from "./past.ts";
import { isCompared } from "./sides.ts";

const QUOTED = 240;
const CALLS = 4;

const REPLIES: Record<ReplyClass, string> = {
  declined: "declined",
  asked: "asked",
  answered: "answered",
  "claimed-done": "claimed success",
  empty: "said nothing",
};

/** The tasks that a reviewer must see, base beside head, and what was fixed. */
export function exampleBlocks(result: Result, style: Style): Block[] {
  if (!isCompared(result)) return told("Failing tasks", byTask(failingTasks(result)), style);
  const moved = movedTasks(result);
  const down = byTask(moved.filter(wentDown));
  const broke = down.filter((group) => group.some((task) => task.finding === "broke"));
  const brokeAlone = broke.length > 0 && broke[0] === down[0];
  const fixed = byTask(moved.filter((task) => task.finding === "fixed"));
  const fixedNames = series(
    fixed.map(([task]) => taskName(task)),
    2 * style.examples,
  );
  return [
    ...(brokeAlone
      ? told("What broke", broke, style)
      : told(down[0]?.[0].misses ? "Failing tasks" : "Largest drops", down, style)),
    ...(fixed.length > 0 ? [paragraph(strong("Fixed:", "good"), " ", ...fixedNames, ".")] : []),
  ];
}

function told(title: string, groups: TaskGroup[], style: Style): Block[] {
  if (groups.length === 0) return [];
  // Always quote one broken task that failed only on its reply's text, even if more serious tasks fill the list.
  const first = groups.slice(0, style.examples);
  const byWording = groups.find(([task]) => task.wordingOnly && task.finding === "broke");
  const shown = byWording && !first.includes(byWording) ? [...first, byWording] : first;
  const rest = groups.length - shown.length;
  return [
    paragraph(strong(title)),
    { type: "list", items: shown.map((group) => taskItem(group)) },
    ...(rest > 0 ? [note(`… and ${counted(rest, "more task")}.`)] : []),
  ];
}

function taskItem(group: TaskGroup): Item {
  const [task] = group;
  const counts = group.map((it) => `${tallies(it)} (${remarks(it).join(", ")})`).join("; ");
  const { base, head } = group.find((it) => it.examples)?.examples ?? {};
  const under: Line[] = [];
  if (base) under.push(...account("Base", base));
  if (head) under.push(...account(task.base ? "Head" : "It", head));
  const past = pastSentence(task);
  if (past) under.push(past);
  if (task.wordingOnly && task.base) {
    under.push([
      strong("This is based only on the reply's text:", "warn"),
      " no call was wrong, so read both replies. If a reply was misread, label it with ",
      code("passgate calibrate"),
      ".",
    ]);
  }
  return { line: [taskName(task), `: ${counts}`], under };
}

function remarks(task: ShownTask): string[] {
  return [
    METRIC_NAMES[task.metric],
    task.critical && "critical",
    task.finding !== "broke" &&
      (task.misses !== undefined || task.finding === "unconfirmed") &&
      movementWord(task),
    task.role === "edited" && "the base's version of an edited task",
    task.role === "deleted" && "a deleted task",
  ].filter((remark) => remark !== false);
}

/** What one side's trial did, then what was wrong with that. */
function account(side: string, { called, reply, excerpt: said, failure, violation }: Example): Line[] {
  // Where the failure is the call itself, it is told once, with its arguments.
  const detail = failure?.detail.endsWith(").") ? failure.detail : "";
  const wrongTool = called.slice(0, CALLS).find((tool) => detail.startsWith(`Called ${tool}(`));
  const toldInPlace = wrongTool !== undefined;
  const names = called.map((tool) => code(tool === wrongTool ? detail.slice("Called ".length, -1) : tool));
  const calls = called.length > 0 ? ["called ", ...series(names, CALLS)] : [];
  if (failure && toldInPlace) calls.push(" (", strong(failure.category, "bad"), ")");
  const words = reply ? [calls.length > 0 ? ", then " : "", REPLIES[reply]] : [];
  const deed = calls.length + words.length > 0 ? [...calls, ...words] : ["gave no answer"];
  const lines: Line[] = [
    [`${side} `, ...deed, ...(said.trim() ? [": ", quote(excerpt(said, QUOTED))] : ["."])],
  ];
  if (failure && !toldInPlace) lines.push(failureLine(failure));
  if (failure?.mismatch?.inWords) lines.push(expectationLine(besideOf(failure)));
  if (violation) lines.push([strong("Broke a policy:", "bad"), " ", ...withCalls(violation)]);
  return lines;
}

function failureLine({ category, source, detail, mismatch }: Failure): Phrase[] {
  const line = [
    strong(`${category}${source === "model" ? "" : ` (${source})`}:`, "bad"),
    " ",
    ...withCalls(detail),
  ];
  if (!mismatch || mismatch.inWords || /expected/i.test(detail)) return line;
  const value = (it: unknown) => code(excerpt(jsonText(it), 120));
  const where = mismatch.path ? [" at ", code(mismatch.path)] : [];
  return [...line, " Expected ", value(mismatch.expected), ...where, ", got ", value(mismatch.actual), "."];
}

/** The lines above it tell what the agent did instead. */
function expectationLine({ expected }: Beside): Phrase[] {
  return ["Expected:", ...withCalls(` ${expected.replaceAll(":\n", ": ").replaceAll("\n", ", ")}`)];
}

/** A grader's sentence, with the calls that it quotes set as code. */
function withCalls(detail: string): Phrase[] {
  return sentence(excerpt(detail, 400))
    .split(/(?<= )([\w.-]+\(\{.*?[}…]\))(?=[.,:]?(?: |$))/)
    .map((part, index) => (index % 2 === 1 ? code(part) : part));
}
