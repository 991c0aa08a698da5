import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { loadProject } from "../../src/engine/config/project.ts";
import { readToolList } from "../../src/engine/config/tool-list.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const CONFIG = "version: 1\nagent:\n  model: m\ntasks: evals/*\n";
const TASK = "- id: a\n  prompt: Hi\n  expect: { refuse: true }\n";

function load(files) {
  const dir = tempDir();
  writeFiles(dir, { "passgate.yml": CONFIG, "evals/a.yml": TASK, ...files });
  return loadProject(dir, "passgate.yml");
}
const tasksOf = (files) => load(files).written.map(({ task }) => task);
const config = (more) => ({ "passgate.yml": CONFIG + more });
const tasks = (text) => ({ "evals/b.yml": `- id: b\n  prompt: Hi\n${text}\n` });
const laughs = Array.from(
  { length: 12 },
  (_, n) => `x-${n + 1}: &a${n + 1} { <<: [${`*a${n}, `.repeat(9)}] }`,
).join("\n");

describe("a wrong file names its line, what is wrong and the fix", () => {
  test.each([
    [config("trails: 4"), /^passgate.yml:5: Unknown key `trails`. The nearest valid key is `trials`/],
    [
      config("gate:\n  refusal: { mood: block }"),
      /^passgate.yml:6: Unknown key `mood` in `gate.refusal`. The nearest valid key is `mode`/,
    ],
    [config("gate: { refusal: blok }"), /:5: `gate.refusal` must be `block` or `warn` or `off`/],
    [config("gate:\n  falseRefusal: { tolerance: 10 }"), /:6: .*write 0.10 for 10 points/],
    [config("trials: 0"), /:5: `trials` must be at least 1, not 0/],
    [config("budget: { tokens: '1.000' }"), /`budget.tokens` must be a number/],
    [config("k: 8"), /:5: pass\^8 needs at least 8 trials/],
    [config("budget: { dollars: 5 }"), /needs `prices`/],
    [config("watch:\n  - !docs/**"), /:6: This is not valid YAML.*in quotes/],
    [config("watch:\n  - **/*.ts"), /:6: .*is read as an alias.*in quotes/],
    [config("tasks: other"), /:5: This is not valid YAML: Map keys must be unique/],
    [config("---\ntrials: 2"), /:6: A second document starts here/],
    [config(`x-0: &a0 { k: 1 }\n${laughs}`), /aliases expanded, this holds more than 5,000,000 values/],
    [config("x-a: &a [*a]"), /no complete anchor/],
    [config(`x-a: ${"[".repeat(5000)}${"]".repeat(5000)}`), /nest more than 64 deep/],
    [
      { "passgate.yml": "version: 2\nagent: { model: m }\ntasks: evals/*" },
      /:1: `version` must be `1`, not 2/,
    ],
    [
      { "passgate.yml": "agent: { tools: [{ modul: a.ts }], model: m }\ntasks: evals/*" },
      /nearest valid key is `module`/,
    ],
    [
      { "passgate.yml": "agent: { command: [a], model: m }\ntasks: evals/*" },
      /`agent.model` is for the built-in loop/,
    ],
    [
      { "passgate.yml": "agent: { model: m }\ntasks:\n  - evals/*\n  - eval/*.yml" },
      /:4: No tasks: the glob eval\/\*.yml matches no/,
    ],
    [{ "passgate.yml": `\`\`\`yaml\n${CONFIG}\`\`\`` }, /:1: The file starts with a Markdown code fence/],
    [{ "passgate.yml": CONFIG.replace(" ", "\u00a0") }, /:1: This line has a no-break space/],
    [tasks("  state: { total:\u00a049 }\n  expect: { refuse: true }"), /:3: This line has a no-break space/],
    [{ "evals/a.yml": TASK.replaceAll("\n  ", "\n\t") }, /:2: This line is indented with a tab/],
    [{ "evals/b.jsonl": "[\n{}\n]" }, /one whole value on each line/],
    [{ "passgate.yml": "" }, /The file is empty/],
    [{ "passgate.yml": Buffer.from(`\ufeff${CONFIG}`, "utf16le") }, /not UTF-8 text. Save it/],
    [{ "evals/a.yml": "# soon\n" }, /No tasks: the files that match/],
    [
      { "evals/a.yml": "- { id: a, prompt: Hi, expect: { answer: x } }" },
      /`refusal` metric blocks, but the suite has no refusal task/,
    ],
    [{ "evals/b.yml": `\n${TASK}` }, /^evals\/b.yml:2: Duplicate id a: it is also used at evals\/a.yml:1/],
    [
      tasks("  expect: { calls: [{ tool: t }] }\n- { id: b/refusal, prompt: Hi, expect: { refuse: true } }"),
      /Duplicate id b\/refusal/,
    ],
    [tasks(""), /^evals\/b.yml:1: Task b: It expects nothing/],
    [tasks("  expect: { calls: [], state: {}, refuse: false }"), /:3: Task b: It expects nothing/],
    [
      tasks("  expect:\n    call: []"),
      /:4: Task b: Unknown key `call` in `expect`. The nearest valid key is `calls`/,
    ],
    [tasks("  expect:\n    answer: { $contain: x }"), /:4: .*\$contains/],
    [tasks("  expect:\n    state: { refunds: [] }"), /:4: .*`refunds` must be a JSON Pointer/],
    [tasks("  expect:\n    calls:\n      - { tool: t, after: u }"), /:5: .*`after` names u/],
    [tasks("  state: { file: no.json }\n  expect: { refuse: true }"), /:3: There is no file no.json/],
    [tasks("  files: { ../x: a }\n  expect: { refuse: true }"), /outside the trial's scratch folder/],
    [tasks("  expect: { claims: [x] }"), /need a `judge`/],
    [tasks("  faults: [{ tool: t, fault: stale }]\n  expect: { answer: x }"), /`stale` needs `result`/],
    [
      tasks("  tools: [{ name: t, parameters: { type: dict } }]\n  expect: { refuse: true }"),
      /parameters of t are not a valid JSON Schema/,
    ],
    [{ "evals/b.yml": "- id: b\n  prompt: Note: this\n" }, /:2: .*put it in quotes/],
    [
      { "evals/b.json": '[\n{"id": "b",\n"promt": "Hi"}]' },
      /^evals\/b.json:3: .*nearest valid key is `prompt`/,
    ],
    [
      { "evals/b.jsonl": '\n\n{"id": "b" "prompt": "Hi"}' },
      /^evals\/b.jsonl:3: This is not valid JSON: comma expected/,
    ],
    [{ "evals/b.json": `${"[".repeat(50_000)}${"]".repeat(50_000)}` }, /nest more than 64 deep/],
    [{ "evals/b.json": JSON.stringify(Array(50_001).fill({})) }, /more than 50,000 tasks/],
    [{ "evals/b.json": " ".repeat(33 * 2 ** 20) }, /larger than 32 MiB/],
  ])("case %#", (files, message) => {
    expect(() => load(files)).toThrow(message);
  });
});

describe("a file as people save it gives the clean file's tasks", () => {
  const clean = [
    { id: "007", prompt: "Line one\nLine two\n", critical: true, tags: ["2024"], expect: { refuse: true } },
    {
      id: "1.10",
      prompt: "no",
      state: { day: "2024-05-01", ok: "no", zip: "02134" },
      expect: { refuse: true },
    },
  ];
  const typed = `# Tasks
- id: 007
  prompt: |
    Line one
    Line two
  critical: Yes
  tags: [2024]
  never:
  expect: &refuses { refuse: yes }
- { id: 1.10, prompt: no, state: { day: 2024-05-01, ok: no, zip: 02134 }, expect: { <<: *refuses } }
`;
  test.each([
    ["plain values, anchors and merges", "a.yml", typed],
    ["a BOM and CRLF", "a.yml", `\ufeff${typed.replaceAll("\n", "\r\n")}`],
    ["a document for each task", "a.yml", `---\n${clean.map((task) => stringify(task)).join("---\n")}---\n`],
    ["a list under `tasks`", "a.YAML", stringify({ "x-shared": {}, tasks: clean })],
    [
      "JSON with a comment and a trailing comma",
      "a.json",
      `\ufeff// Tasks\n${JSON.stringify(clean).replace(/]$/, ",]")}`,
    ],
    [
      "JSON Lines with blank lines",
      "a.jsonl",
      `${clean.map((task) => JSON.stringify(task)).join("\r\n\r\n")}\r\n`,
    ],
  ])("%s", (_, name, text) => {
    expect(tasksOf({ "evals/a.yml": null, [`evals/${name}`]: text })).toEqual(clean);
  });

  test("one anchor may serve a thousand tasks", () => {
    const many = Array.from({ length: 1000 }, (_, n) => `- { id: t${n}, prompt: Hi, expect: *e }\n`).join("");
    expect(
      tasksOf({ "evals/a.yml": `- { id: a, prompt: Hi, expect: &e { refuse: true } }\n${many}` }),
    ).toHaveLength(1001);
  });

  test("a state file that the task glob also matches is no task file", () => {
    const files = {
      "evals/a.yml": `${TASK}  state: { file: 'evals\\state.json' }\n`,
      "evals/state.json": { orders: [] },
    };
    expect(tasksOf(files)).toMatchObject([{ state: { orders: [] } }]);
  });

  test("values in the config are read as their key means them", () => {
    const { config: read } = load(
      config(
        'reuse: no\ntrials: "8"\nsetup: [sleep, 1]\ngate:\n  capability: Block\n  recovery: false\nhooks:\n',
      ),
    );
    expect(read).toMatchObject({
      reuse: false,
      trials: 8,
      setup: ["sleep", "1"],
      gate: { capability: "block", recovery: "off" },
      hooks: {},
    });
  });

  test("tools may be spelt as OpenAI, Anthropic or MCP spell them", () => {
    const parameters = { type: "object" };
    const value = [
      { type: "function", function: { name: "a", parameters, strict: true }, readOnly: true },
      { name: "b", input_schema: parameters },
      { name: "c", inputSchema: parameters, annotations: { readOnlyHint: true } },
    ];
    expect(readToolList({ file: "tools.json", value: { tools: value }, lineOf: () => 1 })).toEqual([
      { name: "a", parameters, readOnly: true },
      { name: "b", parameters },
      { name: "c", parameters, readOnly: true },
    ]);
  });
});
