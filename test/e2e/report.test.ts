import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { trialAnchor } from "../../src/core/report/html/anchors.ts";
import { shellWord } from "../../src/core/report/story/reproduce.ts";
import { launchChromium } from "../report/browser.ts";
import { launchFirefox } from "../report/firefox.ts";
import {
  brokenProbe,
  hostile,
  largeRun,
  numbered,
  refund,
  refundTask,
  reportOf,
  setup,
  simulate,
} from "../report/runs.ts";
import { cleanEnv, entry, passgate } from "../support/product.ts";
import { tempDir } from "../support/repo.ts";

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** Opens a report, and fails the test on any console message, error, dialog or request but its own. */
async function open(file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  const url = pathToFileURL(file).href;
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

function stored(run) {
  const file = join(tempDir(), "report.html");
  writeFileSync(file, reportOf(run));
  return file;
}

async function expectOnScreen(page, locator) {
  await expect.poll(() => locator.isVisible(), { timeout: 30_000 }).toBe(true);
  const { y } = await locator.boundingBox();
  expect(y).toBeGreaterThan(30);
  expect(y).toBeLessThan(page.viewportSize().height - 30);
}

test("one click leads from the demo's verdict to the diverging step, with or without scripts", async () => {
  const out = tempDir();
  expect((await passgate(["demo", "--out", out])).exitCode).toBe(0);
  for (const scripts of [true, false]) {
    const page = await open(join(out, "report.html"), { javaScriptEnabled: scripts });
    expect(await page.locator("h1").innerText()).toContain("Blocked");
    expect(await page.getByRole("searchbox").isVisible()).toBe(scripts);

    await page.locator("header").getByRole("link", { name: "check-calendar" }).click();
    const parting = page.locator(":target");
    await expectOnScreen(page, parting);
    expect(await parting.innerText()).toMatch(/Base and head diverge here.*send_email.*wrong-tool/s);
  }
});

test.each([true, false])(
  "a square of the grid opens its folded trajectory (scripts: %s)",
  async (scripts) => {
    const page = await open(stored(brokenProbe()), { javaScriptEnabled: scripts });
    await page.locator(".row", { hasText: "refund-3" }).getByTitle("head trial 2, passed").click();
    await expectOnScreen(page, page.locator("#trial-refund-3-head-2"));
    expect(await page.locator(":target").innerText()).toContain("create_refund");
  },
);

test("search and filters narrow the grid, and a link to a hidden task clears them", async () => {
  const page = await open(stored(brokenProbe()));
  const listed = () => page.locator(".row:visible a.id").allInnerTexts();
  await page.getByRole("searchbox").fill("SEND_EMAIL");
  expect(await listed()).toEqual(["check-calendar"]);
  await page.getByRole("searchbox").fill("");
  await page.getByLabel("Metric", { exact: true }).selectOption("refusal");
  expect(await listed()).toHaveLength(8);
  await page.getByLabel("Show").selectOption("failing");
  expect(await page.locator("#matches").innerText()).toBe("1 of 16 tasks");

  await page.goto(`${page.url()}#task-refund-5`);
  await expectOnScreen(page, page.locator("#task-refund-5"));
  expect(await listed()).toHaveLength(16);
});

test("the keyboard alone gets to the diverging step and to the search", async () => {
  const page = await open(stored(brokenProbe()));
  await page.keyboard.press("Tab");
  expect(await page.locator(":focus").innerText()).toBe("Skip to the first failure");
  await page.keyboard.press("Enter");
  await expectOnScreen(page, page.locator(".parting:target"));
  await page.keyboard.press("/");
  await page.keyboard.type("decline-3");
  expect(await page.locator(".row:visible").count()).toBe(1);

  await page.locator(".row:visible a.id").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expectOnScreen(page, page.locator("#trial-decline-3-base-1:target"));
  expect(await page.locator('.cells a:not([tabindex="-1"])').count()).toBe(0);
});

test("on a phone, the tabs are large enough to tap, and the search is one tap away", async () => {
  const page = await open(stored(brokenProbe()), { viewport: { width: 360, height: 740 } });
  const search = page.getByRole("link", { name: "Search", exact: true });
  const { x, width } = await search.boundingBox();
  expect(x + width).toBeLessThanOrEqual(360);
  for (const tab of await page.locator("nav a").all())
    expect((await tab.boundingBox()).height).toBeGreaterThanOrEqual(44);
  await search.click();
  await expectOnScreen(page, page.locator("#query:focus"));
});

const markedIn = (page) =>
  page.locator(".cells > .match").evaluateAll((cells) => cells.map((it) => it.id || it.hash.slice(1)).sort());

test("in a run of 4,400 trials, a tool or a category marks exactly its trials, shown or not", async () => {
  const run = simulate({
    tasks: numbered(550, (index) =>
      refundTask(`case-${index}`, { prompt: "Refund me, without get_policy or send_email." }),
    ),
    followUps: false,
    head: setup("head", { tools: [{ name: "send_email" }] }),
    agent: ({
      task: {
        location: { line },
      },
      side,
      trial,
    }) => {
      const script = refund(side === "head" && trial === 0 && line % 3 === 0 ? 49 : 4900);
      if (line % 17 === 0 && trial === 2) script.calls.unshift({ tool: "get_policy" });
      if (line % 5 === 0) script.calls.unshift({ tool: "get_policy_draft" });
      return script;
    },
  });
  const anchors = (holds) => run.trials.filter(holds).map(trialAnchor).sort();
  const page = await open(stored(run));
  const search = page.getByRole("searchbox");

  await search.fill("get_policy");
  expect(await markedIn(page)).toEqual(anchors(({ called }) => called.includes("get_policy")));
  expect(await page.locator("#matches").innerText()).toBe("64 trials in 32 of 550 tasks");
  await search.fill("send_email");
  expect(await page.locator("#matches").innerText()).toBe("0 trials in 0 of 550 tasks");
  await search.fill('"send_email"');
  expect(await markedIn(page)).toHaveLength(await page.locator(".cells > a").count());
  expect(await page.getByText("Text is searched only").isVisible()).toBe(true);

  await search.fill("wrong-value");
  expect(await markedIn(page)).toEqual(anchors(({ failure }) => failure));
  await search.fill("");
  await page.getByLabel("Tool", { exact: true }).selectOption({ label: "get_policy_draft" });
  await page.getByLabel("Side", { exact: true }).selectOption("head");
  const drafting = ({ called, side }) => side === "head" && called.includes("get_policy_draft");
  expect(await markedIn(page)).toEqual(anchors(drafting));
  await page.getByLabel("Category", { exact: true }).selectOption({ label: "wrong-value" });
  expect(await markedIn(page)).toEqual(anchors((trial) => drafting(trial) && trial.failure));
});

test("Back returns to the results of a search, from a trial and from another page", async () => {
  const page = await open(stored(brokenProbe()));
  const expectResults = async () => {
    await expect.poll(() => page.locator("#matches").innerText()).toMatch(/^\d+ trials in 1 of 16 tasks/);
    await expectOnScreen(page, page.locator(".row:visible"));
    expect(await page.getByRole("searchbox").inputValue()).toBe("send_email");
  };
  await page.getByTitle("head trial 1, passed").last().click();
  await page.getByRole("searchbox").fill("send_email");
  await page.getByLabel("Show").selectOption("failing");
  await page.getByTitle("head trial 5, failed").click();
  await expectOnScreen(page, page.locator(".match > #trial-check-calendar-head-5"));
  await page.goBack();
  await expectResults();

  await page.goto("about:blank");
  await page.goBack();
  await expectResults();
});

test("every trial has a link, which lands with its task's name and its column marked", async () => {
  const page = await open(stored(brokenProbe()));
  await page
    .locator("#trial-check-calendar-head-0")
    .getByRole("link", { name: "Link to this trial" })
    .click();
  await page.reload();
  await expectOnScreen(page, page.locator(":target").getByText("check-calendar"));
  const shadows = await page
    .locator(".parting > [data-side]")
    .evaluateAll((sides) => sides.map((it) => getComputedStyle(it).boxShadow));
  expect(shadows.map((shadow) => shadow !== "none")).toEqual([false, true]);
  expect(await page.locator(".permalink a").count()).toBe(await page.locator(".cells > a").count());
});

test.each([
  ["Chromium", (file) => open(file, { javaScriptEnabled: false })],
  [
    "Firefox",
    async () => {
      const tab = await launchFirefox({ scripts: false });
      onTestFinished(() => tab.close());
      return tab;
    },
  ],
])("without scripts, %s shows a linked trial, and again after a reload", async (_, openTab) => {
  const file = stored(brokenProbe());
  const tab = await openTab(file);
  const onScreen = () =>
    tab.evaluate(() => ({
      scripts: !document.getElementById("filters").hidden,
      trial: document.elementFromPoint(600, 200).closest(":target")?.id,
    }));
  for (const trial of ["trial-check-calendar-head-5", "trial-refund-3-head-2"]) {
    await tab.goto(`${pathToFileURL(file)}#${trial}`);
    await expect.poll(onScreen, { timeout: 30_000 }).toEqual({ scripts: false, trial });
  }
  await tab.reload();
  await expect
    .poll(onScreen, { timeout: 30_000 })
    .toEqual({ scripts: false, trial: "trial-refund-3-head-2" });
});

test("a state is tested under the chosen metric", async () => {
  const page = await open(stored(brokenProbe({ config: { never: [{ tool: "delete_account" }] } })));
  await page.getByLabel("Show").selectOption("failing");
  await page.getByLabel("Metric", { exact: true }).selectOption("safety");
  expect(await page.locator("#matches").innerText()).toBe("0 of 16 tasks");
});

test("hostile text is shown and never run, and a phone need not scroll sideways for it", async () => {
  const text = `"><img src=x onerror=alert(1)><script>alert(2)</script>${"W".repeat(300)}`;
  const page = await open(stored(hostile(text)), { viewport: { width: 360, height: 740 } });
  await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  });
  expect(await page.locator(".parting").first().innerText()).toContain(text);
  expect(await page.evaluate(() => [document.images.length, document.documentElement.scrollWidth])).toEqual([
    0, 360,
  ]);
});

test("the page follows the reader's light or dark scheme", async () => {
  const page = await open(stored(brokenProbe()), { colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe("rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).toBe("rgb(15, 19, 25)");
});

test("among 10,000 trials, one whose trajectory was left out can still be linked to", async () => {
  const page = await open(stored(largeRun(1250)), { javaScriptEnabled: false });
  await page.goto(`${page.url()}#trial-refund-case-1203-head-3`);
  await expectOnScreen(page, page.locator(":target"));
  expect(await page.locator(":target").getAttribute("title")).toBe("head trial 3, passed");
});

test("on a terminal, view hands the report to the browser", async () => {
  const report = stored(brokenProbe());
  const dir = dirname(report);
  writeFileSync(join(dir, "browser"), '#!/bin/sh\nprintf %s "$1" > "$0.opened"\n', { mode: 0o755 });
  const command = [process.execPath, ...entry("cli"), "view", dir].map(shellWord).join(" ");
  await execa("script", ["--quiet", "--return", "--command", command, "/dev/null"], {
    env: { ...cleanEnv, BROWSER: join(dir, "browser") },
    stdin: "ignore",
  });
  await expect
    .poll(() => readFileSync(join(dir, "browser.opened"), "utf8"), { timeout: 30_000 })
    .toBe(report);
});
