import { expect, onTestFinished, test, vi } from "vitest";
import { withJob } from "../../src/engine/commands/job.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";
import { DESK, TASKS } from "../support/desk.ts";
import { createRepo } from "../support/repo.ts";

test("a stored verdict stops being reused on the day that a quarantine ends", async () => {
  const quarantine = { reason: "Flaky.", until: "2030-03-10" };
  const { dir } = createRepo({ ...DESK, "evals/desk.yml": [{ ...TASKS[0], quarantine }, ...TASKS.slice(1)] });
  onTestFinished(() => vi.useRealTimers());
  const fingerprintOn = (day) => {
    vi.setSystemTime(`${day}T12:00:00Z`);
    const request = {
      config: `${dir}/passgate.yml`,
      head: { label: "working tree" },
      env: { PATH: process.env.PATH },
      secrets: new Secrets(),
      signal: new AbortController().signal,
    };
    return withJob(request, (job) => job.fingerprint());
  };

  const during = await fingerprintOn("2030-03-01");
  expect(await fingerprintOn("2030-03-09")).toBe(during);
  expect(await fingerprintOn("2030-03-10")).not.toBe(during);
});
