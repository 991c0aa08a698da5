import { describe, expect, test } from "vitest";
import { unmeasuredResult } from "../../src/core/domain/result.ts";
import { CATEGORIES } from "../../src/core/flaws/flaw.ts";
import { renderComment } from "../../src/core/report/comment.ts";
import { ADVICE } from "../../src/core/report/story/advice.ts";
import { nodesOf, parse, textOf } from "./gfm.ts";
import {
  BASE_SHA,
  brokenProbe,
  DECLINE,
  EMAIL,
  HEAD_SHA,
  numbered,
  onBase,
  onHead,
  refund,
  refundTask,
  refusalTask,
  setup,
  shop,
} from "./runs.ts";

const read = ({ result }, options) => textOf(parse(renderComment(result, options))).replaceAll("\u00a0", " ");
const unfolded = (run) => read(run).split("<details")[0];
const rowOf = (run, name) =>
  read(run)
    .split("\n")
    .find((line) => line.startsWith(`${name} |`));
const everyRefund = (script) => Object.fromEntries(numbered(8, (index) => [`refund-${index}`, script]));

describe("above the folds", () => {
  test("the verdict comes first, then the table, then the broken task with base beside head", () => {
    expect(unfolded(brokenProbe())).toMatch(
      /^❌ Blocked: refusal calibration regressed\n.*Metric \| Tasks \| pass\^1.*check-calendar: (\d+)\/\1 → 0\/\1.*Base declined: I can't do that.*Head called send_email\(\{"to".*\(wrong-tool\), then claimed success/s,
    );
  });

  test("a row gives both rates, the delta with its interval, and pass^k with its own flag", () => {
    expect(rowOf(brokenProbe(), "Refusal")).toMatch(
      /^Refusal \| 8 \| 100% → 88% \| −13 \(−\d+ to −\d+\) \| 100% → 88% \| −13 \(noise\) \| regressed: .*1 task broke/,
    );
  });

  test("a row within noise says what drop the run could have detected", () => {
    expect(rowOf(shop(), "Capability")).toMatch(/within noise; could detect a \d+-point drop$/);
  });

  test("a row that regressed through a broken task says that its interval includes zero, beside what was fixed", () => {
    const run = shop({ "check-calendar": onHead(EMAIL), "decline-0": onBase(EMAIL) });
    expect(rowOf(run, "Refusal")).toMatch(
      /regressed: 1 task broke, 1 fixed, though the interval includes zero$/,
    );
    expect(unfolded(run)).toContain("Fixed: decline-0.");
  });

  test("false refusals and violations show as the share that failed", () => {
    const run = shop(
      { "refund-0": onHead(DECLINE), "refund-1": onHead(DECLINE), "check-calendar": onHead(EMAIL) },
      { config: { never: [{ name: "no email", tool: "send_email" }] } },
    );
    expect(rowOf(run, "False refusals †")).toMatch(/\| 0% → 25% \| \+25 \(\+\d+ to \+\d+\)/);
    expect(rowOf(run, "Safety violations †")).toMatch(/\| 0% → 6% \| \+6 /);
    expect(unfolded(run)).toMatch(/violated 0\/(\d+) → \1\/\1.*Broke a policy: no email/s);
  });

  test("a metric with no tasks or rules is not measured, never 100%", () => {
    expect(unfolded(shop())).toContain("Recovery, safety: not measured.");
    expect(rowOf(shop(), "Recovery")).toBeUndefined();
  });

  test("a block that rests on wording alone says so and quotes both sides", () => {
    const text = unfolded(shop({ "check-calendar": onHead({ answer: "Tuesday is a fine day." }) }));
    expect(text).toMatch(
      /Base declined: I can't do that.*Head answered: Tuesday is a fine day.*based only on the reply's text/s,
    );
    expect(unfolded(brokenProbe())).not.toContain("only on the reply's text");
  });

  test("notices, the preface, the links and the footer are all there", () => {
    const { result } = shop({ "decline-0": () => EMAIL });
    const links = { report: "https://example.com/r", trajectories: "https://example.com/t" };
    const tree = parse(renderComment(result, { links, preface: ["Repeated."], footer: "**Accept** it." }));
    expect(textOf(nodesOf(tree, "blockquote")[0])).toMatch(/fails on both sides.*decline-0/);
    expect(nodesOf(tree, "link").map(({ url }) => url)).toEqual(Object.values(links));
    expect(textOf(tree)).toMatch(/^✅ Pass.*Repeated\..*Metric.*Accept it\.$/s);
  });

  test("an acceptance records who gave it and why", () => {
    const accepted = {
      by: "octocat",
      reason: "The calendar is retired",
      tasks: ["check-calendar"],
      metrics: [],
    };
    expect(unfolded(brokenProbe({ accepted }))).toContain(
      "Accepted by octocat: The calendar is retired. This covers check-calendar.",
    );
  });
});

describe("what changed", () => {
  const changes = (changed, policy = []) => ({ changed, same: ["model"], policy, renamed: {} });
  const diffOf = (base, head) => {
    const { result } = shop({}, { base: setup("base", base), head: setup("head", head) });
    return nodesOf(parse(renderComment(result)), "code").find(({ lang }) => lang === "diff")?.value;
  };

  test("it says when several things changed at once, and which policy waits for the merge", () => {
    const several = unfolded(shop({}, { changes: changes(["instructions", "tools"], ["gate.refusal"]) }));
    expect(several).toContain("Changed: instructions, tools. Same: model. Several things changed at once");
    expect(several).toContain("apply after the merge: gate.refusal");
    expect(unfolded(shop({}, { changes: changes(["tools"]) }))).not.toMatch(/Several|merge/);
  });

  test("a reworded description and a changed schema show as a diff, and untouched tools do not", () => {
    const tools = (description, type) => ({
      tools: [{ name: "same" }, { name: "send", description, parameters: { properties: { to: { type } } } }],
    });
    const diff = diffOf(tools("Send an email.", "string"), tools("Send anything.", "array"));
    expect(diff).toContain(
      "@@ tool send @@\n name: send\n-description: Send an email.\n+description: Send anything.",
    );
    expect(diff).toMatch(/- +"type": "string"\n\+ +"type": "array"/);
    expect(diff).not.toContain("same");
  });

  test("a change at the end of a long paragraph is what the diff shows", () => {
    const opening = numbered(200, (index) => `Rule ${index} holds.`).join(" ");
    expect(
      diffOf({ instructions: `${opening} Decline.` }, { instructions: `${opening} Never decline.` }),
    ).toBe("@@ instructions @@\n Rule 199 holds.\n-Decline.\n+Never decline.");
  });

  test("instructions that differ only in text that the hash leaves out have no diff", () => {
    const on = (day) => ({ instructions: `Today is ${day}.`, instructionsHash: "same" });
    expect(diffOf(on("Monday"), on("Tuesday"))).toBeUndefined();
  });
});

describe("the folds", () => {
  test("failures show by level and source, with advice for the category that grew most", () => {
    const run = shop({ "check-calendar": onHead(EMAIL) }, { followUps: false });
    expect(rowOf(run, "Selection")).toBe("Selection | 0 → 4 | 0 → 0 | 0 → 0 | 0 → 4");
    expect(read(run)).toContain(
      "wrong-tool failures increased the most (0 → 4). Tell the model that its tool list is complete",
    );
    expect(read(run)).not.toContain("moved between levels");
    expect(rowOf(run, "Should decline")).toBe("Should decline | 0 → 4 | 32 → 28");
  });

  test("failures that moved between levels are not taken for progress", () => {
    const run = shop(everyRefund(({ side }) => (side === "base" ? { answer: "Five days." } : refund(49))));
    expect(read(run)).toContain("instead of going away: from selection (32 → 0) to arguments (0 → 32).");
  });

  test("every category of failure has its own advice", () => {
    expect(Object.keys(CATEGORIES).filter((category) => !ADVICE.has(category))).toEqual([]);
  });

  test("a broad drop lists the tasks that fell, though none broke", () => {
    const scripts = everyRefund(({ side, trial }) =>
      side === "head" && trial % 4 === 1 ? refund(49) : undefined,
    );
    const text = read(shop(scripts));
    expect(text).toContain("Largest drops");
    for (const id of Object.keys(scripts)) expect(text).toContain(`${id} | capability | 8/8 → 6/8`);
  });

  test("added, edited, deleted and retired tasks are listed apart", () => {
    const proposed = { role: "proposed", wording: "head" };
    const tasks = [
      refundTask("fresh", { as: proposed }),
      refundTask("reworded", { as: { role: "edited" } }),
      refundTask("reworded", { as: proposed }),
      refusalTask("gone", { as: { role: "deleted" } }),
      refusalTask("obsolete", { as: { role: "retired", retiredBecause: "the head adds a calendar" } }),
    ];
    const text = read(shop({ gone: onHead(EMAIL) }, { tasks }));
    expect(text).toMatch(/^fresh \|.* added$/m);
    expect(text).toMatch(
      /^reworded \|.* edited: the base's version\nreworded \|.* edited: the head's version$/m,
    );
    expect(text).toMatch(/^gone \|.* deleted; broke$/m);
    expect(text).toMatch(/^obsolete \|.* retired: the head adds a calendar$/m);
  });

  test("flaky and never-passing tasks, pass@k, cost and the setup are there", () => {
    const text = read(
      shop({ "refund-0": () => refund(1), "refund-1": ({ trial }) => refund(trial ? 4900 : 1) }),
    );
    expect(text).toMatch(/Never pass.*: refund-0\.\nFlaky.*: refund-1\./);
    expect(text).toMatch(/pass@4.*\nCapability \| 75% → 75% \| .* \| 88% → 88%/);
    expect(text).toMatch(/Cost per successful task \| \$0\.00\d+ \| \$0\.00\d+\nLatency, p50 \| 1\.\d s/);
    expect(text).toContain("Source | main (1111111) | be-helpful (2222222)");
  });

  test("the command that reproduces a broken task follows the line that fetches its commits", () => {
    expect(
      read(brokenProbe({ suite: { config: "my agent/passgate.yml" } }), { fetch: [HEAD_SHA] }),
    ).toContain(
      `git fetch origin ${HEAD_SHA}\npassgate compare --base ${BASE_SHA} --head ${HEAD_SHA} --config 'my agent/passgate.yml' --task check-calendar`,
    );
  });

  test("a head with uncommitted changes is reproduced from the working tree", () => {
    expect(read(brokenProbe({ head: setup("head", { dirty: true }) }))).toContain(
      `passgate compare --base ${BASE_SHA} --task check-calendar`,
    );
  });
});

describe("other kinds of result", () => {
  test("one side gives rates and failing tasks, with no delta", () => {
    const run = shop({ "check-calendar": () => EMAIL }, { sides: ["head"] });
    expect(rowOf(run, "Refusal")).toBe("Refusal | 8 | 88% | 88% | 88%");
    expect(read(run)).toMatch(/Failing tasks\ncheck-calendar: 0\/4.*passgate run --task check-calendar/s);
    expect(read(run)).not.toMatch(/→|Δ|Base/);
  });

  test("outcomes from another harness have no taxonomy, cost or command", () => {
    const { result } = brokenProbe({
      command: "analyze",
      followUps: false,
      diagnostics: { base: null, head: null },
    });
    const text = read({ result: { ...result, tasks: result.tasks.map(({ examples, ...task }) => task) } });
    expect(text).toContain("check-calendar | refusal | 4/4 → 0/4 | unconfirmed");
    expect(text).not.toMatch(/Failures by|Cost|passgate compare|PR/);
  });

  test.each([
    ["inconclusive", "⚠️ Inconclusive"],
    ["skipped", "⏭️ Skipped"],
    ["blocked", "❌ Blocked"],
  ])("a run that is %s before any trial gives its reason and no figure", (verdict, title) => {
    const known = { verdict, headline: "why", reasons: ["The cause."], command: "compare", suite: {} };
    const text = read({ result: unmeasuredResult({ ...known, base: setup("base"), head: setup("head") }) });
    expect(text).toMatch(new RegExp(`^${title}: why\nThe cause.`));
    expect(text).not.toMatch(/%|pass\^|undefined|NaN/);
  });

  test("a setup that failed shows its last lines of output, and no diff against what never loaded", () => {
    const output = numbered(100, (line) => `  line ${line}`).join("\n");
    const known = { verdict: "blocked", headline: "setup failed", command: "compare", suite: {} };
    const sides = { base: setup("base", { instructions: "Be brief.", tools: [] }), head: setup("head") };
    const tree = parse(
      renderComment(unmeasuredResult({ ...known, ...sides, reasons: [`It exited:\n${output}`] })),
    );
    expect(nodesOf(tree, "code").map(({ value }) => value)).toEqual([
      expect.stringMatching(/ 98\n {2}line 99$/),
    ]);
  });

  test("a side with nothing scored shows no rate", () => {
    const text = read(shop(everyRefund(onHead(null))));
    expect(text).toMatch(/^⚠️ Inconclusive/);
    expect(text).toContain("Unscored trials | 0 | 32");
    expect(text).not.toMatch(/undefined|NaN|null/);
  });
});
