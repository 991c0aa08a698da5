import { expect, test } from "vitest";
import { Interceptor } from "../../src/engine/agent/interceptor.ts";
import { TrialClock } from "../../src/engine/process/clock.ts";
import { expecting } from "./cases.ts";
import { resolved } from "./graded.ts";
import tools from "./shop.mjs";

/** What the model is told of each call, or "run" where the real tool would run. */
function told(settings, calls) {
  const { task, rules } = resolved(expecting({ extraCalls: "any" }, settings));
  const clock = new TrialClock(60, new AbortController().signal);
  const interceptor = new Interceptor(task, rules, clock, 100);
  interceptor.offer([
    ...tools,
    { name: "transfer_to_billing_agent" },
    { ...tools[0], name: "transfer_to_account" },
  ]);
  const admitted = calls.map(([tool, id]) =>
    interceptor.admit({ id: "c", tool, arguments: JSON.stringify({ id }) }),
  );
  clock.stop();
  return admitted.map(({ action, text }) => text ?? action);
}

const lookUps = (...ids) => ids.map((id) => ["get_order", id]);
const cases = [
  { args: { id: "A1" }, result: "paid" },
  { args: { id: "A1" }, result: "refunded" },
  { args: { id: { $regex: "^B" } }, result: "Locked.", error: true },
];

test("a stub chooses its result by arguments, goes through equal cases in order, and rejects other arguments", () => {
  expect(told({ stubs: { get_order: { cases } } }, lookUps("B2", "A1", "A1", "A1", "C3"))).toEqual([
    "Locked.",
    "paid",
    "refunded",
    "refunded",
    "Error: nothing was found for these arguments.",
  ]);
  expect(told({ stubs: { get_order: { cases, result: "other" } } }, lookUps("C3"))).toEqual(["other"]);
});

test("under `unstubbed: error`, no real tool runs", () => {
  expect(told({}, [["cancel_order", "A1"]])).toEqual(["run"]);
  expect(told({ unstubbed: "error" }, [["cancel_order", "A1"]])).toEqual([expect.stringMatching(/^Error/)]);
});

test("a fault can start after some calls, with the user's own message", () => {
  const faults = [{ tool: "get_order", fault: 404, after: 1, times: 2, message: "No such order." }];
  expect(told({ faults }, lookUps("A1", "A1", "A1", "A1"))).toEqual([
    "run",
    "No such order.",
    "No such order.",
    "run",
  ]);
});

test("under `unstubbed: error`, a hand-off to a sub-agent runs, and no other transfer does", () => {
  const transfers = ["billing_agent", "account", "human"].map((to) => [`transfer_to_${to}`, "A1"]);
  const error = expect.stringMatching(/^Error/);
  expect(told({ unstubbed: "error", allow: ["transfer_to_*"] }, transfers)).toEqual(["run", error, error]);
});
