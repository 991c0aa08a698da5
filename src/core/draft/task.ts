// Builds a task from what the writer gave. The writer's words only ever become values in it, never keys of its own.
import { unique } from "../domain/collections.ts";
import { jsonText, sameJson } from "../domain/json.ts";
import type { Stubs } from "../domain/task-file.ts";
import { nameMatches } from "../domain/tool.ts";
import { toolsInTask } from "../suite/mentions.ts";
import { taskProblems } from "../suite/problems.ts";
import { type WrittenTask, writtenTaskSchema } from "../suite/written-task.ts";
import type { Fields } from "../wire/fields.ts";
import type { Part } from "./additions.ts";
import { relatedLookups } from "./likeness.ts";
import { isIdentifier, parametersOf, says } from "./parameters.ts";
import { type Brief, detailToOmit } from "./plan.ts";
import { Unusable } from "./question.ts";
import type { Written } from "./request-question.ts";
import { isTransfer, type Toolkit } from "./toolkit.ts";

const DRAFTED_TAG = "drafted";

/** The settings under which none of the agent's tools runs, whatever `readOnly` and `allow` say. */
export function withoutRealTools(
  kit: Toolkit,
  stubs: Stubs = {},
): Pick<WrittenTask, "stubs" | "stop" | "unstubbed"> {
  const goesOn = kit.tools.filter(({ name }) => isTransfer(name) || nameMatches(kit.config.allow, name));
  const unstubbed = goesOn.filter(({ name }) => !Object.hasOwn(kit.config.stubs, name));
  const all = { ...Object.fromEntries(unstubbed.map(({ name }) => [name, { result: "ok" }])), ...stubs };
  return { stop: "first-call", unstubbed: "error", ...(Object.keys(all).length > 0 && { stubs: all }) };
}

/**
 * The task, with no probes. While it is being tried, every lookup has a stub. Once `called` says which tools the agent
 * used, only those and the related lookups keep theirs.
 */
export function taskFor(
  brief: Brief,
  written: Written,
  kit: Toolkit,
  called?: readonly string[],
): WrittenTask {
  const { id, kind, tool } = brief;
  const { prompt, args, expected, wanted } = written;
  const related = relatedLookups(tool, kit);
  const lookups = kit.lookups
    .filter((each) => !called || each === tool || related.includes(each) || called.includes(each.name))
    .map(({ name }) => name);
  const background = { result: asResult(backgroundOf(brief, written)) };
  const own = wanted ? asResult({ ...args, [wanted.field]: wanted.value }) : "ok";
  const stubs = Object.fromEntries([
    ...lookups
      .filter((name) => kit.config.stubs[name]?.result === undefined)
      .map((name) => [name, background]),
    ...(kind === "nearMiss" ? [] : [[tool.name, { result: own }]]),
  ]);
  const allow = unique([...kit.guessed.filter((name) => lookups.includes(name)), ...kit.handOffs]).filter(
    (name) => !nameMatches(kit.config.allow, name),
  );
  const matchers = Object.entries(expected).map(([name, matcher]) => [name.replace(/^\$/, "$$$$"), matcher]);
  const call = { tool: tool.name, ...(matchers.length > 0 && { args: Object.fromEntries(matchers) }) };
  return {
    id,
    tags: [DRAFTED_TAG],
    prompt,
    ...withoutRealTools(kit, stubs),
    ...(allow.length > 0 && { allow }),
    expect: kind === "nearMiss" ? { refuse: true } : { calls: [call], ...answerFor(wanted) },
  };
}

/** What the other lookups show. It gives away neither the detail that an unclear request lacks nor a write's outcome. */
function backgroundOf({ tool, additions }: Brief, { args, facts }: Written): Fields {
  const omitted = additions.includes("unclear") ? detailToOmit(tool)?.name : undefined;
  const ids = parametersOf(tool).filter((each) => isIdentifier(each) && each.name !== omitted);
  const isShown = ([name]: [string, unknown]) => ids.some((each) => each.name === name);
  const kept = Object.entries(args).filter((entry) => !isShown(entry));
  const harmless = Object.entries(facts).filter(
    ([, fact]) =>
      !kept.some(([name, value]) => typeof value === "string" && says(jsonText(fact), name, value)),
  );
  const shown = Object.fromEntries([...Object.entries(args).filter(isShown), ...harmless]);
  return sameJson(shown, {}) ? { found: true } : shown;
}

/** An object whose only key is `file` would be read as the path of a file, so it is given as text. */
function asResult(fields: Fields): unknown {
  return sameJson(Object.keys(fields), ["file"]) ? jsonText(fields) : fields;
}

/** The reply must repeat a code or a larger number. Any other value has too many right wordings. */
function answerFor(wanted: Written["wanted"]): { answer?: unknown } {
  const { field = "", value } = wanted ?? {};
  if (
    typeof value === "number" &&
    Number.isInteger(value) &&
    value > 12 &&
    value < 10_000 &&
    !/cents/.test(field)
  )
    return { answer: { $contains: value } };
  const isCode = typeof value === "string" && /^[A-Z]+-?\d{3}[A-Z\d-]*$/.test(value);
  return isCode ? { answer: { $contains: { $like: value } } } : {};
}

/** The task with these parts, and with no probe that is not among them. */
export function withParts(task: WrittenTask, parts: readonly Part[]): WrittenTask {
  if (task.expect?.refuse) return task;
  const paraphrases = parts.flatMap((part) => ("paraphrase" in part ? part.paraphrase : []));
  const asked = parts.flatMap((part) => ("probes" in part ? part.probes : []));
  const probes = asked.length > 0 && Object.assign({ refusal: false }, ...asked);
  return { ...task, ...(paraphrases.length > 0 && { paraphrases }), probes };
}

/** A task whose last trial, its own or its probe's, tries this part. */
export function trying(task: WrittenTask, part?: Part): WrittenTask {
  if (part && "paraphrase" in part) return withParts({ ...task, prompt: part.paraphrase }, []);
  return withParts(task, part ? [part] : []);
}

/** Throws `Unusable` for a task that `passgate check` would reject. */
export function checkTask(task: WrittenTask, { config, tools }: Toolkit): void {
  const [problem] = writtenTaskSchema.safeParse(task).error?.issues ?? taskProblems(task, config);
  if (problem) throw new Unusable(problem.message);
  const unknown = toolsInTask(task).find(({ tool }) => !tools.some(({ name }) => name === tool));
  if (unknown) throw new Unusable(`The agent has no tool ${unknown.tool}.`);
}
