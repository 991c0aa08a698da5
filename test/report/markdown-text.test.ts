import fc from "fast-check";
import { expect, test } from "vitest";
import { cell, code, fenced, link, text } from "../../src/core/report/markdown-text.ts";
import { COMMAND, liveWords, nodesOf, parse, TRICKS, textOf } from "./gfm.ts";

const tricky = fc
  .array(fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...TRICKS) }, fc.string({ maxLength: 3 })), {
    maxLength: 8,
  })
  .map((parts) => parts.join(""));
const always = (check) => fc.assert(fc.property(tricky, check), { seed: 7, numRuns: 1500 });

/** Escaping may add or drop white space and spell out control characters, and may change nothing else. */
const essence = (plain) =>
  plain
    .replaceAll("\u001b", "\\u001b")
    .replaceAll("\u202e", "\\u202e")
    .replace(/\s|\\u000d/g, "");

function expectInert(markdown, plain, allowed) {
  const tree = parse(markdown);
  expect(nodesOf(tree).filter(({ type }) => !["root", ...allowed].includes(type))).toEqual([]);
  expect(liveWords(tree)).toEqual([]);
  expect(markdown).not.toMatch(COMMAND);
  expect(markdown).not.toContain("<!--");
  expect(essence(textOf(tree))).toBe(essence(plain));
}

test("any text reads the same once escaped, and nothing in it comes alive", () => {
  always((plain) => expectInert(text(plain), plain, ["paragraph", "text", "inlineCode"]));
});

test("any text stays inside its code span", () => {
  always((plain) => expectInert(code(plain), plain, ["paragraph", "inlineCode"]));
});

test("any text stays inside its fence", () => {
  always((plain) => expectInert(fenced(plain), plain, ["code"]));
});

test("any text stays inside its table cell", () => {
  always((plain) => {
    const tree = parse(`| a | b | c |\n| - | - | - |\n| ${cell(text(plain))} | ${cell(code(plain))} | end |`);
    const cells = nodesOf(tree, "tableCell").map((node) => essence(textOf(node)));
    expect(cells).toEqual(["a", "b", "c", essence(plain), essence(plain), "end"]);
  });
});

test.each([
  "send_email failed for order A-1001 (16/16 → 0/16).",
  "+7 (−1 to +15)",
  "pass^4 and pass@4 cost $0.12.",
  "refund-duplicate/refusal",
])("ordinary text is left as it is: %s", (plain) => {
  expect(text(plain)).toBe(plain);
});

test("a mention or a URL becomes code, with no hidden character to spoil a copy", () => {
  expect(text("Ask @octocat (see #12, https://example.com/a_b).")).toBe(
    "Ask `@octocat` (see `#12`, `https://example.com/a_b`).",
  );
});

test("a link keeps an awkward URL whole, and takes none but http and https", () => {
  expect(nodesOf(parse(link("Report", "https://example.com/a (1)")), "link")[0].url).toBe(
    "https://example.com/a%20%281%29",
  );
  expect(link("Report", "javascript:void(0)")).toBe("Report");
});
