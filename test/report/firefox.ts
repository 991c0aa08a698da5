// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the system's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WebSocket } from "undici";
import { programOnPath } from "./browser.ts";

/** Keeps Firefox from contacting anything: telemetry, updates, connection checks and remote settings. */
const OFFLINE = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.search.update": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.startup.page": 0,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
};

/** One tab of a headless Firefox with a profile of its own. */
export async function launchFirefox({ scripts }) {
  const program = programOnPath("Firefox", ["firefox-esr", "firefox"]);
  const home = mkdtempSync(join(tmpdir(), "passgate-firefox-"));
  const preferences = Object.entries({ ...OFFLINE, "javascript.enabled": scripts });
  writeFileSync(
    join(home, "user.js"),
    preferences.map((pair) => `user_pref(${pair.map((it) => JSON.stringify(it))});\n`).join(""),
  );
  const child = spawn(program, ["--headless", "--profile", home, "--remote-debugging-port=0"], {
    // Firefox takes another server for its remote settings only when this variable is set.
    env: {
      PATH: process.env.PATH,
      HOME: home,
      MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
      MOZ_CRASHREPORTER_DISABLE: "1",
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  const socket = new WebSocket(`${await addressOf(child)}/session`);
  await once(socket, "open");
  const send = commandsOver(socket);
  await send("session.new", { capabilities: {} });
  const [{ context }] = (await send("browsingContext.getTree", {})).contexts;
  await send("browsingContext.setViewport", { context, viewport: { width: 1200, height: 800 } });

  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => send("browsingContext.reload", { context, wait: "complete" }),
    /** Runs in a sandbox, which works while the page's own scripts are off. */
    async evaluate(work, argument) {
      const { result, exceptionDetails } = await send("script.evaluate", {
        expression: `JSON.stringify((${work})(${JSON.stringify(argument)}) ?? null)`,
        target: { context, sandbox: "test" },
        awaitPromise: false,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value);
    },
    async close() {
      await send("browser.close", {});
      await exited;
      rmSync(home, { recursive: true, maxRetries: 5 });
    },
  };
}

function addressOf(child) {
  return new Promise((resolve, reject) => {
    let printed = "";
    child.stderr.on("data", (chunk) => {
      printed += chunk;
      const address = /BiDi listening on (ws:\S+)\n/.exec(printed)?.[1];
      if (address) resolve(address);
    });
    child.on("exit", () => reject(new Error(`Firefox did not start: ${printed}`)));
  });
}

function commandsOver(socket) {
  const waiting = [];
  socket.addEventListener("message", ({ data }) => {
    const { id, result, error, message } = JSON.parse(data);
    if (error) waiting[id]?.reject(new Error(`${error}: ${message}`));
    else waiting[id]?.resolve(result);
  });
  return (method, params) =>
    new Promise((resolve, reject) => {
      socket.send(JSON.stringify({ id: waiting.push({ resolve, reject }) - 1, method, params }));
    });
}
