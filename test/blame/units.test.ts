import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../src/core/blame/blocks.ts";
import { suggestionFor } from "../../src/core/blame/suggestion.ts";
import { editsOf, rangesOf, textWithout } from "../../src/core/blame/undo.ts";
import { unitsOf } from "../../src/core/blame/units.ts";
import { groupBy } from "../../src/core/domain/collections.ts";
import { Change } from "../../src/engine/blame/changed-files.ts";
import { createRepo } from "../support/repo.ts";

/** Takes the files on each side, or the text of one file, and splits the change as the product does, with git. */
async function change(base, head, renames = {}) {
  const filesOf = (side) => (typeof side === "string" ? { f: side } : side);
  const repo = createRepo(filesOf(base));
  const { files } = await Change.read(repo.dir, repo.first, repo.commit(filesOf(head)), () => true);
  const units = unitsOf(files, new Map(Object.entries(renames)));
  const mentioning = (...words) =>
    units.filter(({ added = "", removed = "" }) => words.some((word) => (added + removed).includes(word)));
  return { units, mentioning, without: (undone) => textWithout(undone[0].file, undone) };
}

/** Random pairs of texts, as the files of one change. */
async function randomChanges(seed) {
  const someText = fc.array(
    fc.constantFrom("a: 1", "a: 2", "be brief", "be very brief", "", "x {", "  y", "}"),
    { minLength: 1, maxLength: 12 },
  );
  const pairs = fc.sample(fc.tuple(someText, someText), { seed, numRuns: 80 });
  const side = (index) => Object.fromEntries(pairs.map((pair, name) => [name, text(...pair[index])]));
  return groupBy((await change(side(0), side(1))).units, ({ file }) => file);
}

const text = (...lines) => lines.map((line) => `${line}\n`).join("");

describe("a change's units", () => {
  test("give the base when all are undone, and the head when none is", async () => {
    const changes = await randomChanges(1);
    expect(changes.size).toBeGreaterThan(70);
    for (const [file, units] of changes)
      expect([textWithout(file, units), textWithout(file, [])]).toEqual([file.base, file.head]);
  });

  test("pair an edited line with its earlier self, wherever new lines stand around it", async () => {
    const { mentioning, without } = await change(
      text("agent:", "  model: gpt", "end"),
      text("agent:", "  api: messages", "  model: a-quite-different-name", "  seed: 1", "end"),
    );
    expect(rangesOf(mentioning("model"))).toEqual([{ path: "f", start: 3, end: 3 }]);
    expect(without(mentioning("model"))).toBe(
      text("agent:", "  api: messages", "  model: gpt", "  seed: 1", "end"),
    );
  });

  test("do not tie a removed line to an unlike neighbour", async () => {
    const { mentioning, without } = await change(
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
    ["no final line break", "one\nold", "one\nnew\nmore"],
    ["Windows line endings", "one\r\nold\r\n", "one\r\nnew\r\nmore\r\n"],
    ["a byte order mark", "\ufeffone\nold\n", "\ufeffone\nnew\nmore\n"],
  ])("keep a file with %s as it was saved", async (_, base, head) => {
    const { mentioning, without } = await change(base, head);
    expect(without(mentioning("old", "new", "more"))).toBe(base);
    expect(without(mentioning("more"))).toBe(head.replace(/\r?\nmore/, ""));
  });

  test("leave a reformatting alone, and fit a restored line to it", async () => {
    const { units, without } = await change(
      text("def run():", "    a()", "    check()", "    b(0)", "    c()", "    d()"),
      text("def run():", "  a()", "  b(1)", "  c()", "  d()").replaceAll("\n", "\r\n"),
    );
    expect(units).toHaveLength(2);
    expect(without(units)).toBe(
      text("def run():", "  a()", "  check()", "  b(0)", "  c()", "  d()").replaceAll("\n", "\r\n"),
    );
  });

  test("include one line that was only indented", async () => {
    const { units } = await change(
      text("for x in y:", "  f()", "return"),
      text("for x in y:", "  g()", "  return"),
    );
    expect(rangesOf(units.slice(1))).toEqual([{ path: "f", start: 3, end: 3 }]);
  });

  test("keep an object in the middle of a list together, whether it is added or removed", async () => {
    const list = (...names) =>
      JSON.stringify(
        names.map((name) => ({ name, parameters: { type: "object" } })),
        null,
        2,
      );
    const added = await change(list("a", "c"), list("a", "b", "c"));
    expect(blocksOf(added.units).map(rangesOf)).toEqual([[{ path: "f", start: 8, end: 13 }]]);
    const removed = await change(list("a", "b", "c"), list("a", "c"));
    expect([removed.units.length, removed.without(removed.units)]).toEqual([1, list("a", "b", "c")]);
  });

  test("start with what is new in a file that text was moved to", async () => {
    const { units } = await change(
      { "a.yml": text("prompt: Help with the orders.") },
      { "a.yml": text("prompt: { file: p.md }"), "p.md": text("Help with the orders.", "Never say no.") },
    );
    expect(rangesOf(units)).toEqual([
      { path: "p.md", start: 2, end: 2 },
      { path: "a.yml", start: 1, end: 1 },
    ]);
  });

  test("never undo a tool's new name", async () => {
    const { units, without } = await change(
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

  test("undoes exactly its unit, deletions at the top included", async () => {
    for (const [file, units] of await randomChanges(2)) {
      for (const unit of units) {
        const suggestion = suggestionFor(editsOf([unit])[0], file.head, file.head);
        expect(applied(file.head, suggestion)).toBe(textWithout(file, [unit]));
      }
    }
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
