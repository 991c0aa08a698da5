import { send } from "./provider.ts";

/** The ways in which a provider fails a request. Each takes the server's response. */
export const FAILURES = {
  "a 429": (response) => send(response, 429, { error: { code: "rate_limit_exceeded" } }),
  "a 500": (response) => send(response, 500, { error: { message: "Oops" } }),
  "a reset": (response) => response.socket.resetAndDestroy(),
  "a stall": () => {},
  "a cut body": (response) =>
    response.writeHead(200, { "content-length": 500 }).write('{"choices":[', () => response.destroy()),
  "a cut stream": (response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end('data: {"choices":[{"delta":{"role":"assistant"}}]}\n\n'),
  "an HTML error page": (response) => response.writeHead(502).end("<html><title>Bad gateway</title></html>"),
  "an HTML page with status 200": (response) => response.end("<html><body>Sign in</body></html>"),
};

/** A repeatable series of numbers from 0 to 1. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Wraps a model's script so that this share of its requests fail, in any of those ways. */
export function failing(share, script, seed = 1) {
  const random = seeded(seed);
  const ways = Object.values(FAILURES);
  return (seen) =>
    random() < share ? void ways[Math.floor(random() * ways.length)](seen.response) : script(seen);
}
