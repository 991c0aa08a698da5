/** FastAPI describes its own routes, so this driver needs to know nothing of the service's code. */
export const FASTAPI_DRIVER = `import { existsSync, readFileSync, writeFileSync } from "node:fs";

const { PASSGATE_DIR: folder, PASSGATE_URL: url } = process.env;
const messages = JSON.parse(readFileSync(\`\${folder}/messages.json\`, "utf8"));
const MESSAGE = /^(user_?)?(message|msg|prompt|query|question|input|text|content)$/i;
const ANSWER = /^(final_|agent_)?(answer|reply|response|output|result|message|content|text)$/i;

// The route is the first one that takes a message, as the service's own description has it.
const api = await (await fetch(\`\${url}/openapi.json\`)).json();
const routes = Object.entries(api.paths).flatMap(([path, { post }]) => {
  const name = post?.requestBody?.content["application/json"]?.schema.$ref?.split("/").at(-1);
  const { properties = {}, required = [] } = api.components?.schemas[name] ?? {};
  const takesMessage = Object.keys(properties).some((key) => MESSAGE.test(key) || key === "messages");
  return takesMessage ? [{ path, properties, required }] : [];
});
const rank = ({ path }) => /chat|ask|agent|run/.test(path) - 2 * /stream/.test(path);
const [route] = routes.sort((a, b) => rank(b) - rank(a));
if (!route) throw new Error("No route takes a message. Write this driver's request yourself.");

// A conversation has ids of its own, and keeps them from turn to turn.
const saved = \`\${folder}/ids.json\`;
const ids = existsSync(saved) ? JSON.parse(readFileSync(saved, "utf8")) : {};
const isId = (key) => /(session|conversation|thread|chat)_?id$/i.test(key);
const idFor = (key) => (ids[key] ??= crypto.randomUUID());

const body = {};
for (const [key, schema] of Object.entries(route.properties)) {
  const isRequired = route.required.includes(key);
  if (key === "messages") body[key] = messages;
  else if (/history$/.test(key)) body[key] = messages.slice(0, -1);
  else if (MESSAGE.test(key)) body[key] = messages.at(-1).content;
  else if (isId(key)) body[key] = isRequired || schema.type === "string" ? idFor(key) : ids[key];
  else if (isRequired) body[key] = { string: "1", array: [], object: {} }[schema.type] ?? 1; // Fill in: any other required field.
}
const response = await fetch(url + route.path.replace(/{(\\w+)}/g, (_, key) => idFor(key)), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});
const text = await response.text();
if (!response.ok) throw new Error(\`The service answered \${response.status}: \${text}\`);

const reply = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
const fields = typeof reply === "string" ? [] : Object.entries(reply);
writeFileSync(saved, JSON.stringify({ ...ids, ...Object.fromEntries(fields.filter(([key]) => isId(key))) }));
const isAnswer = ([key, value]) => ANSWER.test(key) && value !== messages.at(-1).content;
const answer = fields.find(isAnswer)?.[1] ?? reply.messages?.at(-1)?.content ?? reply;
console.log(typeof answer === "string" ? answer : JSON.stringify(answer));
`;
