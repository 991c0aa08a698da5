import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { shellWord } from "../../src/core/report/story/reproduce.ts";
import { launchChromium } from "../report/browser.ts";
import { brokenProbe, hostile, largeRun, reportOf } from "../report/runs.ts";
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

test.each([true, false])(
  "one click leads from the demo's verdict to the diverging step (scripts: %s)",
  async (scripts) => {
    const out = tempDir();
    expect((await passgate(["demo", "--out", out])).exitCode).toBe(0);
    const page = await open(join(out, "report.html"), { javaScriptEnabled: scripts });
    expect(await page.locator("h1").innerText()).toContain("Blocked");
    expect(await page.getByRole("searchbox").isVisible()).toBe(scripts);

    await page.locator("header").getByRole("link", { name: "check-calendar" }).click();
    const parting = page.locator(":target");
    await expectOnScreen(page, parting);
    expect(await parting.innerText()).toMatch(/Base and head diverge here.*send_email.*wrong-tool/s);
  },
);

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
  await page.keyboard.press("Enter");
  await expectOnScreen(page, page.locator(".parting:target"));
  await page.keyboard.press("/");
  await page.keyboard.type("decline-3");
  expect(await page.locator(".row:visible").count()).toBe(1);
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
