import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { startModel } from "../support/model.ts";
import { connect } from "../support/upstreams.ts";

test("requests share a connection, and a reply may take longer than an idle connection is kept", async () => {
  const ports = new Set();
  const model = await startModel(async ({ prompt, response }) => {
    ports.add(response.socket.remotePort);
    return sleep(Number(prompt), "Hi");
  });
  const { ask } = connect(model.url, { limits: { requestSeconds: 60 } });
  for (const ms of ["0", "4500", "0"]) await ask(ms);
  expect([ports.size, model.requests.length]).toEqual([1, 3]);
});

test("an HTTPS endpoint is reached through HTTPS_PROXY", async () => {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const address = `127.0.0.1:${proxy.address().port}`;
  for (const name of ["https_proxy", "npm_config_https_proxy"]) vi.stubEnv(name, `http://${address}`);
  for (const name of ["no_proxy", "NO_PROXY", "npm_config_no_proxy"]) vi.stubEnv(name, "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  const { ask, stop } = connect(`https://${address}/v1`);
  const asked = ask();
  const [request, socket] = await once(proxy, "connect");
  stop(new Error("Seen."));
  socket.destroy();
  await expect(asked).rejects.toThrow("Seen.");
  expect(request.url).toBe(address);
});
