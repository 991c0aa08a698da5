import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createServer } from "node:http2";
import type { Socket } from "node:net";

const PREFACE = "PRI";

/**
 * Lets a server also take HTTP/2 without TLS, which the AWS SDK for JavaScript speaks to Bedrock and starts without
 * asking. Returns a function that ends those connections.
 */
export function withPlainHttp2(
  server: Server,
  onRequest: (request: IncomingMessage, response: ServerResponse) => void,
): () => void {
  // Node's compatibility layer gives these objects the methods of their HTTP/1 counterparts.
  const http2 = createServer(onRequest as never);
  const asHttp1 = server.listeners("connection");
  const sockets = new Set<Socket>();
  server.removeAllListeners("connection").on("connection", (socket: Socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)).on("error", () => {}));
    socket.once("readable", () => {
      const opening: Buffer | null = socket.read();
      if (!opening) return;
      socket.unshift(opening);
      if (opening.toString("latin1", 0, PREFACE.length) === PREFACE) http2.emit("connection", socket);
      else for (const listener of asHttp1) listener.call(server, socket);
    });
  });
  return () => {
    for (const socket of sockets) socket.destroy();
  };
}
