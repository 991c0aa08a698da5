import { isRecord, jsonText, parseJson } from "../../core/domain/json.ts";

/** Node's channel to a child carries JSON and throws at a bigint, so a message that holds one goes as text. */
export function sendExactly(send: (message: object) => unknown, message: object): void {
  try {
    if (!("toJSON" in BigInt.prototype)) return void send(message);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  send({ passgateText: jsonText(message) });
}

export function cameAsText(message: unknown): message is { passgateText: string } {
  return isRecord(message) && typeof message.passgateText === "string";
}

export function received(message: unknown): unknown {
  return cameAsText(message) ? parseJson(message.passgateText) : message;
}
