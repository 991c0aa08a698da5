import { expect, test } from "vitest";
import { trackedTriggerOf } from "../../src/github/event/event.ts";
import { breaking, deskReply, hostDesk } from "../support/hosted-desk.ts";

const BRANCH = "passgate-history";
const WRITE = { contents: "write", statuses: "write" };

async function trackedDesk(options) {
  const desk = await hostDesk({ config: { trials: 4 }, ...options });
  const { origin } = desk;
  const onMain = (name) => desk.event(name, origin.git("rev-parse", "main"), "refs/heads/main", {});
  return {
    ...desk,
    onMain,
    track: (event = onMain("schedule"), { inputs, permissions = WRITE } = {}) =>
      desk.run(event, { permissions, inputs: { mode: "track", ...inputs } }),
    records: () =>
      origin
        .git("ls-tree", "-r", "--name-only", BRANCH)
        .split("\n")
        .map((path) => JSON.parse(origin.git("show", `${BRANCH}:${path}`))),
  };
}

test("a week is tracked against the remote, and the provider's change of model is drift", async () => {
  let drifted = false;
  const reply = (request) => {
    request.body.model = drifted ? "desk-december" : "desk-november";
    return deskReply(drifted ? { ...request, instructions: "calendar" } : request);
  };
  const desk = await trackedDesk({ reply });
  const together = [...(await Promise.all([desk.track(), desk.track()])), await desk.track()];
  const pushed = await desk.track(desk.push({ "docs/guide.md": "A guide." }));
  expect([...together, pushed].map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 0]);
  expect(pushed.result).toMatchObject({ command: "track", headline: "no fall from the reference" });

  // A pull request is compared as ever, and only reads the history.
  const tip = desk.origin.git("rev-parse", BRANCH);
  const pullRequest = desk.openPullRequest(breaking("weather"));
  const compared = await desk.run(pullRequest.event(), { inputs: { mode: "track" } });
  expect([compared.exitCode, compared.result.command]).toEqual([1, "compare"]);
  expect(desk.verdicts()[0]).toMatch(/History: passed 16\/16 in 4 tracked runs/);
  expect(desk.origin.git("rev-parse", BRANCH)).toBe(tip);

  drifted = true;
  const fell = await desk.track(desk.push({ "README.md": "Read me." }));
  expect([fell.exitCode, fell.outputs.verdict]).toEqual([1, "blocked"]);
  const since = desk.records().at(-1).date;
  const answeredBy = { before: ["desk-november"], after: ["desk-december"] };
  expect(fell.result.falls).toEqual([
    { metric: "refusal", tasks: ["calendar"], kind: "drift", since, changed: [], answeredBy },
  ]);
  expect(fell.summary).toMatch(/This is drift.*from desk-november to desk-december/);
  expect(desk.github.statusOf(fell.result.head.sha).state).toBe("failure");

  const inputs = { accept: "The calendar is going away." };
  const accepted = await desk.track(desk.onMain("workflow_dispatch"), { inputs });
  expect([accepted.exitCode, desk.records().at(-1).accepted.reason]).toEqual([0, inputs.accept]);

  // An input that stays in the workflow does not start a new reference every night.
  const after = await desk.track(undefined, { inputs });
  expect([after.exitCode, after.result.accepted]).toEqual([0, undefined]);
  expect(after.result.notices[0]).toContain("was not applied again");
  expect(desk.records().map(({ verdict }) => verdict)).toEqual([
    "pass",
    "pass",
    "pass",
    "pass",
    "blocked",
    "pass",
    "pass",
  ]);
});

test("a run that cannot push its record is not green, and names the permission", async () => {
  const desk = await trackedDesk({ config: { trials: 1 } });
  const step = await desk.track(undefined, { permissions: { ...WRITE, contents: "read" } });
  expect([step.exitCode, step.result.headline]).toEqual([3, "the record was not pushed"]);
  expect(step.log).toContain('"contents: write"');
});

test.each([
  ["schedule", "refs/heads/main", false, "track"],
  ["push", "refs/heads/main", false, "track"],
  ["push", "refs/heads/feature", false, "push"],
  ["push", "refs/tags/main", false, "release"],
  ["workflow_dispatch", "refs/heads/main", false, "release"],
  ["workflow_dispatch", "refs/heads/main", true, "track"],
  ["workflow_dispatch", "refs/heads/feature", true, "release"],
])("under mode: track, %s on %s, with accept: %s, asks for %s", (name, ref, accepts, kind) => {
  const payload = { repository: { default_branch: "main" } };
  expect(trackedTriggerOf({ name, ref, payload, sha: "1234567" }, accepts).kind).toBe(kind);
});
