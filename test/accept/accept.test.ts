import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/core/domain/errors.ts";
import { ACCEPT, blockedPullRequest, breaking, openPullRequest, UNSCORED } from "./support.ts";

const PASSES_WITHOUT_TRIALS = { exitCode: 0, kind: "repeated" };

describe("/passgate accept", () => {
  test("holds for that commit alone, even when the command's job is run again after a push", async () => {
    const { github, pullRequest, check, command, rerun } = await blockedPullRequest();
    const accept = pullRequest.comment("maintainer", ACCEPT);
    await command(accept);
    expect(await rerun()).toMatchObject(PASSES_WITHOUT_TRIALS);
    const pushed = pullRequest.push({ "docs/guide.md": "More." });

    expect(await check(pushed, breaking("calendar"))).toMatchObject({ exitCode: 1, kind: "repeated" });
    await expect(command(accept)).rejects.toThrow("newer than the command");
    expect((await check(pushed, breaking("calendar"))).exitCode).toBe(1);
    expect(github.reruns).toHaveLength(1);
  });

  test("does nothing for people without write permission, for edits, and for other comments", async () => {
    const { github, pullRequest, command, rerun } = await blockedPullRequest();
    const posing = pullRequest.comment("reader", ACCEPT);
    posing.payload.comment.author_association = "OWNER";
    const edited = pullRequest.comment("maintainer", ACCEPT);
    edited.payload.action = "edited";
    const onIssue = pullRequest.comment("maintainer", ACCEPT);
    delete onIssue.payload.issue.pull_request;
    const quoting = pullRequest.comment("maintainer", `> ${ACCEPT}\nShould we?`);
    const before = structuredClone(github.comments);
    for (const event of [posing, edited, onIssue, quoting])
      await expect(command(event)).resolves.toBeUndefined();

    expect(github.comments).toEqual(before);
    expect(github.reruns).toEqual([]);
    expect((await rerun()).exitCode).toBe(1);
  });

  test("is answered when it has no reason, or when the new commit has no result yet", async () => {
    const { github, pullRequest, check, command } = await blockedPullRequest();
    await expect(command(pullRequest.comment("maintainer", "/passgate accept "))).rejects.toThrow(UsageError);
    expect(github.comments.at(-1).body).toContain("followed by the reason");

    const pushed = pullRequest.push({ "prompt.md": "Improvise more." });
    await expect(command(pullRequest.comment("maintainer", ACCEPT))).rejects.toThrow(UsageError);
    expect(github.comments.at(-1).body).toContain("no blocked or inconclusive result");
    expect((await check(pushed, breaking("calendar", "maps"))).exitCode).toBe(1);
  });

  test("names the permission when it cannot start the re-run, and still holds for one by hand", async () => {
    const { github, pullRequest, command, rerun } = await blockedPullRequest();
    await command(pullRequest.comment("maintainer", ACCEPT), { permissions: { "pull-requests": "write" } });

    expect(github.comments.at(-1).body).toMatch(/actions: write.*by hand/);
    expect(await rerun()).toMatchObject(PASSES_WITHOUT_TRIALS);
  });

  test("takes the findings from the artifact where the check writes no comment", async () => {
    const { github, pullRequest, first, command, rerun } = await blockedPullRequest({ comment: "never" });
    expect(github.comments).toEqual([]);
    await command(pullRequest.comment("maintainer", ACCEPT));

    expect(github.reruns).toEqual([first.run]);
    expect(await rerun()).toMatchObject({
      ...PASSES_WITHOUT_TRIALS,
      result: { accepted: { tasks: ["calendar"] } },
    });
  });

  test("covers every red suite of a monorepo with one re-run", async () => {
    const { github, pullRequest, check, command } = await openPullRequest();
    const event = pullRequest.event();
    const [one, two] = ["one", "two"].map((folder) => ({ config: `${folder}/passgate.yml` }));
    const first = await check(event, breaking("maps"), one);
    await check(event, breaking("maps"), { ...two, run: first.run });
    await command(pullRequest.comment("owner", ACCEPT));

    expect(github.reruns).toEqual([first.run]);
    for (const suite of [one, two])
      expect(await check(event, breaking("maps"), suite)).toMatchObject(PASSES_WITHOUT_TRIALS);
  });

  test("is not replaced by the accept input, which a pull request could set itself", async () => {
    const accept = { reason: "trust me", metrics: ["refusal"], tasks: [] };
    const { log } = await blockedPullRequest({ inputs: { accept } });
    expect(log()).toContain('::warning::The input "accept" is ignored');
  });
});

describe("the merge queue", () => {
  test.each([[["calendar"]], [["calendar", "weather", "flights", "stocks", "music"]]])(
    "keeps an acceptance of %j, and still blocks another regression",
    async (topics) => {
      const { pullRequest, check, command } = await openPullRequest();
      await check(pullRequest.event(), breaking(...topics));
      await command(pullRequest.comment("maintainer", ACCEPT));

      const queued = await check(pullRequest.enqueue(), breaking(...topics));
      expect(queued).toMatchObject({ exitCode: 0, result: { accepted: { by: "maintainer" } } });

      const { exitCode, result } = await check(pullRequest.enqueue(), breaking(...topics, "agenda"));
      expect(exitCode).toBe(1);
      expect(result.causes.filter((cause) => cause.blocks)).toMatchObject([{ tasks: ["agenda"] }]);
    },
  );

  test("does not keep the acceptance of an earlier commit", async () => {
    const { pullRequest, check, command } = await blockedPullRequest();
    await command(pullRequest.comment("maintainer", ACCEPT));
    pullRequest.push({ "notes.txt": "More." });

    expect((await check(pullRequest.enqueue(), breaking("calendar"))).exitCode).toBe(1);
  });

  test("keeps the acceptance of an inconclusive run until a regression is measured", async () => {
    const { pullRequest, check, command } = await openPullRequest();
    const event = pullRequest.event();
    expect((await check(event, UNSCORED)).exitCode).toBe(3);
    await command(pullRequest.comment("maintainer", "/passgate accept the provider is down"));

    expect(await check(event, UNSCORED)).toMatchObject(PASSES_WITHOUT_TRIALS);
    expect((await check(pullRequest.enqueue(), UNSCORED)).exitCode).toBe(0);
    expect((await check(pullRequest.enqueue(), breaking("calendar"))).exitCode).toBe(1);
  });
});
