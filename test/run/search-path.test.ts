import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { withFirst } from "../../src/engine/process/search-path.ts";

test("a folder joins the search path under the name that the environment has, as `Path` on Windows", () => {
  expect(withFirst({ Path: "old" }, "PATH", "new")).toEqual({ Path: `new${delimiter}old` });
  expect(withFirst({}, "PYTHONPATH", "new")).toEqual({ PYTHONPATH: "new" });
});
