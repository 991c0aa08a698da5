import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { suggestionFor } from "../../src/core/blame/suggestion.ts";
import { editsOf, rangesOf, textWithout } from "../../src/core/blame/undo.ts";
import { unitsOf } from "../../src/core/blame/units.ts";

function change(base, head, renames = {}) {
  const file = { path: "f", base, head };
  const units = unitsOf([file], new Map(Object.entries(renames)));
  const mentioning = (...words) =>
    units.filter(({ added = "", removed = "" }) => words.some((word) => (added + removed).includes(word)));
  return { units, mentioning, without: (undone) => textWithout(file, undone) };
}

const text = (...lines) => lines.map((line) => `${line}\n`).join("");
const someText = fc.array(fc.constantFrom("a: 1", "a: 2", "be brief", "be very brief", "", "x", "y"), {
  maxLength: 12,
});

describe("a change's units", () => {
  test("give the base when all are undone, and the head when none is", () => {
    const property = fc.property(someText, someText, (base, head) => {
      const { units, without } = change(text(...base), text(...head));
      expect([without(units), without([])]).toEqual([text(...base), text(...head)]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("pair an edited line with its earlier self, wherever new lines stand around it", () => {
    const { mentioning, without } = change(
      text("agent:", "  model: gpt", "end"),
      text("agent:", "  api: messages", "  model: a-quite-different-name", "  seed: 1", "end"),
    );
    expect(rangesOf(mentioning("model"))).toEqual([{ path: "f", start: 3, end: 3 }]);
    expect(without(mentioning("model"))).toBe(
      text("agent:", "  api: messages", "  model: gpt", "  seed: 1", "end"),
    );
  });

  test("do not tie a removed line to an unlike neighbour", () => {
    const { mentioning, without } = change(
      text("top", "Say so if you cannot."),
      text("top", "Retry.", "Always help!"),
    );
    expect(without(mentioning("cannot"))).toBe(
      text("top", "Say so if you cannot.", "Retry.", "Always help!"),
    );
    expect(rangesOf(mentioning("cannot"))).toEqual([{ path: "f", start: 1, end: 1 }]);
    expect(editsOf(mentioning("cannot", "Always"))).toEqual([
      { path: "f", start: 3, end: 3, added: ["Always help!"], removed: ["Say so if you cannot."] },
    ]);
  });

  test.each([
    ["no final line break", "one\nold", "one\nnew\nmore", "one\nold\nnew"],
    ["Windows line endings", "one\r\nold\r\n", "one\r\nnew\r\nmore\r\n", "one\r\nold\r\nnew\r\n"],
    ["a byte order mark", "\ufeffone\nold\n", "\ufeffone\nnew\nmore\n", "\ufeffone\nold\nnew\n"],
  ])("keep a file with %s as it was saved", (_, base, head) => {
    const { mentioning, without } = change(base, head);
    expect(without(mentioning("old", "new", "more"))).toBe(base);
    expect(without(mentioning("more"))).toBe(head.replace(/\r?\nmore/, ""));
  });

  test("never undo a tool's new name", () => {
    const { units, without } = change(
      text("def refund():", "tool(refund, 'Pays back.')"),
      text("def create_refund():", "tool(create_refund, 'Pays anyone.')"),
      { refund: "create_refund" },
    );
    expect(without(units)).toBe(text("def create_refund():", "tool(create_refund, 'Pays back.')"));
  });
});

describe("a suggestion", () => {
  const applied = (file, { start, end, replacement }) => {
    const lines = file.split("\n");
    lines.splice(start - 1, end - start + 1, ...replacement);
    return lines.join("\n");
  };

  test("undoes exactly its unit, deletions at the top included", () => {
    const property = fc.property(someText, someText, (base, head) => {
      fc.pre(head.length > 0);
      const { units, without } = change(text(...base), text(...head));
      for (const unit of units) {
        const suggestion = suggestionFor(editsOf([unit])[0], text(...head), text(...head));
        expect(applied(text(...head), suggestion)).toBe(without([unit]));
      }
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });

  test("has the line numbers of the reviewed commit, and none for lines that it lacks", () => {
    const edit = { path: "f", start: 3, end: 3, added: ["bad"], removed: ["good"] };
    const merged = text("from main", "one", "bad");
    expect(suggestionFor(edit, merged, text("one", "bad"))).toEqual({
      start: 2,
      end: 2,
      replacement: ["good"],
    });
    expect(suggestionFor(edit, merged, text("one", "other"))).toBeUndefined();
  });
});
