// Takes the picture of the history page, from simulated nights: npx tsx scripts/history-picture.ts docs/images/history.png
import { shifted, simulatedAgent } from "../bench/history-model.ts";
import { trendOf } from "../src/core/history/trend.ts";
import { renderHistoryPage } from "../src/core/report/html/history.tsx";
import { seededRandom } from "../src/core/stats/random.ts";
import { launchChromium } from "../test/report/browser.ts";

const random = seededRandom(3);
const agent = simulatedAgent(
  Array.from({ length: 30 }, (_, index) => (index % 10 ? 0.97 : 0.6)),
  random,
);
agent.nights(11);
agent.merge(agent.rates);
agent.nights(12);
agent.rates = shifted(agent.rates, -0.14);
for (let night = 0; night < 5; night++) agent.night({ answeredBy: "model-2" });

const width = 1100;
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width, height: 800 }, deviceScaleFactor: 1.5 });
await page.setContent(renderHistoryPage(trendOf(agent.records)));
const { y, height } = await page.locator("figure").first().boundingBox();
await page.screenshot({
  path: process.argv[2],
  fullPage: true,
  clip: { x: 0, y: 0, width, height: y + height + 24 },
});
await browser.close();
