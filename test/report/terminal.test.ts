import { stripVTControlCharacters } from "node:util";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { describe, expect, test } from "vitest";
import { percent, points, withInterval } from "../../src/core/report/figures.ts";
import { renderJUnit } from "../../src/core/report/junit.ts";
import { inert } from "../../src/core/report/plain-text.ts";
import { renderExperiment, renderTerminal } from "../../src/core/report/terminal.ts";
import { renderTrajectory } from "../../src/core/report/trajectory-text.ts";
import { COMMAND, TRICKS } from "./gfm.ts";
import { brokenProbe, hostile, onHead, refund, shop } from "./runs.ts";

const plain = { color: false };

describe("terminal text", () => {
  test("the broken task and its command come first, and the last screen holds the verdict and the table", () => {
    const lines = renderTerminal(brokenProbe().result, plain).split("\n");
    expect(lines.join("\n")).toMatch(/Selection +0 → .*--task check-calendar.*Head called send_email/s);
    expect(lines.slice(-20).join("\n")).toMatch(
      /✕ Blocked: refusal calibration regressed.*Refusal +8 +100% → 88% +−13 /s,
    );
  });

  test.each([80, 100, 140])("at %d columns only a command to copy is longer than a line", (width) => {
    const lines = renderTerminal(brokenProbe().result, { ...plain, width }).split("\n");
    expect(lines.filter((line) => line.length > width && !line.includes("passgate compare"))).toEqual([]);
  });

  test("colour changes nothing but colour", () => {
    const { result } = brokenProbe();
    const coloured = renderTerminal(result, { color: true });
    expect(coloured).toContain("\u001b[1;31m");
    expect(stripVTControlCharacters(coloured)).toBe(renderTerminal(result, plain));
  });

  test("no control character or workflow command gets through, wherever a line happens to wrap", () => {
    const { result, trials } = hostile(`${"::error::x ".repeat(20)}${TRICKS.join("")}`);
    const text = [
      ...[40, 57, 120].map((width) => renderTerminal(result, { ...plain, width })),
      renderExperiment([{ name: "::a ##[b]", result }], plain),
      ...trials.map((trial) => renderTrajectory(trial, plain)),
    ].join("\n");
    expect(text).not.toMatch(COMMAND);
    expect(text.replace(/[\n\t]/g, "")).not.toMatch(/\p{Cc}|\u202e/u);
  });

  test("inert text keeps its lines and spells out the rest", () => {
    expect(inert("a\r\n  ::set-output x\rb ##[group] std::vector\u0007")).toBe(
      "a\n  : :set-output x\\u000db ## [group] std::vector\\u0007",
    );
  });

  test("a figure is never rounded to all, none or no change", () => {
    expect([1, 0.9996, 0.996, 0.42, 0.0002, 0].map(percent)).toEqual([
      "100%",
      "99.9%",
      "99.6%",
      "42%",
      "0.1%",
      "0%",
    ]);
    expect([-0.14, -0.003, -1e-17, 0.07].map((delta) => points(delta))).toEqual(["−14", "−0.3", "0", "+7"]);
    expect(withInterval(-0.047, [-0.052, -0.042])).toBe("−4.7 (−5.2 to −4.2)");
  });
});

test("a trajectory shows each step, with expected beside actual at the one that failed", () => {
  const { trials } = shop({ "refund-0": onHead(refund(49)) });
  const text = renderTrajectory(
    trials.find((trial) => trial.passed === false),
    plain,
  );
  expect(text).toMatch(/^refund-0 {2}failed: wrong-value {2}head, trial 0/);
  expect(text).toMatch(
    /user +I was charged.*call +create_refund.*failure +wrong-value.*expected +\/amount_cents: 4900\n +actual +\/amount_cents: 49\n +answer .*state +\/refunds\/0/s,
  );
});

test("an experiment is one table, and warns of a variant that changes more than one thing", () => {
  const changes = (...changed) => ({
    changes: { changed, same: [], policy: [], renamed: {} },
    warnings: ["Shared."],
  });
  const variants = [
    { name: "terse", result: shop({}, changes("instructions")).result },
    { name: "eager", result: brokenProbe(changes("model", "tools")).result },
  ];
  const text = renderExperiment(variants, plain);
  expect(text).toMatch(
    /Variant +Capability +Refusal +False refusals † +Cost\/success +p50 +p95\nbaseline +100% +100% +0% +\$/,
  );
  expect(text).toMatch(/\nterse +100% \(0\) +100% \(0\) .*\neager +100% \(0\) +88% \(−13\)\* /);
  expect(text).toContain("corrected for 2 comparisons");
  expect(text.match(/\w+ changes more than one thing|Shared\./g)).toEqual([
    "Shared.",
    "eager changes more than one thing",
  ]);
});

describe("JUnit", () => {
  const casesOf = (result) => {
    const xml = renderJUnit(result);
    expect(XMLValidator.validate(xml)).toBe(true);
    const isArray = (name) => name === "testsuite" || name === "testcase";
    const options = { ignoreAttributes: false, attributeNamePrefix: "", htmlEntities: true, isArray };
    const { testsuites } = new XMLParser(options).parse(xml);
    const cases = testsuites.testsuite.flatMap((suite) => suite.testcase);
    const having = (tag) => cases.filter((it) => it[tag]).map(({ name }) => name);
    expect([testsuites.tests, testsuites.failures]).toEqual(
      [cases.length, having("failure").length].map(String),
    );
    return { cases, having };
  };

  test("the verdict and the task that blocks are the failures", () => {
    const { cases, having } = casesOf(brokenProbe().result);
    expect(having("failure")).toEqual(["verdict", "check-calendar"]);
    expect(cases.find(({ name }) => name === "check-calendar")).toMatchObject({
      file: "evals/shop.yml",
      line: "1",
    });
  });

  test("a run that passes has no failure, though a task fell under a metric that only warns", () => {
    expect(casesOf(shop({ "refund-0": onHead(refund(49)) }).result).having("failure")).toEqual([]);
  });

  test("an inconclusive run is an error, and a task with nothing scored is skipped", () => {
    const { having } = casesOf(shop({ "check-calendar": onHead(null) }).result);
    expect([having("error"), having("skipped")]).toEqual([["verdict"], ["check-calendar"]]);
  });

  test("it stays well formed whatever the text", () => {
    const { result } = hostile('<a b="c">&]]>\u0000\ud800\uffff');
    expect(casesOf(result).having("failure")).toContain('a<a b="c">&]]>\\u0000\\ud800\\uffff');
  });
});
