import { createHash, createHmac } from "node:crypto";
import { text as readText } from "node:stream/consumers";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import { listen } from "../support/model.ts";
import { send } from "../support/provider.ts";

export const AWS = {
  AWS_ACCESS_KEY_ID: "AKIATESTTESTTESTTEST",
  AWS_SECRET_ACCESS_KEY: "test/secret/0123456789abcdefghijklmnopqrs",
  AWS_SESSION_TOKEN: "test-session-token-0123456789",
  AWS_REGION: "eu-west-1",
};
export const BEDROCK_KEY = "ABSKTest0123456789abcdefghij";

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

export function frame(name, fields, kind = "event") {
  const header = (value) => ({ type: "string", value });
  const headers = {
    ":message-type": header(kind),
    [`:${kind}-type`]: header(name),
    ":content-type": header("application/json"),
  };
  return codec.encode({ headers, body: Buffer.from(JSON.stringify({ ...fields, p: "abcdef" })) });
}

/**
 * A simulated Bedrock that checks each request's signature or API key, and Converse's documented rules on messages and
 * tools. It shares no code with the product. `script` is as for `startProvider`.
 */
export async function startBedrock(script) {
  const requests = [];
  const rejected = [];
  const url = await listen(async (request, response) => {
    const text = await readText(request);
    const reject = (status, message) =>
      send(response, status, { message: rejected[rejected.push(message) - 1] });
    if (request.headers.authorization !== `Bearer ${BEDROCK_KEY}` && !isSigned(request, text))
      return reject(403, "The request signature we calculated does not match the signature you provided.");
    const [, model, route] = /^\/model\/([^/]+)\/([\w-]+)$/.exec(request.url) ?? [];
    if (!route?.startsWith("converse")) return send(response, 200, {});
    const body = JSON.parse(text);
    const tools = (body.toolConfig?.tools ?? []).flatMap((tool) => tool.toolSpec?.name ?? []);
    const problem = requestProblem(body, tools);
    if (problem) return reject(400, problem);

    const start = body.messages.findLastIndex(
      ({ role, content }) => role === "user" && content.some((block) => block.text),
    );
    const blocks = body.messages.slice(start).flatMap((message) => message.content);
    const seen = {
      body,
      tools,
      model: decodeURIComponent(model),
      headers: request.headers,
      instructions: body.system?.[0].text ?? "",
      prompt: blocks.find((block) => block.text).text,
      calls: blocks.flatMap((block) => block.toolUse?.name ?? []),
      results: blocks.flatMap((block) => block.toolResult?.content[0].text ?? []),
    };
    requests.push(seen);
    const given = await script({ ...seen, response });
    if (given === undefined) return;
    const toolUses = given.calls?.map(({ tool, args }, index) => ({
      toolUseId: `tooluse_${requests.length}_${index}`,
      name: tool,
      input: args,
    }));
    const reasoningText = { text: "I can't decide yet.", signature: "signed" };
    const content = [
      { reasoningContent: { reasoningText } },
      ...(toolUses?.map((toolUse) => ({ toolUse })) ?? [{ text: given }]),
    ];
    const stopReason = toolUses ? "tool_use" : "end_turn";
    const metadata = {
      usage: { inputTokens: 60, cacheReadInputTokens: 40, outputTokens: 25, totalTokens: 125 },
      metrics: { latencyMs: 1 },
    };
    if (route === "converse")
      return send(response, 200, {
        output: { message: { role: "assistant", content } },
        stopReason,
        ...metadata,
      });

    const bytes = Buffer.concat([
      frame("messageStart", { role: "assistant" }),
      ...content.flatMap(blockFrames),
      frame("messageStop", { stopReason }),
      frame("metadata", metadata),
    ]);
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    // Pieces that end in the middle of a frame.
    for (let at = 0; at < bytes.length; at += 97)
      await new Promise((sent) => response.write(bytes.subarray(at, at + 97), sent));
    response.end();
  });
  return { requests, rejected, env: { ...AWS, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url } };
}

function blockFrames({ text, toolUse, reasoningContent }, contentBlockIndex) {
  const halves = (whole) => [whole.slice(0, 4), whole.slice(4)];
  const { input, ...start } = toolUse ?? {};
  const deltas = toolUse
    ? halves(JSON.stringify(input)).map((piece) => ({ toolUse: { input: piece } }))
    : (reasoningContent &&
        Object.entries(reasoningContent.reasoningText).map(([key, piece]) => ({
          reasoningContent: { [key]: piece },
        }))) ||
      halves(text).map((piece) => ({ text: piece }));
  return [
    ...(toolUse ? [frame("contentBlockStart", { contentBlockIndex, start: { toolUse: start } })] : []),
    ...deltas.map((delta) => frame("contentBlockDelta", { contentBlockIndex, delta })),
    frame("contentBlockStop", { contentBlockIndex }),
  ];
}

function requestProblem({ messages, toolConfig }, tools) {
  if (toolConfig && !toolConfig.tools[0]?.toolSpec) return "toolConfig.tools must start with a tool.";
  const forced = toolConfig?.toolChoice?.tool?.name;
  if (forced && !tools.includes(forced)) return `toolChoice names ${forced}, which is not in tools.`;
  const idsIn = (message, kind) =>
    (message?.content ?? [])
      .flatMap((block) => block[kind]?.toolUseId ?? [])
      .sort()
      .join();
  for (const [index, message] of messages.entries()) {
    if (message.role !== (index % 2 ? "assistant" : "user"))
      return "A conversation must alternate between user and assistant roles.";
    if (idsIn(message, "toolResult") !== idsIn(messages[index - 1], "toolUse"))
      return `Expected toolResult blocks at messages.${index}.`;
    if (idsIn(message, "toolUse") && !toolConfig)
      return "The toolConfig field must be defined when using toolUse blocks.";
    if (
      message.content.some(
        ({ reasoningContent }) => reasoningContent && reasoningContent.reasoningText.signature !== "signed",
      )
    )
      return "Invalid signature in a reasoning block.";
  }
  return undefined;
}

/** Signature Version 4, as AWS documents it. */
function isSigned({ method, url, headers }, body) {
  const [, scope, names, signature] =
    /Credential=AKIATEST\w+\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization) ?? [];
  if (
    !scope?.endsWith("/eu-west-1/bedrock/aws4_request") ||
    headers["x-amz-security-token"] !== AWS.AWS_SESSION_TOKEN
  )
    return false;
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  const lines = names.split(";").map((name) => `${name}:${headers[name]}\n`);
  const path = url.split("/").map(encodeURIComponent).join("/");
  const canonical = [method, path, "", lines.join(""), names, hash(body)].join("\n");
  const toSign = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, hash(canonical)].join("\n");
  const hmac = (key, text) => createHmac("sha256", key).update(text).digest();
  return (
    [...scope.split("/"), toSign].reduce(hmac, `AWS4${AWS.AWS_SECRET_ACCESS_KEY}`).toString("hex") ===
    signature
  );
}
