// One set of tools on either SDK: `notes.mjs old` for the handshake era, `new` for both eras, `newest` for the later alone.
import { spawn } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import * as z from "zod";

const text = (value) => ({ content: [{ type: "text", text: String(value) }] });

export async function notesServer(sdk, folder) {
  const { McpServer, inputRequired } = await import(
    sdk === "old" ? "@modelcontextprotocol/sdk/server/mcp.js" : "@modelcontextprotocol/server"
  );
  const instructions = folder ? `Notes are kept in ${folder}.` : "Keep notes short.";
  const server = new McpServer({ name: "notes", version: "1.0.0" }, { instructions });
  const tool = (name, run, config = {}) => server.registerTool(name, { description: name, ...config }, run);
  const notes = [];

  tool("notes.add", ({ note }) => text(notes.push(note)), { inputSchema: z.object({ note: z.string() }) });
  tool("count", () => ({ content: [], structuredContent: { count: notes.length } }), {
    outputSchema: z.object({ count: z.number() }),
    annotations: { readOnlyHint: true },
  });
  tool("save", ({ path }) => text(writeFileSync(path, notes.join("\n")) ?? "saved"), {
    inputSchema: z.object({ path: z.string() }),
  });
  tool("variable", ({ name }) => text(process.env[name]), { inputSchema: z.object({ name: z.string() }) });
  tool("refuse", () => ({ ...text("The notebook is locked."), isError: true }));
  tool("pid", () => text(process.pid));
  tool("spawn", () =>
    text(spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" }).pid),
  );
  tool("hang", () => new Promise(() => {}));
  tool("die", () => {
    console.error("out of ink");
    process.exit(3);
  });
  tool("confirm", () => {
    const requestedSchema = { type: "object", properties: { sure: { type: "boolean" } } };
    return inputRequired({
      inputRequests: { sure: inputRequired.elicit({ message: "Sure?", requestedSchema }) },
    });
  });
  return server;
}

if (process.argv[1].endsWith("notes.mjs")) {
  const [sdk, folder] = process.argv.slice(2);
  if (process.env.STARTS) appendFileSync(process.env.STARTS, `${process.pid}\n`);
  if (sdk === "old") {
    const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
    await (await notesServer(sdk, folder)).connect(new StdioServerTransport());
  } else {
    const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
    serveStdio(() => notesServer(sdk, folder), sdk === "newest" ? { legacy: "reject" } : {});
  }
}
