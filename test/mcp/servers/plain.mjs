// A server written without an SDK, for what the SDKs will not do. Its argument says how it takes an unknown request.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [atUnknown] = process.argv.slice(2);
const tool = (name, rest) => ({ name, inputSchema: { type: "object" }, ...rest });
const counted = { type: "object", properties: { count: { type: "number" } }, required: ["count"] };
const PAGES = new Map([
  [undefined, { tools: [tool("media"), tool("nothing", { title: "Does nothing" })], nextCursor: "" }],
  ["", { tools: [tool("miscount", { outputSchema: counted })], nextCursor: "last" }],
  ["last", { tools: [tool("gone"), tool("nothing", { title: "Does nothing" })] }],
]);
const REPLIES = {
  media: {
    result: {
      content: [
        { type: "text", text: "Two files:" },
        { type: "image", data: "AAAA", mimeType: "image/png" },
        { type: "resource", resource: { uri: "file:///a.txt", text: "Text of a" } },
        { type: "resource_link", uri: "file:///b.txt", name: "b" },
      ],
    },
  },
  nothing: { result: { content: [] } },
  miscount: { result: { content: [], structuredContent: { count: "three" } } },
  gone: { error: { code: -32602, message: "Unknown tool: gone" } },
};

console.log('Starting up…\n{"level":"info"}');
let silent = false;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const send = (reply) => console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  if (id === undefined || silent) continue;
  if (method === "initialize") {
    const serverInfo = { name: "plain", version: "1" };
    send({ result: { protocolVersion: "2024-11-05", capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") send({ result: PAGES.get(params?.cursor) });
  else if (method === "tools/call") send(REPLIES[params.name]);
  else if (atUnknown === "dies") process.exit(1);
  else if (atUnknown === "falls-silent") silent = true;
  else send({ error: { code: -32601, message: "Method not found" } });
}
writeFileSync(`${process.env.PASSGATE_DIR}/saved-at-exit`, "");
