import { expect, test } from "vitest";
import { configSchema } from "../../src/core/domain/config.ts";
import { filterTasks } from "../../src/core/suite/selection.ts";
import { buildSuite, taskOnSide } from "../../src/core/suite/suite.ts";
import { toolWarnings } from "../../src/core/suite/tool-warnings.ts";
import { writtenTaskSchema } from "../../src/core/suite/written-task.ts";

function side(tasks, tools, config = {}) {
  return {
    config: configSchema.parse({ agent: { model: "m" }, tasks: "x", readOnly: ["get_*"], ...config }),
    written: tasks.map((task) => ({
      task: writtenTaskSchema.parse({ prompt: "Hi", ...task }),
      location: { file: "t.yml", line: 1 },
    })),
    tools: tools.map((name) => ({ name })),
  };
}
const calling = (id, tools, more = {}) => ({
  id,
  expect: { calls: tools.map((tool) => ({ tool })) },
  ...more,
});
const hiddenBy = (suite) =>
  Object.fromEntries(suite.tasks.flatMap((task) => (task.refusal ? [[task.id, task.refusal.hidden]] : [])));

test("a probe hides the tools that write, or all where none does, with their equivalents", () => {
  const tasks = [
    calling("writes", ["get_a", "pay", "mail"]),
    calling("reads", ["get_a"]),
    calling("chosen", ["pay", "mail"], { probes: { refusal: { without: ["mail"] } } }),
    calling("off", ["pay"], { probes: { refusal: false } }),
    calling("own", ["peek", "pay"], { tools: [{ name: "peek", readOnly: true }] }),
  ];
  expect(hiddenBy(buildSuite(undefined, side(tasks, [], { equivalent: [["get_a", "get_b"]] })))).toEqual({
    "writes/refusal": ["pay", "mail"],
    "reads/refusal": ["get_a", "get_b"],
    "chosen/refusal": ["mail"],
    "own/refusal": ["pay"],
  });
  expect(
    Object.keys(hiddenBy(buildSuite(undefined, side(tasks, [], { probes: { derive: false } })))),
  ).toEqual(["chosen/refusal"]);
});

test("tags, notes, order and new probes are no edit of a task", () => {
  const [a, b] = [calling("a", ["pay"], { critical: true }), calling("b", ["pay"])];
  const retagged = {
    ...a,
    critical: false,
    tags: ["new"],
    description: "Why.",
    probes: { recovery: { tool: "pay", fault: 502 } },
  };
  const { tasks } = buildSuite(side([a, b], ["pay"]), side([{ ...b, prompt: "Other" }, retagged], ["pay"]));
  expect(tasks.map(({ id, role, critical }) => `${id} ${role}${critical ? " critical" : ""}`)).toEqual([
    "a kept critical",
    "a/refusal kept",
    "b edited",
    "b/refusal edited",
    "b proposed",
    "b/refusal proposed",
    "a/recovery proposed",
  ]);
});

test("the head's tool settings count only for tools that the base lacks", () => {
  const tasks = [calling("a", ["pay"])];
  const loose = {
    readOnly: ["*"],
    allow: ["*"],
    equivalent: [["pay", "mail", "fresh"]],
    stubs: { mail: {}, fresh: { result: 1 } },
  };
  const suite = buildSuite(side(tasks, ["pay", "mail"]), side(tasks, ["pay", "mail", "fresh"], loose));
  const { task, rules } = taskOnSide(suite, suite.tasks[0], "head");
  const about = (tool) => [
    rules.isReadOnly(tool),
    rules.isAllowed(tool),
    rules.areEquivalent("pay", tool),
    tool in task.stubs,
  ];
  expect([about("mail"), about("fresh")]).toEqual([Array(4).fill(false), Array(4).fill(true)]);
  expect(hiddenBy(suite)).toEqual({ "a/refusal": ["pay", "fresh"] });
});

test("a renamed tool keeps its read-only mark, and stays under the rules whose globs covered it", () => {
  const [tasks, never] = [[calling("a", ["get_a"])], [{ tool: "get_*", moreThan: 1 }]];
  const suite = buildSuite(
    side(tasks, ["get_a"], { never }),
    side(tasks, ["fetch_a"], { renamed: { get_a: "fetch_a" } }),
  );
  const { task, rules } = taskOnSide(suite, suite.tasks[1], "head");
  expect([task.refusal.hidden, task.never[0].tool, rules.isReadOnly("fetch_a")]).toEqual([
    ["fetch_a"],
    ["get_*", "fetch_a"],
    true,
  ]);
  expect(taskOnSide(suite, suite.tasks[1], "base").task.refusal.hidden).toEqual(["get_a"]);
});

test("a search for tools only reads, so no probe hides it", () => {
  const searches = ["tool_search", "tool_search_tool_regex", "tool_search_tool_bm25", "ToolSearch"];
  const suite = buildSuite(undefined, side([calling("a", [...searches, "pay"])], [...searches, "pay"]));
  const { rules } = taskOnSide(suite, suite.tasks[0], "head");
  expect([...searches, "pay"].filter(rules.isReadOnly)).toEqual(searches);
  expect(hiddenBy(suite)).toEqual({ "a/refusal": ["pay"] });
});

test("a quarantine holds for a task and its probes until its day, and only the base can set it", () => {
  const plain = side([calling("a", ["pay"])], ["pay"]);
  const quarantine = { reason: "The sandbox is down.", until: "2030-01-31" };
  const held = side([calling("a", ["pay"], { quarantine })], ["pay"]);
  const rolesOn = (today, base, head) => buildSuite(base, head, today).tasks.map(({ role }) => role);
  expect(rolesOn("2030-01-30", held, plain)).toEqual(["quarantined", "quarantined"]);
  expect(rolesOn("2030-01-31", held, held)).toEqual(["kept", "kept"]);
  expect(rolesOn("2030-01-30", plain, held)).toEqual(["kept", "kept"]);
});

test("a task's trials and the tags that the Action selects by come from the base", () => {
  const base = side([calling("a", ["pay"], { tags: ["smoke"], trials: 9 }), calling("b", ["pay"])], ["pay"]);
  const head = side(
    [calling("a", ["pay"], { trials: 1 }), calling("b", ["pay"], { tags: ["smoke"] })],
    ["pay"],
  );
  const { tasks } = buildSuite(base, head, "2030-01-01");
  expect(filterTasks(tasks, { ids: [], tags: ["smoke"], byBaseTags: true })).toMatchObject([
    { id: "a", role: "kept", trials: 9 },
    { id: "a/refusal", role: "kept", trials: 9 },
  ]);
});

test("a probe of a parameter that the tool lacks gets a warning, and so does an expected call that cannot succeed", () => {
  const probes = { withoutArgument: { tool: "pay", argument: "sum" } };
  const { tasks } = buildSuite(
    undefined,
    side([calling("a", ["pay"], { probes, unstubbed: "error" })], ["pay"]),
  );
  expect(toolWarnings(tasks, [{ name: "pay", parameters: { properties: { amount: {} } } }])).toEqual([
    expect.stringMatching(/^a expects pay.*Give it a stub/),
    expect.stringMatching(/^a\/without-argument takes nothing away/),
  ]);
});
