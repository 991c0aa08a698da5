import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { listen } from "../support/model.ts";
import { replyTo } from "./servers/loose.mjs";
import { load, openTrial, server } from "./support.ts";

async function serve(type, answer) {
  const url = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const reply = answer(await text(request));
    if (!reply) return response.writeHead(202).end();
    const body = type === "application/json" ? reply : `id: 12345678901234567890\ndata: ${reply}\n\n`;
    // The first piece ends in the middle of the last number.
    response.writeHead(200, { "content-type": type }).write(body.slice(0, -12));
    setTimeout(() => response.end(body.slice(-12)), 5);
  });
  return { url };
}

it.each([
  ["stdio", () => ({ command: server("loose", "stdio") })],
  ["JSON", () => serve("application/json", replyTo)],
  ["events", () => serve("text/event-stream", replyTo)],
])("nulls in a listing are ignored, and large integers keep their digits, over %s", async (_, config) => {
  const source = await load(await config());
  expect(source.tools.map((tool) => tool.parameters)).toEqual([
    { type: "object", properties: { id: { type: "integer", maximum: 2n ** 63n - 1n } } },
    { type: "object" },
  ]);
  const trial = openTrial(source);
  expect(await trial.call("echo", { note: "a 12345678901234567891", id: 2n ** 63n - 1n })).toEqual({
    text: '{"note":"a 12345678901234567891","id":9223372036854775807}',
    isError: false,
  });
  expect(await trial.call("echo", { id: 2n ** 63n })).toMatchObject({ isError: true });
});

it("asks again, with the state, when `input_required` asks for nothing", async () => {
  const states = [];
  const config = await serve("text/event-stream", (line) => {
    const { id, method, params } = JSON.parse(line);
    const reply = (result) =>
      JSON.stringify({ jsonrpc: "2.0", id, result: { resultType: "complete", ...result } });
    const uncached = { ttlMs: 0, cacheScope: "private" };
    if (method === "server/discover")
      return reply({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, ...uncached });
    if (method === "tools/list") return reply({ tools: [{ name: "slow", inputSchema: {} }], ...uncached });
    states.push(params.requestState);
    if (!params.requestState) return reply({ resultType: "input_required", requestState: "half" });
    return reply({ content: [{ type: "text", text: "done" }] });
  });
  expect(await openTrial(await load(config)).text("slow")).toBe("done");
  expect(states).toEqual([undefined, "half"]);
});

it("reaches an HTTPS server through HTTPS_PROXY", async () => {
  const tunnels = [];
  const proxy = createServer().listen(0, "127.0.0.1");
  proxy.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy, "listening");
  for (const name of ["https_proxy", "npm_config_https_proxy"])
    vi.stubEnv(name, `http://127.0.0.1:${proxy.address().port}`);
  for (const name of ["no_proxy", "NO_PROXY", "npm_config_no_proxy"]) vi.stubEnv(name, "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  const { host } = new URL(await listen((_, response) => response.end()));
  await expect(load({ url: `https://${host}/mcp` })).rejects.toThrow(/Proxy response \(403\)/);
  expect(tunnels[0]).toBe(host);
});
