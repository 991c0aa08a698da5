import { expect, test } from "vitest";
import { REPOSITORY } from "../support/github.ts";
import { breaking, deskFiles, hostDesk } from "../support/hosted-desk.ts";

test("a checkout that another user owns, as in a container job, is measured", async () => {
  const { openPullRequest, run } = await hostDesk();
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  const step = await run(openPullRequest(breaking("calendar")).event(), { env });
  expect(step.exitCode, step.log).toBe(1);
});

test.each(["git@HOST:", "ssh://git@HOST/"])("a submodule at %s is fetched over HTTPS", async (prefix) => {
  const { github, origin, event, run } = await hostDesk();
  // The submodule is an earlier commit of the same repository, which the stand-in already serves.
  const url = `${prefix.replace("HOST", new URL(github.server).hostname)}${REPOSITORY}`;
  const commit = (changes) => {
    origin.write(changes);
    origin.git("add", "--all");
    origin.git("update-index", "--add", "--cacheinfo", `160000,${origin.first},shared`);
    origin.git("commit", "--quiet", "--message", "Change");
    return origin.git("rev-parse", "HEAD");
  };
  const before = commit({
    ...deskFiles({ tasks: "shared/evals/*.yml" }),
    ".gitmodules": `[submodule "shared"]\npath = shared\nurl = ${url}\n`,
  });
  const push = event("push", commit(breaking("calendar")), "refs/heads/main", { before });
  const step = await run(push, { env: { GIT_SSH_COMMAND: "false" } });
  expect(step.exitCode, step.log).toBe(1);
});
