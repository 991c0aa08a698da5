import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { renderComment } from "../../src/core/report/comment.ts";
import { shellWord } from "../../src/core/report/story/reproduce.ts";
import { COMMAND, liveWords, nodesOf, parse, TRICKS, textOf } from "./gfm.ts";
import { brokenProbe, hostile, numbered } from "./runs.ts";

const links = { report: "https://example.com/report", trajectories: "https://example.com/trials" };

function expectEssentials(comment, maxBytes) {
  const tree = parse(comment);
  const html = nodesOf(tree, "html").map(({ value }) => value);
  expect(Buffer.byteLength(comment)).toBeLessThanOrEqual(maxBytes);
  expect(textOf(tree.children[0])).toContain("Blocked");
  expect(textOf(nodesOf(tree, "table")[0])).toMatch(/^Refusal \|.*regressed/m);
  expect(nodesOf(tree, "link").map(({ url }) => url)).toEqual(Object.values(links));
  expect(textOf(tree.children.at(-1))).toBe("The footer.");
  expect(html.filter((tag) => tag.startsWith("<details")).length).toBe(
    html.filter((tag) => tag === "</details>").length,
  );
}

test.each([1_048_576, 65_000, 8000, 1500])(
  "5,000 broken tasks fit in %d bytes with the essentials",
  (maxBytes) => {
    const { result } = brokenProbe();
    const broken = result.tasks.find((task) => task.finding === "broke");
    const tasks = numbered(5000, (index) => ({ ...broken, id: `予定を確認する-${index}` }));
    const warnings = numbered(5000, (index) => `Warning ${index}.`);
    const comment = renderComment({ ...result, tasks, warnings }, { maxBytes, links, footer: "The footer." });
    expectEssentials(comment, maxBytes);
    if (maxBytes >= 65_000)
      expect(comment).toMatch(/Tasks that moved \(5,000\).*… and [\d,]+ more in result.json/s);
  },
);

test.each(["<", "`", "😀 @a\n"])("huge ids, replies and diffs made of %j fit too", (unit) => {
  expectEssentials(
    renderComment(hostile(unit.repeat(30_000)).result, { links, footer: "The footer." }),
    65_000,
  );
});

test("whatever the strings of a result hold, the comment keeps its structure and nothing comes alive", () => {
  const structure = (tree) =>
    nodesOf(tree)
      .filter(({ type }) => type !== "text" && type !== "inlineCode")
      .map(({ type, value }) => (type === "html" ? value.replace(" open", "") : type));
  const plain = structure(parse(renderComment(hostile("plain").result)));
  const tricky = fc
    .array(fc.constantFrom(...TRICKS), { minLength: 1, maxLength: 6 })
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(tricky, (text) => {
      fc.pre(text.trim() !== "");
      const comment = renderComment(hostile(text).result);
      const tree = parse(comment);
      expect(structure(tree)).toEqual(plain);
      expect(liveWords(tree)).toEqual([]);
      expect(comment).not.toMatch(COMMAND);
      expect(comment).not.toContain("<!--");
    }),
    { seed: 11, numRuns: 60 },
  );
});

test("a shell reads back each id exactly, from a command that no report has to alter", () => {
  const ids = [...TRICKS, "it's", "$(echo x)", "a b", "=a", "check-calendar/refusal"];
  const line = ids.map(shellWord).join(" ");
  expect(line).not.toMatch(/\n|##\[|<!--/);
  expect(execFileSync("bash", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })).toBe(
    `${ids.join("\0")}\0`,
  );
});
