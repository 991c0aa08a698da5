import { readReply } from "../../src/core/reply/read.ts";
import { replyOf } from "../../src/core/reply/text.ts";

/** `tools` are names, with `?` after one that only reads and `!` after one that the task needs. */
export function read(text, { tools = [], request = "Please help.", patterns = {}, labels = [] } = {}) {
  const known = [...tools, "transfer_to_human"].map((marked) => ({
    name: marked.replace(/[?!]+$/, ""),
    readOnly: marked.includes("?"),
    needed: marked.includes("!"),
    allowed: marked.startsWith("transfer_to"),
  }));
  return readReply({ request, reply: replyOf({ text }).spoken, tools: known }, { patterns, labels });
}
