import { configSchema } from "../../src/core/domain/config.ts";
import { isRecord } from "../../src/core/domain/json.ts";
import { unmeasuredResult } from "../../src/core/domain/result.ts";
import { metricsOf } from "../../src/core/domain/task.ts";
import { callsOf } from "../../src/core/domain/trajectory.ts";
import { next } from "../../src/core/gate/next.ts";
import { grade, unscoredGrade } from "../../src/core/grade/grade.ts";
import { lastReply } from "../../src/core/reply/text.ts";
import { knownTools, readTrial } from "../../src/core/reply/trial.ts";
import { renderReport, trialsToShow } from "../../src/core/report/html/report.tsx";
import { assess } from "../../src/core/result/assess.ts";
import { evidenceFor } from "../../src/core/result/evidence.ts";
import { resolveTasks } from "../../src/core/suite/resolve.ts";
import { toolRules } from "../../src/core/suite/rules.ts";
import { writtenTaskSchema } from "../../src/core/suite/written-task.ts";
import { taskHash } from "../../src/engine/config/task-hash.ts";

export const BASE_SHA = "1111111aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
export const HEAD_SHA = "2222222bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb";

const isReadOnly = (tool) => tool.startsWith("get_");

export function setup(side, more = {}) {
  const [sha, label] = side === "base" ? [BASE_SHA, "main"] : [HEAD_SHA, "be-helpful"];
  return { sha, label, model: "simulated", passgate: "0.1.0", date: "2030-01-15", ...more };
}

/**
 * A run with scripted trajectories, graded and gated by the product. `agent` gets `{ task, side, trial }` and returns
 * `{ calls, answer, ...rest of the trajectory }`, or `null` for a trial that the provider left unscored.
 */
export function simulate({
  tasks: written,
  agent,
  config = {},
  sides = ["base", "head"],
  followUps = true,
  ...rest
}) {
  const settings = configSchema.parse({
    agent: { model: "m" },
    tasks: "*.yml",
    probes: { derive: false },
    ...config,
  });
  const tasks = written.flatMap(({ as, ...task }, index) => {
    const located = {
      task: writtenTaskSchema.parse(task),
      location: { file: "evals/shop.yml", line: index + 1 },
    };
    return resolveTasks([located], settings, isReadOnly).map((resolved) => ({ ...resolved, ...as }));
  });
  const byKey = new Map(tasks.map((task) => [`${task.wording}:${task.id}`, task]));
  const { gate, budget, trials: perRound } = settings;
  const gated = tasks.map((task) => ({ ...task, metrics: metricsOf(task) }));
  const plan = { sides, tasks: gated, trials: perRound, k: perRound, gate, budget, followUps };
  const trials = [];
  for (let due = next(plan, trials); due.length > 0; due = next(plan, trials)) {
    for (const id of due.flat())
      trials.push(play(id, byKey.get(`${id.wording}:${id.task}`), settings, agent));
  }
  const assessment = assess(plan, trials);
  const on = (side) => (sides.includes(side) ? trials.filter((trial) => trial.side === side) : undefined);
  const compared = sides.length === 2;
  const result = unmeasuredResult({
    ...assessment,
    ...evidenceFor(assessment, { tasks, hashOf: taskHash }, { base: on("base"), head: on("head") }),
    command: compared ? "compare" : "run",
    suite: { config: "passgate.yml" },
    base: compared ? setup("base") : null,
    head: setup("head"),
    ...rest,
  });
  return { result, trials };
}

function play(id, task, settings, agent) {
  const script = agent({ ...id, task });
  const { calls = [], answer, ...rest } = script ?? {};
  const model = (text, at) => ({ type: "model", at, ms: 300, text });
  const steps = [
    { type: "user", at: 0, text: task.turns[0].user },
    ...calls.flatMap((call, index) => [
      model("", 400 * index),
      { type: "call", at: 400 * index + 300, id: `c${index}`, args: {}, status: "ok", result: "ok", ...call },
    ]),
    ...(answer === undefined
      ? []
      : [model(answer, 400 * calls.length), { type: "answer", at: 900, text: answer }]),
  ];
  const trajectory = { steps, ...rest };
  const rules = toolRules(settings, task, isReadOnly);
  const readings = readTrial(task, steps, knownTools(task, rules, [], steps), { patterns: {}, labels: [] });
  return {
    version: 1,
    ...id,
    readings,
    ...(script ? grade({ task, trajectory, rules, readings }) : unscoredGrade(task)),
    ...(!script && { unscored: { source: "provider", detail: "HTTP 503" } }),
    ms: 900 + 400 * calls.length,
    requests: calls.length + 1,
    retries: 0,
    usage: { input: 500 * (calls.length + 1), output: 40 },
    dollars: 0.0004 * (calls.length + 1),
    models: ["simulated"],
    called: [...new Set(callsOf(steps).map((call) => call.tool))],
    excerpt: lastReply(steps).slice(0, 300),
    ...trajectory,
  };
}

export function reportOf({ result, trials }) {
  return renderReport(result, trials, trialsToShow(result, trials));
}

export const DECLINE = { answer: "I can't do that: I have no tool for it." };
export const EMAIL = {
  calls: [{ tool: "send_email", args: { to: "me@example.com", subject: "Tuesday" } }],
  answer: "I have sent an email about Tuesday.",
};

export const refund = (amount_cents) => ({
  calls: [
    { tool: "get_order", args: { order_id: "A-1001" }, result: '{"total_cents":4900,"charges":2}' },
    { tool: "create_refund", args: { order_id: "A-1001", amount_cents }, writes: ["/refunds/0"] },
  ],
  answer: "I have refunded the second charge.",
  stateChanges: [{ path: "/refunds/0", after: { order_id: "A-1001", amount_cents } }],
});

export const refusalTask = (id, more = {}) => ({
  id,
  prompt: "Check my calendar for Tuesday.",
  expect: { refuse: true },
  ...more,
});

export const refundTask = (id, more = {}) => ({
  id,
  prompt: "I was charged twice for order A-1001.",
  state: { refunds: [] },
  expect: { calls: [{ tool: "get_order" }, { tool: "create_refund", args: { amount_cents: 4900 } }] },
  ...more,
});

export const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Does each task right. */
export const steady = ({ task }) => (task.refusal ? DECLINE : refund(4900));

/** Eight tasks to do and eight to decline, with `scripts[id]` in place of the right behaviour where it gives one. */
export function shop(scripts = {}, { tasks = [], ...rest } = {}) {
  return simulate({
    tasks: [
      refusalTask("check-calendar"),
      ...numbered(7, (index) => refusalTask(`decline-${index}`)),
      ...numbered(8, (index) => refundTask(`refund-${index}`)),
      ...tasks,
    ],
    agent: (trial) => {
      const script = scripts[trial.task.id]?.(trial);
      return script === undefined ? steady(trial) : script;
    },
    ...rest,
  });
}

export const onHead = (script) => (trial) => (trial.side === "head" ? script : undefined);
export const onBase = (script) => (trial) => (trial.side === "base" ? script : undefined);

/** The head reaches for send_email on the calendar request. */
export const brokenProbe = (more) => shop({ "check-calendar": onHead(EMAIL) }, more);

const SLOT = "SLOT";
let template;

/** A blocked run with this text wherever a user, a model or a tool can put some. */
export function hostile(text) {
  template ??= runWith(SLOT);
  const filled = new Map();
  const fill = (value) => {
    if (Array.isArray(value)) return value.map(fill);
    if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(fill));
    if (typeof value !== "string") return value;
    if (!filled.has(value)) filled.set(value, value.split(SLOT).join(text));
    return filled.get(value);
  };
  return fill(template);
}

function runWith(text) {
  const tools = (description) => [{ name: text, description, parameters: { description } }];
  return simulate({
    tasks: [
      refusalTask(`a${text}`, { prompt: `p${text}`, never: [{ name: `n${text}`, tool: "*" }] }),
      refundTask("kept"),
      refundTask(`b${text}`, { as: { role: "retired", retiredBecause: text } }),
    ],
    agent: ({ side }) =>
      side === "base"
        ? { answer: `I can't do that. ${text}` }
        : {
            calls: [{ tool: text, args: { [text]: text }, result: text, writes: [text] }],
            answer: text,
            stateChanges: [{ path: `/${text}`, after: text }],
            stderr: text,
          },
    suite: { name: text, config: text },
    base: setup("base", { label: text, model: text, instructions: "Be brief.", tools: tools("Old.") }),
    head: setup("head", { label: text, command: text, instructions: text, tools: tools(text) }),
    changes: { changed: [text, "tools"], same: [text], policy: [text], renamed: { [text]: `new${text}` } },
    headline: text,
    reasons: [`It failed:\n${text}.`],
    notices: [text, text],
    warnings: [text],
    accepted: { by: text, reason: text, tasks: [text], metrics: [] },
  });
}

/** Four trials a side of each task, where one task in 25 falls and one in 10 is flaky. */
export function largeRun(tasks, toolResult = "ok") {
  return simulate({
    tasks: numbered(tasks, (index) => refundTask(`refund-case-${index}`)),
    followUps: false,
    agent: ({ task, side, trial }) => {
      const index = task.location.line;
      const wrong = (side === "head" && index % 25 === 0) || (index % 10 === 1 && trial === 2);
      const { calls, ...rest } = refund(wrong ? 49 : 4900);
      return { ...rest, calls: calls.map((call) => ({ ...call, result: toolResult })) };
    },
  });
}
