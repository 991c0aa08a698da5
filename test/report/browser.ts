import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, as .ci/run does.");
  return chromium.launch({ executablePath });
}
