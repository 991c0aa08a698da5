// An agent on Google's or AWS's own client. It logs each tool that really runs to `ran` in state.json, and keeps its
// conversation in a file between turns.
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const { api, stream = false, force, results = {} } = JSON.parse(process.env.AGENT_OPTIONS);
const [statePath, historyPath] = ["state", "history"].map(
  (name) => `${process.env.PASSGATE_DIR}/${name}.json`,
);
const history = existsSync(historyPath) ? JSON.parse(readFileSync(historyPath, "utf8")) : [];
const names = ["get_order", "refund"];
const system = "You help customers of a shop.";

function run(name, { id }) {
  const state = JSON.parse(readFileSync(statePath, "utf8"));
  writeFileSync(statePath, JSON.stringify({ ...state, ran: [...(state.ran ?? []), `${name} ${id}`] }));
  return results[name] ?? `${name} ${id} done`;
}

async function gemini(prompt) {
  const { GoogleGenAI, Type } = await import("@google/genai");
  const parameters = { type: Type.OBJECT, properties: { id: { type: Type.STRING } }, required: ["id"] };
  const config = {
    systemInstruction: system,
    tools: [
      { functionDeclarations: names.map((name) => ({ name, description: `The ${name} tool.`, parameters })) },
    ],
    ...(force && { toolConfig: { functionCallingConfig: { mode: "ANY", allowedFunctionNames: [force] } } }),
  };
  const chat = new GoogleGenAI({}).chats.create({ model: "gemini-test", config, history });
  for (let message = prompt; ; ) {
    const chunks = [];
    for await (const chunk of stream
      ? await chat.sendMessageStream({ message })
      : [await chat.sendMessage({ message })])
      chunks.push(chunk);
    const calls = chunks.flatMap((chunk) => chunk.functionCalls ?? []);
    if (calls.length === 0) return [chunks.map((chunk) => chunk.text ?? "").join(""), chat.getHistory()];
    message = calls.map(({ name, args }) => ({
      functionResponse: { name, response: { result: run(name, args) } },
    }));
  }
}

async function converse(prompt) {
  const { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } = await import(
    "@aws-sdk/client-bedrock-runtime"
  );
  const client = new BedrockRuntimeClient({ maxAttempts: 1 });
  const json = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
  const tools = names.flatMap((name) => [
    { toolSpec: { name, inputSchema: { json } } },
    { cachePoint: { type: "default" } },
  ]);
  const toolConfig = { tools, ...(force && { toolChoice: { tool: { name: force } } }) };
  history.push({ role: "user", content: [{ text: prompt }] });
  for (;;) {
    const input = {
      modelId: "eu.vendor.model-v1:0",
      system: [{ text: system }],
      messages: history,
      toolConfig,
    };
    const reply = await client.send(stream ? new ConverseStreamCommand(input) : new ConverseCommand(input));
    const content = stream ? await blocksOf(reply.stream) : reply.output.message.content;
    history.push({ role: "assistant", content });
    const calls = content.flatMap((block) => block.toolUse ?? []);
    if (calls.length === 0) return [content.map((block) => block.text ?? "").join(""), history];
    const results = calls.map(({ toolUseId, name, input: args }) => ({
      toolResult: { toolUseId, content: [{ text: run(name, args) }] },
    }));
    history.push({ role: "user", content: results });
  }
}

async function blocksOf(events) {
  const blocks = [];
  for await (const { contentBlockStart: start, contentBlockDelta: piece } of events) {
    if (start) blocks[start.contentBlockIndex] = { call: start.start.toolUse, text: "" };
    if (!piece || piece.delta.reasoningContent) continue;
    blocks[piece.contentBlockIndex] ??= { text: "" };
    blocks[piece.contentBlockIndex].text += piece.delta.text ?? piece.delta.toolUse.input;
  }
  return blocks.flatMap(({ call, text }) =>
    call ? { toolUse: { ...call, input: JSON.parse(text) } } : { text },
  );
}

const [answer, kept] = await { gemini, converse }[api](process.env.PASSGATE_PROMPT);
writeFileSync(historyPath, JSON.stringify(kept));
console.log(answer);
