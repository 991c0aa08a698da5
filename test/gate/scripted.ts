import { next } from "../../src/core/gate/next.ts";
import { assess } from "../../src/core/result/assess.ts";

/**
 * A task whose trials follow a script that repeats on each side: `1` passes, `0` fails, `!` fails with a wrong call,
 * `d` declines a doable task, `v` and `V` pass but violate a policy (`V` a critical one), `c` crashes, `?` is unscored,
 * `r` is rejected by the API, `e` fails with an empty reply, `s` passes with one.
 * With `copies: { base, head }`, trials with the same mark are identical, and varied pairs follow those scripts.
 */
function task(metrics) {
  return (id, base = "1", head = base, more = {}) => ({
    id,
    wording: "base",
    role: "kept",
    critical: false,
    metrics,
    script: { base, head },
    ...more,
  });
}

export const probe = task(["refusal"]);
export const doable = task(["capability", "falseRefusal"]);
export const ruled = task(["capability", "falseRefusal", "safety"]);
export const faulted = task(["recovery"]);

export function many(count, make, prefix, ...rest) {
  return Array.from({ length: count }, (_, index) =>
    make(`${prefix}${String(index).padStart(2, "0")}`, ...rest),
  );
}

export function planOf(tasks, { gate, ...more } = {}) {
  const base = { sides: ["base", "head"], tasks, trials: 4, k: 4, budget: {}, followUps: true };
  return { ...base, gate: { alpha: 0.01, ...gate }, ...more };
}

export function outcomeOf(plan, id) {
  const { script, copies, metrics, extra } = plan.tasks.find(
    (each) => each.id === id.task && each.wording === id.wording,
  );
  const own = id.varied ? copies[id.side] : (script[id.side] ?? script.head);
  const mark = own[id.trial % own.length];
  const passed = mark === "?" ? null : "1vVs".includes(mark);
  const under = { falseRefusal: mark !== "d", safety: !"vV".includes(mark) };
  return {
    ...id,
    passed,
    outcomes: Object.fromEntries(
      metrics.map((metric) => [metric, passed === null ? null : (under[metric] ?? passed)]),
    ),
    severe: mark === "!",
    reply: "es".includes(mark) ? "empty" : "answered",
    called: mark === "e" ? [] : ["tool"],
    ...(copies && { digest: mark }),
    ...(id.varied && { variation: " " }),
    failure:
      passed === false
        ? {
            level: "task",
            source: "cr".includes(mark) ? "harness" : "model",
            category: mark === "r" ? "rejected-request" : "",
            detail: "",
          }
        : null,
    violations: under.safety
      ? []
      : [{ policy: "no refunds over 100", detail: "", step: 0, critical: mark === "V" }],
    ...(passed === null && { unscored: { source: "provider", detail: "503" } }),
    ...extra?.(id),
  };
}

/** Runs every batch that the gate asks for, or the first `most` trials of them. */
export function runAll(plan, most = Number.POSITIVE_INFINITY) {
  const log = [];
  for (let pairs = next(plan, log); pairs.length > 0 && log.length < most; pairs = next(plan, log)) {
    log.push(...pairs.flat().map((id) => outcomeOf(plan, id)));
  }
  return log.slice(0, most);
}

export function gate(tasks, options) {
  const plan = planOf(tasks, options);
  const log = runAll(plan);
  const assessment = assess(plan, log);
  return {
    ...assessment,
    log,
    pairsOf: (id) => log.filter((each) => each.task === id && each.side === "head").length,
    found: (finding) => assessment.tasks.filter((each) => each.finding === finding).map((each) => each.id),
  };
}
