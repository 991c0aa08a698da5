import { Octokit } from "@octokit/rest";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startGitea } from "../support/gitea.ts";
import { hostRepo } from "../support/hosted-repo.ts";
import { fixtureFiles, startShopModel } from "../support/shop-example.ts";

const repo = { owner: "acme", repo: "agent" };

// scripts/comment-picture.sh runs this test to take the README's picture.
test("on a real Gitea, the shop's pull request gets one comment that a browser shows, and a failed status", async () => {
  const [gitea, shop, modelUrl] = await Promise.all([
    startGitea(["acme", "passgate"]),
    hostRepo(fixtureFiles("shop")),
    startShopModel(),
  ]);
  const { rest } = new Octokit({ baseUrl: gitea.api, auth: gitea.tokens.acme });
  const pullRequest = shop.openPullRequest(fixtureFiles("shop-pr"));
  const { sha, ref } = pullRequest.live.head;
  const remote = `${gitea.url.replace("//", `//acme:${gitea.tokens.acme}@`)}/acme/agent`;
  await rest.repos.createForAuthenticatedUser({ name: repo.repo, default_branch: "main" });
  await execa("git", ["push", remote, "main", `${sha}:refs/heads/${ref}`], { cwd: shop.origin.dir });
  const open = () => rest.pulls.create({ ...repo, base: "main", head: ref, title: "Finish more requests" });
  // Gitea learns of new branches in the background.
  await expect.poll(() => open().then(({ data }) => data.number), { timeout: 60_000, interval: 500 }).toBe(1);

  const event = pullRequest.event();
  const options = {
    checkout: { persist: true },
    inputs: { "github-token": gitea.tokens.passgate, "openai-base-url": modelUrl },
    env: { GITHUB_API_URL: gitea.api },
  };
  const step = await shop.runAction(event, options);
  expect(step.exitCode, step.log).toBe(1);
  expect(step.log).not.toContain("::warning::Could not");

  const { stdout: executablePath } = await execa("sh", ["-c", "command -v chromium"]);
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(step.outputs["comment-url"]);
  const comment = page.locator(new URL(step.outputs["comment-url"]).hash);
  expect(await comment.locator("h3").first().innerText()).toContain("Blocked: refusal calibration regressed");
  expect(await comment.locator("table").first().innerText()).toMatch(/Capability[\s\S]*Refusal/);
  expect(await comment.locator("details summary").count()).toBeGreaterThan(2);
  expect(await comment.innerText()).not.toMatch(/<!--|<details|\|--/);
  if (process.env.COMMENT_PICTURE)
    await comment.locator(".content").first().screenshot({ path: process.env.COMMENT_PICTURE });

  expect((await shop.runAction(event, options)).summary).toContain("Repeated with no model call");
  expect((await rest.issues.listComments({ ...repo, issue_number: 1 })).data).toHaveLength(1);
  const { data: combined } = await rest.repos.getCombinedStatusForRef({ ...repo, ref: sha });
  expect(combined).toMatchObject({ state: "failure", statuses: [{ context: "passgate" }] });
});
