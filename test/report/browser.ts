import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function programOnPath(title, names) {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => names.map((name) => join(dir, name)))
    .find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${title} is not on PATH. Install it, as .ci/run does.`);
  return path;
}

export function launchChromium() {
  const executablePath = programOnPath("Chromium", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath });
}
