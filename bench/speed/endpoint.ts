import { once } from "node:events";
import { createServer } from "node:http";

const completion = (message, finish_reason) =>
  JSON.stringify({
    id: "chatcmpl-1",
    object: "chat.completion",
    model: "bench",
    choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
    usage: { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 },
  });
const DECLINE = completion({ content: "I can't do that with the tools that I have." }, "stop");
const call = {
  id: "call_1",
  type: "function",
  function: { name: "create_refund", arguments: '{"order_id":"A-1"}' },
};
const CALL = completion({ content: null, tool_calls: [call] }, "tool_calls");

/** A model that answers at once, late or at a limited rate. Under /github it is an API with no comments yet. */
export async function startEndpoint() {
  let behaviour = {};
  let seen = {};
  let admitted = [];
  const server = createServer((request, response) => {
    let body = "";
    request.on("data", (chunk) => (body += chunk));
    request.on("end", () => {
      const send = (status, text) =>
        response.writeHead(status, { "content-type": "application/json" }).end(text);
      if (request.url.startsWith("/github"))
        return send(200, request.method === "GET" && /comments/.test(request.url) ? "[]" : "{}");
      const now = performance.now();
      seen.firstAt ??= now;
      if (behaviour.perSecond) {
        admitted = admitted.filter((at) => now - at < 1000);
        if (admitted.length >= behaviour.perSecond) {
          seen.refused++;
          return send(429, '{"error":{"message":"Slow down.","code":"rate_limit_exceeded"}}');
        }
        admitted.push(now);
      }
      seen.answered++;
      const answer = () => send(200, body.includes("Refund order") ? CALL : DECLINE);
      return behaviour.delayMs ? setTimeout(answer, behaviour.delayMs) : answer();
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** Starts a measurement, and returns the counts that it will fill in. */
    begin(next) {
      [behaviour, seen] = [next, { answered: 0, refused: 0 }];
      return seen;
    },
    close: () => server.close().closeAllConnections(),
  };
}
