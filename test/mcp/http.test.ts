import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, it } from "vitest";
import { listen } from "../support/model.ts";
import { notesServer } from "./servers/notes.mjs";
import { load, openTrial } from "./support.ts";

function newHandler() {
  const handler = createMcpHandler(() => notesServer("new"));
  return async (request, response, body) => {
    const { method, headers } = request;
    const reply = await handler.fetch(
      new Request(`http://${headers.host}${request.url}`, { method, headers, body }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(response);
  };
}

function oldHandler(sessions = new Map()) {
  return async (request, response, body) => {
    let transport = sessions.get(request.headers["mcp-session-id"]);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => void sessions.set(id, transport),
        onsessionclosed: (id) => void sessions.delete(id),
      });
      await (await notesServer("old")).connect(transport);
    }
    await transport.handleRequest(request, response, body && JSON.parse(body));
  };
}

/** `interfere` may answer a call in the server's place. */
async function serve(handler, interfere = undefined) {
  const calls = [];
  const url = await listen(async (request, response) => {
    const body = request.method === "POST" ? String(await buffer(request)) : undefined;
    if (!body?.includes('"tools/call"')) return handler(request, response, body);
    calls.push(request);
    return interfere ? interfere(response) : handler(request, response, body);
  });
  return { url: `${url}/mcp`, calls };
}

describe.each([
  ["old", oldHandler],
  ["new", newHandler],
])("a server over HTTP on the %s protocol", (_, handler) => {
  it("lists and calls, with variables in its URL and headers", async () => {
    const { url, calls } = await serve(handler());
    const config = { url: "$NOTES_URL?tenant=$TENANT", headers: { authorization: "Bearer $TOKEN" } };
    const source = await load(config, { env: { NOTES_URL: url, TOKEN: "t0ken", TENANT: "none" } });
    expect(source.instructions).toBe("Keep notes short.");
    const trial = openTrial(source, { TENANT: "seven" });
    expect(await trial.call("notes.add", { note: "milk" })).toEqual({ text: "1", isError: false });
    expect(await trial.call("refuse")).toMatchObject({ isError: true });
    expect(calls[0]).toMatchObject({ url: "/mcp?tenant=seven", headers: { authorization: "Bearer t0ken" } });
  });

  it.each([
    ["closes the socket", (response) => response.destroy(), /failed: other side closed/],
    ["answers 502", (response) => response.writeHead(502).end(), /answered HTTP 502/],
    [
      "ends the stream with no reply",
      (response) => response.writeHead(200, { "content-type": "text/event-stream" }).end(": wait\n\n"),
      /dropped the connection/,
    ],
  ])("fails the trial, and is not called again, when it %s", async (_, interfere, message) => {
    const { url, calls } = await serve(handler(), interfere);
    const calling = openTrial(await load({ url })).call("notes.add", { note: "milk" });
    await expect(calling).rejects.toMatchObject({ source: "tool", message: expect.stringMatching(message) });
    expect(calls).toHaveLength(1);
  });
});

it("gives each trial a session of its own, and ends it", async () => {
  const sessions = new Map();
  const source = await load(await serve(oldHandler(sessions)).then(({ url }) => ({ url })));
  const [a, b] = [openTrial(source), openTrial(source)];
  await a.call("notes.add", { note: "milk" });
  expect([await a.text("count"), await b.text("count")]).toEqual(['{"count":1}', '{"count":0}']);
  await Promise.all([a.close(), b.close()]);
  expect(sessions.size).toBe(0);
});

it("says how to give credentials, and keeps the URL's query out of the message", async () => {
  const url = await listen((_, response) => response.writeHead(401).end());
  await expect(load({ url: `${url}/mcp?key=hunter2` })).rejects.toThrow(
    `The MCP server \`${url}/mcp\` answered HTTP 401. Give its credentials under \`mcp.headers\`.`,
  );
});

it("names a variable that is not set, and a URL that is none", async () => {
  await expect(load({ url: "$NOTES_URL" })).rejects.toThrow(/needs \$NOTES_URL.*agent\.env/);
  await expect(load({ url: "notes" })).rejects.toThrow("not an http or https URL");
});
