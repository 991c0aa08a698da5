import { expect, it } from "vitest";
import { UsageError } from "../../src/core/domain/errors.ts";
import { readOutcomeFile } from "../../src/engine/outcomes/files.ts";
import { saved } from "./support.ts";

const CLEAN = [
  { task: "café", trial: "0", passed: true },
  { task: "café", trial: "1", passed: false },
];

it.each([
  ["a BOM and CRLF", "\ufefftask,trial,passed\r\ncafé,0,true\r\ncafé,1,false\r\n"],
  ["CR alone", "task,trial,passed\rcafé,0,1\rcafé,1,0"],
  ["semicolons and decimal commas", "sep=;\ntask;trial;passed\ncafé;0,0;1,0\ncafé;1,0;0,0\n"],
  ["tabs and German booleans", "\ttask\ttrial\tpassed\n\tcafé\t0\tWAHR\n\tcafé\t1\tFALSCH\n"],
  [
    "titles and empty rows",
    'Nightly "run, 3 May,,\n,,\n\nTask,Trial,Passed\n\ncafé,0,PASS\n,,\ncafé,1,Fail\n,,\n',
  ],
  [
    "other columns, in any order",
    'notes,PASSED,score,Trial, task \n"a, b\nc",TRUE,0.3,0, café \n,FALSE,0.9,1,café\n',
  ],
  ["quotes after spaces", '"task", "trial", "passed"\n"café", "0", "1.0"\n"café", "1", "0.0"\n'],
  ["another harness's names", "task_id,epoch,reward,side\ncafé,0,1.0,left\ncafé,1,0.0,right\n"],
  ["two files joined", "task,trial,passed\ncafé,0,yes\n# second run\ntask,trial,passed\ncafé,1,no\n"],
  ["a decomposed accent", "task,trial,passed\ncafé,0,100%\ncafe\u0301,1,0%\n"],
  ["JSON Lines", '{"task":"café","trial":0,"passed":true}\n\n{"Passed":"fail","Trial":"1","Task":"café"}'],
  ["a JSON list", '[\n{"task_id":"café","trial":0,"reward":1.0},\n{"task_id":"café","trial":1,"reward":0}]'],
])("reads a file with %s like the clean one", async (_, text) => {
  expect((await readOutcomeFile(saved(text))).outcomes).toEqual(CLEAN);
});

it("takes an empty cell or null for a trial with no score, and needs no trial column", async () => {
  const { outcomes } = await readOutcomeFile(saved("task,passed\na,\na,N/A\na,1\n"));
  expect(outcomes.map(({ passed }) => passed)).toEqual([null, null, true]);
});

it.each([
  ["", /holds no outcomes/],
  ["task,trial,passed\n", /holds no outcomes/],
  ["a,0,1\n", /No header.*task,trial,passed/],
  ["task,trial,good\na,0,1\n", /no column named passed/],
  ["task,trial,passed,Passed\na,0,1,0\n", /:1: Two columns are named "passed"/],
  ['Title\ntask,trial,passed,notes\na,0,1,"x\ny"\n\na,1,0.5,\n', /:6: "0.5" is neither a pass nor a failure/],
  ["task,trial,passed\na,0,1\nb,0,1\na,0.0,0\n", /:4: Trial 0 of task "a" is also on line 2/],
  ["task,trial,passed\na,0,1\n,1,1\n", /:3: This row names no task/],
  ["task,trial,passed\na,,1\n", /:2: .*names no trial/],
  ["task,trial,passed\na,0,1\na,1,0\nTotal,1,1\n", /:4: The row "Total" looks like a summary/],
  ["task,trial,passed\nrefund,1,0,1\n", /:2: This row has 4 cells/],
  ['task,trial,passed\n"a,0,1\n', /quote is opened and never closed/],
  ['{"task":"a","passed":true}\n{"task":', /:2: This line is not JSON/],
  ['{"task":"a","ok":true}\n', /:1: .*has the keys task, ok/],
  ['[{"task":"a","passed":true}', /not valid JSON/],
  [Buffer.from("task,trial,passed\ncafé,0,1\n", "latin1"), /not UTF-8/],
])("names the cause and the line for %j", async (text, message) => {
  const error = await readOutcomeFile(saved(text)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

it("names the line of a bad value in a JSON list", async () => {
  const text = '[\n{"task":"a","passed":true},\n{"task":"a","passed":[]}]';
  await expect(readOutcomeFile(saved(text, "outcomes.json"))).rejects.toThrow(/:3: \[\] is neither/);
});

it.each([
  ["CSV", "id,sample_id,attempt,ok,score\ncafé,r1,0,1,0.2\ncafé,r2,1,0,0.9\n"],
  [
    "JSON Lines",
    '{"id":"café","sample_id":"r1","attempt":0,"ok":true,"score":0.2}\n{"id":"café","sample_id":"r2","attempt":1,"ok":false,"score":0.9}',
  ],
])("passes over a column of row ids in %s, and says which columns it read", async (_, text) => {
  const { outcomes, read } = await readOutcomeFile(saved(text), { passedColumn: "ok" });
  expect(outcomes).toEqual(CLEAN);
  expect(read).toMatchObject({ task: "id", trial: "attempt", passed: "ok" });
});

it("reads chosen fields by their path, and graded scores against a threshold", async () => {
  const text = '[{"meta":{"name":"café","n":0},"grade":0.8},{"meta":{"name":"café","n":1},"grade":0.79}]';
  const options = { taskColumn: "meta.name", trialColumn: "meta.n", passedColumn: "grade", passScore: 0.8 };
  expect((await readOutcomeFile(saved(text), options)).outcomes).toEqual(CLEAN);
});

it("never pools two models that ran the same trials", async () => {
  const file = saved("task,trial,passed,model\ncafé,0,1,big\ncafé,1,0,big\ncafé,0,0,small\ncafé,1,0,small\n");
  await expect(readOutcomeFile(file)).rejects.toThrow(/2 models.*--model: "big", "small"/);
  await expect(readOutcomeFile(file, { asInputs: true })).rejects.toThrow('the input "model"');
  expect((await readOutcomeFile(file, { model: "big" })).outcomes).toEqual(CLEAN);
});

it("reads every row where a column only says which model answered", async () => {
  const file = saved("task,trial,passed,model\ncafé,0,1,big-01\ncafé,1,0,big-02\n");
  expect((await readOutcomeFile(file)).outcomes).toEqual(CLEAN);
});

it.each([
  [{ taskColumn: "name" }, /no column named name.*--task-column/],
  [{ trialColumn: "seed" }, /no column named seed.*--trial-column/],
  [{ model: "big" }, /no column of models/],
  [{ format: "inspect" }, /not in the format "inspect"/],
])("names the option that does not fit in %j", async (options, message) => {
  await expect(readOutcomeFile(saved("task,trial,passed\na,0,1\n"), options)).rejects.toThrow(message);
});
