// A server in the manner of those written in Go or Python: nulls for what is not set, and 64-bit ids.
import { createInterface } from "node:readline";

const ID =
  '{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}},"required":null}';
const TOOLS = `[
  {"name":"echo","description":null,"annotations":null,"icons":"none","inputSchema":${ID},"outputSchema":${ID}},
  {"name":"bare","inputSchema":{"properties":null},"outputSchema":null}
]`.replaceAll("\n", "");

/** Works on text, so that no number is rounded here. */
export function replyTo(line) {
  const { id, method } = JSON.parse(line);
  const results = {
    initialize:
      '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"a","version":"1"}}',
    "tools/list": `{"tools":${TOOLS},"nextCursor":null}`,
    "tools/call": `{"content":[],"structuredContent":${/"arguments":(\{.*?\})/.exec(line)?.[1]}}`,
  };
  const reply = results[method]
    ? `"result":${results[method]}`
    : '"error":{"code":-32601,"message":"No such method"}';
  return id === undefined ? undefined : `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${reply}}`;
}

if (process.argv[2] === "stdio") {
  for await (const line of createInterface({ input: process.stdin })) console.log(replyTo(line) ?? "");
}
