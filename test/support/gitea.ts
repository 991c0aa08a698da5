import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { tempDir } from "./repo.ts";

const NOBODY = 65534;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real Gitea on loopback and SQLite, until the test ends, with a token for each of these users. */
export async function startGitea(users) {
  const [dir, port] = [tempDir(), await freePort()];
  chmodSync(dir, 0o777);
  const server = `http://gitea.localhost:${port}`;
  const settings = {
    server: {
      HTTP_ADDR: "127.0.0.1",
      HTTP_PORT: port,
      ROOT_URL: `${server}/`,
      OFFLINE_MODE: true,
      DISABLE_SSH: true,
    },
    database: { DB_TYPE: "sqlite3", PATH: join(dir, "gitea.db") },
    security: { INSTALL_LOCK: true },
    "cron.update_checker": { ENABLED: false },
    actions: { ENABLED: false },
    log: { LEVEL: "error" },
  };
  const section = ([name, keys]) => [`[${name}]`, ...Object.entries(keys).map((entry) => entry.join(" = "))];
  const config = join(dir, "app.ini");
  writeFileSync(config, Object.entries(settings).flatMap(section).join("\n"));
  chmodSync(config, 0o666);
  const gitea = (args, options) =>
    execa("gitea", ["--work-path", dir, "--config", config, ...args], {
      cwd: dir,
      env: { PATH: process.env.PATH, HOME: dir, USER: "nobody" },
      extendEnv: false,
      // Gitea refuses to run as root.
      ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }),
      ...options,
    });

  await gitea(["migrate"]);
  const tokens = {};
  for (const name of users) {
    const account = ["--username", name, "--email", `${name}@example.com`, "--random-password", "--admin"];
    const { stdout } = await gitea([
      "admin",
      "user",
      "create",
      ...account,
      "--must-change-password=false",
      "--access-token",
    ]);
    tokens[name] = /[0-9a-f]{40}/.exec(stdout)[0];
  }
  const web = gitea(["web"], { reject: false });
  onTestFinished(async () => {
    web.kill("SIGKILL");
    await web;
  });
  const url = `http://127.0.0.1:${port}`;
  await expect
    .poll(() => fetch(`${url}/api/healthz`).then(({ ok }) => ok), { timeout: 120_000, interval: 250 })
    .toBe(true);
  return { url, server, api: `${url}/api/v1`, tokens };
}
