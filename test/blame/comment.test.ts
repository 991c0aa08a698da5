import { expect, test } from "vitest";
import { renderComment } from "../../src/core/report/comment.ts";
import { root } from "../support/product.ts";
import { readResult } from "../support/repo.ts";

const stored = readResult(`${root}test/samples/blame-version-1`);

const found = (...edits) => ({
  found: true,
  broad: false,
  edits: edits.map((edit) => ({ added: ["new"], removed: [], ...edit })),
  undone: { passed: 8, trials: 9 },
  head: { passed: 0, trials: 9 },
});

function commentWith(entries, afterFix) {
  const blame = entries.map(([tasks, { found }]) => ({ tasks, found, lines: [] }));
  const evidence = entries.map(([, each]) => each);
  return renderComment({ ...stored, blame, blameDetails: { evidence, patch: true, afterFix } });
}

test("several causes each name their tasks, and the fix is judged as a whole", () => {
  const comment = commentWith(
    [
      [["a"], found({ path: "p.md", start: 2, end: 3 }, { path: "p.md", start: 0, end: 0, added: [] })],
      [["b", "c"], found({ path: "uv.lock", start: 1, end: 9, added: [], wholeFile: true })],
      [["d"], { found: false, why: "Out of trials", ruledOut: [{ path: "p.md", start: 5, end: 5 }] }],
    ],
    [
      { metric: "capability", rate: 0.5, move: "gain-lost" },
      { metric: "refusal", rate: 0.5, move: "loss-left" },
    ],
  );
  for (const sentence of [
    "Caused by `p.md` lines 2 to 3, the deletion at its top. With only that undone, `a` passes again (8/9).",
    "Caused by `uv.lock` as a whole. With only that undone, `b`, `c` pass again (8/9).",
    "**No cause was found** for `d`. Out of trials. Ruled out as the only cause: `p.md` line 5.",
    "With all of those lines undone, capability loses its gain; refusal stays below the base.",
  ])
    expect(comment).toContain(sentence);
});

test("a path and a changed line stay text", () => {
  const edit = { path: "@team/`x`.md", start: 1, end: 1, added: ["```", "<!-- state x -->"] };
  const comment = commentWith([[["a"], found(edit)]]);
  expect(comment).toContain("Caused by ``@team/`x`.md`` line 1.");
  expect(comment).toContain("````diff\n+```\n+<! -- state x -->\n````");
});

test("a block that was not searched gives the command, and one that cannot be searched does not", () => {
  const { blame, blameDetails, ...unsearched } = stored;
  expect(renderComment(unsearched, { download: "https://example.com/run/1" })).toContain(
    "`passgate download https://example.com/run/1 && passgate blame`",
  );
  const causes = [{ kind: "cost", tasks: [], blocks: true }];
  expect(renderComment({ ...unsearched, causes })).not.toContain("passgate blame");
});
