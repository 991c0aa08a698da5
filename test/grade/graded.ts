import { configSchema } from "../../src/core/domain/config.ts";
import { gradeSchema } from "../../src/core/domain/grade.ts";
import { jsonChanges } from "../../src/core/domain/json.ts";
import { resultText } from "../../src/core/domain/tool.ts";
import { grade } from "../../src/core/grade/grade.ts";
import { readingFrom } from "../../src/core/reply/judge-question.ts";
import { knownTools, readTrial } from "../../src/core/reply/trial.ts";
import { resolveTasks } from "../../src/core/suite/resolve.ts";
import { toolRules } from "../../src/core/suite/rules.ts";
import { writtenTaskSchema } from "../../src/core/suite/written-task.ts";
import { Interceptor } from "../../src/engine/agent/interceptor.ts";
import { TrialClock } from "../../src/engine/process/clock.ts";
import { watchReads } from "../../src/engine/process/state-reads.ts";
import tools from "./shop.mjs";

const isReadOnly = (name) => tools.some((tool) => tool.name === name && tool.readOnly);

const NOTHING_FOUND = { reason: "", claims: [], declines: [], offers: [], failed: false };

/** The task, or its probe of this name. */
export function resolved(written, { probe, settings } = {}) {
  const { id = "t" } = written;
  const config = configSchema.parse({ agent: { model: "m" }, tasks: "tasks.yml", ...settings });
  const located = {
    task: writtenTaskSchema.parse({ id, ...written }),
    location: { file: "tasks.yml", line: 1 },
  };
  const task = resolveTasks([located], config, isReadOnly).find(
    (one) => one.id === (probe ? `${id}/${probe}` : id),
  );
  return { task, rules: toolRules(config, task, isReadOnly), patterns: config.replies };
}

/**
 * Plays the moves through the interceptor and the shop's tools in this process, and grades the trajectory.
 * `judged` is a judge's answer about each reply.
 */
export function graded(written, moves, { judged, claims, ending, ...options } = {}) {
  const { task, rules, patterns } = resolved(written, options);
  const clock = new TrialClock(60, new AbortController().signal);
  const interceptor = new Interceptor(task, rules, clock, 100);
  let turn = 0;
  for (const move of moves) {
    if (["answer", undefined].includes(interceptor.steps.at(-1)?.type)) {
      interceptor.user(task.turns[turn++]?.user ?? "Go on.");
    }
    const reply = { text: "", calls: [], ...(typeof move === "string" ? { text: move } : move) };
    interceptor.offer(tools);
    interceptor.model(reply, { ms: 0 });
    if (reply.calls.length === 0) interceptor.answer(reply.text);
    if (!reply.calls.every((call) => run(interceptor, call))) break;
  }
  clock.stop();
  const trajectory = {
    steps: interceptor.steps,
    stateChanges: jsonChanges(task.state, interceptor.state),
    ...ending,
  };
  const known = knownTools(task, rules, tools, trajectory.steps);
  const readings = readTrial(task, trajectory.steps, known, { patterns, labels: [] }).map((reading) =>
    judged ? { ...reading, ...readingFrom({ ...NOTHING_FOUND, ...judged }, known) } : reading,
  );
  return gradeSchema.parse(grade({ task, trajectory, rules, readings, claims }));
}

function run(interceptor, { tool, args }) {
  const admission = interceptor.admit({
    id: "c",
    tool,
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  });
  if (admission.action !== "run") return admission.action !== "end";
  const state = structuredClone(interceptor.state);
  const stopWatching = watchReads(state);
  let returned;
  try {
    returned = {
      text: resultText(tools.find(({ name }) => name === tool).run?.(admission.args, { state })),
      isError: false,
    };
  } catch (error) {
    returned = { text: error.message, isError: true };
  }
  interceptor.settle(admission.step, { ...returned, reads: stopWatching(), state: structuredClone(state) });
  return true;
}

/** "pass", or the primary category; then the secondary ones, each once. */
export function summary({ failure, secondary }) {
  return [failure?.category ?? "pass", ...new Set(secondary.map(({ category }) => category))].join(" ");
}
