// Takes the picture for the docs from the demo's report:
//   node dist/cli.js demo --out DIR && npx tsx scripts/report-picture.ts DIR docs/images/report.png
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../test/report/browser.ts";

const [dir, path] = process.argv.slice(2);
const width = 1100;
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width, height: 800 }, deviceScaleFactor: 1.5 });
await page.goto(pathToFileURL(resolve(dir, "report.html")).href);
const { y, height } = await page.locator(".comparison").first().boundingBox();
await page.screenshot({ path, fullPage: true, clip: { x: 0, y: 0, width, height: y + height } });
await browser.close();
