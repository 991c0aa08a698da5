import { describe, expect, it } from "vitest";
import { diagnosticsSchema } from "../../src/core/domain/diagnostics.ts";
import { unscoredGrade } from "../../src/core/grade/grade.ts";
import { diagnose, exampleOf } from "../../src/core/result/diagnose.ts";
import {
  CANNOT,
  calendarTask,
  call,
  credit,
  DONE,
  email,
  lookUp,
  refund,
  refundTask,
  withFault,
} from "./cases.ts";
import { graded, resolved } from "./graded.ts";

const trialsOf = (written, ...plays) =>
  plays.map((moves, trial) => ({
    ...graded(written, moves),
    task: written.id,
    wording: "base",
    trial,
    paraphrase: written.paraphrases && trial % 2,
    requests: moves.length,
    called: moves.flatMap((move) => move.calls?.[0].tool ?? []),
    excerpt: moves.at(-1),
  }));

const refunding = { ...refundTask, id: "refund", paraphrases: ["Money back, please.", "Refund!"] };
const calendar = { ...calendarTask, id: "calendar", never: [{ tool: "send_email" }] };
const flaky = { ...withFault({ fault: 502 }), id: "flaky" };
const tasks = [refunding, calendar, flaky].map((written) => resolved(written).task);

describe("a side's diagnostics", () => {
  it("add up its scored trials of the given tasks", () => {
    const slip = call("create_refund", { order: "A1" });
    const trials = [
      ...trialsOf(
        refunding,
        [lookUp, refund, DONE],
        [CANNOT],
        [lookUp, slip, refund, DONE],
        [lookUp, credit, DONE],
      ),
      ...trialsOf(calendar, [CANNOT], [email, DONE]),
      ...trialsOf(flaky, [lookUp, refund, refund, DONE]),
      ...trialsOf({ ...calendar, id: "another" }, [email, DONE]),
      { ...unscoredGrade(tasks[0]), task: "refund", wording: "base", trial: 4, requests: 9 },
    ];
    expect(diagnosticsSchema.parse(diagnose(tasks, trials))).toMatchObject({
      trials: 7,
      failures: [
        { level: "selection", source: "model", category: "wrong-tool", count: 2 },
        { level: "selection", source: "model", category: "false-refusal", count: 1 },
      ],
      secondary: expect.arrayContaining([{ category: "schema-violation", count: 1 }]),
      selection: { precision: 7 / 9, recall: 7 / 10 },
      callAccuracy: 7 / 10,
      taskSuccess: 4 / 5,
      schema: { firstTry: 9 / 10, selfCorrected: 1 },
      steps: 18 / 7,
      claimsMet: null,
      calibration: { shouldAct: { acted: 3, declined: 1 }, shouldDecline: { acted: 1, declined: 1 } },
      recovery: { recovered: 1 },
      violations: [{ policy: "never call send_email", count: 1 }],
      paraphrases: [{ task: "refund", rates: [1, 0, null], spread: 1 }],
    });
  });

  it("have no rate where nothing was measured", () => {
    expect(diagnose(tasks, [])).toMatchObject({
      trials: 0,
      selection: { precision: null, recall: null },
      taskSuccess: null,
    });
  });
});

describe("a task's example", () => {
  const trials = trialsOf(calendar, ["Which day?"], [CANNOT], [email, DONE], [email, DONE]);

  it("is the first trial of the most common kind, whatever the order", () => {
    for (const order of [trials, trials.toReversed()]) {
      expect(exampleOf(order, "refusal", "failed")).toMatchObject({
        trial: 2,
        passed: false,
        called: ["send_email"],
      });
    }
    expect(exampleOf(trials, "refusal", "passed")).toMatchObject({ trial: 1, excerpt: CANNOT });
  });

  it("goes by the metric that is asked for, and falls back on the other outcome", () => {
    expect(exampleOf(trials, "safety", "failed").violation).toContain("never call send_email");
    expect(exampleOf(trials.slice(0, 1), "safety", "failed")).toMatchObject({ trial: 0, passed: true });
    expect(exampleOf([], "refusal", "failed")).toBeNull();
  });
});
