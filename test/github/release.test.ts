import { describe, expect, test } from "vitest";
import { previousRelease } from "../../src/github/git/releases.ts";
import { breaking, HARMLESS, hostDesk } from "../support/hosted-desk.ts";

describe("the previous release", () => {
  const tagsOf = (names) => names.split(" ").map((name) => ({ name, sha: name }));

  test.each([
    ["v1.9.0 v1.10.0 v1.2.0 v1.11.0", "v1.11.0", "v1.10.0"],
    ["v1.0.0 v1.1.0-rc.1 v1.1.0rc2 v1.1.0", "v1.1.0", "v1.0.0"],
    ["v1.0.0 v1.1.0-rc.1 v1.1.0-rc.2", "v1.1.0-rc.2", "v1.0.0"],
    ["v1.4.0 v2.0.0 v1.4.1", "v1.4.1", "v1.4.0"],
    ["v1 v1.0 v1.0.0 v1.0.1", "v1.0.1", "v1.0.0"],
    ["1.0.0+build.7 v1.1.0", "v1.1.0", "1.0.0+build.7"],
    ["s3-agent-v1.0.0 web-v1.5.0 v1.7.0 s3-agent-v2.0.0", "s3-agent-v2.0.0", "s3-agent-v1.0.0"],
    ["@acme/agent@0.9.0 @acme/web@0.9.5 @acme/agent@1.0.0", "@acme/agent@1.0.0", "@acme/agent@0.9.0"],
    ["2026.01.05 2026.09.30 2026.10.01", "2026.10.01", "2026.09.30"],
    ["release-2026-09-30 release-2026-10-01", "release-2026-10-01", "release-2026-09-30"],
    ["r9 r10 r11", "r11", "r10"],
    ["nightly v1.0.0", "v1.0.0", undefined],
    ["v1.0.0 v2.0.0 v3.0.0-beta nightly", "nightly", "v2.0.0"],
  ])("among %s, for %s, is %s", (names, tag, expected) => {
    expect(previousRelease(tagsOf(names), { sha: tag, tag })?.name).toBe(expected);
  });

  test("of a branch is below the tag on its tip, and among the tags of the pattern", () => {
    const tags = tagsOf("v9.0.0 agent/v1.0.0 agent/v2.0.0 agent/v3.0.0");
    expect(previousRelease(tags, { sha: "agent/v2.0.0" }, "agent/*").name).toBe("agent/v1.0.0");
    expect(previousRelease(tags, { sha: "untagged" }, "agent/v*").name).toBe("agent/v3.0.0");
  });
});

describe("the release gate", () => {
  async function drifted() {
    const desk = await hostDesk();
    desk.tag("v1.9.0");
    const previous = desk.origin.commit(HARMLESS);
    desk.tag("v1.10.0");
    desk.origin.commit(breaking("calendar"));
    desk.tag("v1.11.0-rc.1");
    desk.origin.commit({ "notes.txt": "Ready." });
    return { ...desk, previous, pushed: desk.tag("v1.11.0") };
  }

  test.each(["push", "release", "workflow_dispatch"])(
    "on %s finds the previous release from a shallow clone, and blocks the drift",
    async (name) => {
      const { github, event, previous, pushed, run } = await drifted();
      const events = {
        push: pushed,
        release: event(name, pushed.sha, pushed.ref, { release: { tag_name: "v1.11.0" } }),
        workflow_dispatch: event(name, pushed.sha, "refs/heads/main", {}),
      };
      const step = await run(events[name]);

      expect(step, step.log).toMatchObject({
        exitCode: 1,
        result: { base: { sha: previous, label: "v1.10.0" }, head: { sha: pushed.sha } },
      });
      expect(github.statuses).toMatchObject([{ sha: pushed.sha, context: "passgate", state: "failure" }]);
      expect(github.comments).toEqual([]);
    },
  );

  test("takes the base input over the tags", async () => {
    const { pushed, run } = await drifted();
    const step = await run(pushed, { inputs: { base: "v1.11.0-rc.1" } });

    expect(step).toMatchObject({ exitCode: 0, result: { verdict: "pass", base: { label: "v1.11.0-rc.1" } } });
  });

  test.each([
    ["calendar", 0],
    ["maps, refusal", 0],
    ["maps, capability", 1],
  ])("with %s accepted exits with %i", async (names, exitCode) => {
    const { pushed, run } = await drifted();
    const step = await run(pushed, { inputs: { accept: `${names}: see the notes: part 2` }, actor: "owner" });

    expect(step).toMatchObject({
      exitCode,
      result: { accepted: { by: "owner", reason: "see the notes: part 2" } },
    });
    expect(step.summary).toContain("see the notes");
  });

  test("follows an ancestor in the base input past the edge of the clone", async () => {
    const { previous, pushed, run } = await drifted();
    const step = await run(pushed, { inputs: { base: "HEAD^~1" } });

    expect(step.result.base.sha).toBe(previous);
  });

  test("points out a misspelt name in the accept input", async () => {
    const { pushed, run } = await drifted();
    const step = await run(pushed, { inputs: { accept: "calender: retired" } });

    expect(step).toMatchObject({ exitCode: 1, log: expect.stringContaining('Did you mean "calendar"?') });
  });

  test("measures a first release alone", async () => {
    const { run, tag } = await hostDesk();
    const step = await run(tag("v0.1.0"));

    expect(step).toMatchObject({
      exitCode: 0,
      result: { base: null, metrics: { refusal: { pass1: { head: 1 } } } },
    });
    expect(step.summary).toContain("nothing compared");
  });
});

describe("a branch push", () => {
  test("is compared with the tip before it, however many commits it brings", async () => {
    const { github, origin, push, run } = await hostDesk();
    origin.commit(breaking("calendar"));
    const event = push({ "notes.txt": "More." });
    event.payload.before = origin.first;
    const step = await run(event);

    expect(step).toMatchObject({
      exitCode: 1,
      result: { base: { sha: origin.first }, head: { sha: event.sha } },
    });
    expect(github.statuses).toMatchObject([{ sha: event.sha, context: "passgate" }]);
    expect(github.comments).toEqual([]);
  });

  test.each([
    ["is new", "0"],
    ["has lost its old tip", "f"],
  ])("to a branch that %s is compared with where it left main", async (_case, digit) => {
    const { origin, event, openPullRequest, run } = await hostDesk();
    const branch = openPullRequest(breaking("calendar"));
    branch.push({ "notes.txt": "More." });
    origin.commit({ "lib.js": "// later" });
    const step = await run(
      event("push", branch.live.head.sha, "refs/heads/topic", { before: digit.repeat(40) }),
    );

    expect(step).toMatchObject({ exitCode: 1, result: { base: { sha: origin.first } } });
  });

  test("to main whose old tip cannot be fetched is inconclusive, not compared with its last commit", async () => {
    const { origin, push, run } = await hostDesk();
    origin.commit(breaking("calendar"));
    const event = push({ "notes.txt": "More." });
    event.payload.before = "f".repeat(40);
    const step = await run(event);

    expect(step).toMatchObject({ exitCode: 3, calls: 0 });
    expect(step.summary).toContain("no base to compare with");
  });

  test("that deletes the branch does nothing", async () => {
    const { github, origin, event, run } = await hostDesk();
    const step = await run(
      event("push", origin.first, "refs/heads/topic", { before: origin.first, deleted: true }),
    );

    expect(step).toMatchObject({ exitCode: 0, calls: 0, outputs: { verdict: "skipped" } });
    expect(github.requests).toEqual([]);
  });
});
