import { expect, test } from "vitest";
import { configSchema } from "../../src/core/domain/config.ts";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { toolListProblem } from "../../src/engine/model/conversation.ts";
import { apiOf, endpointOf, keyVariables, missingKeys, shownUrl } from "../../src/engine/model/endpoint.ts";

const LOCAL = "http://127.0.0.1:8080/v1";
const GROQ = { groq: { url: LOCAL, keyEnv: "GROQ_API_KEY", urlEnv: "GROQ_BASE_URL" } };
const config = (fields) => configSchema.parse({ agent: { model: "m" }, tasks: "t.yml", ...fields });

test("the endpoint is OpenAI's with Responses unless a URL is given, and an empty variable is none", () => {
  const usual = endpointOf({}, { OPENAI_BASE_URL: "", OPENAI_API_KEY: "sk-1\n" });
  expect(usual).toEqual({ url: "https://api.openai.com/v1", key: "sk-1", keyEnv: "OPENAI_API_KEY" });
  const local = endpointOf({ apiKeyEnv: "OWN" }, { OPENAI_BASE_URL: `${LOCAL}/`, OPENAI_API_KEY: "sk-1" });
  expect(local).toEqual({ url: LOCAL, key: "", keyEnv: "OWN" });
  expect([apiOf({}, usual), apiOf({}, local), apiOf({ api: "chat" }, usual)]).toEqual([
    "responses",
    "chat",
    "chat",
  ]);
});

test("a URL is shown without its password or query", () => {
  expect(shownUrl({ url: "https://me:secret@models.example/v1?key=secret" })).toBe(
    "https://models.example/v1",
  );
});

test.each([
  [{}, {}, ["OPENAI_API_KEY"]],
  [{}, { OPENAI_BASE_URL: LOCAL }, []],
  [{ judge: { model: "j", baseUrl: LOCAL, apiKeyEnv: "JUDGE_KEY" } }, { OPENAI_API_KEY: "k" }, ["JUDGE_KEY"]],
  [{ agent: { command: "x" } }, {}, ["OPENAI_API_KEY", "ANTHROPIC_API_KEY"]],
  [{ agent: { command: "x" } }, { ANTHROPIC_API_KEY: "k" }, []],
  [{ agent: { command: "x" }, upstreams: GROQ }, {}, []],
  [{ agent: { command: "x" }, judge: { model: "j" } }, { ANTHROPIC_API_KEY: "k" }, ["OPENAI_API_KEY"]],
])("the config %j with the variables %j lacks %j", (fields, env, missing) => {
  expect(missingKeys(config(fields), env)).toEqual(missing);
});

test("every variable that a config names as a key is known as one", () => {
  const named = config({
    upstreams: GROQ,
    user: { model: "u", apiKeyEnv: "USER_KEY" },
    variants: { b: { apiKeyEnv: "B_KEY" } },
  });
  expect(keyVariables(named).sort()).toEqual([
    "ANTHROPIC_API_KEY",
    "B_KEY",
    "GROQ_API_KEY",
    "OPENAI_API_KEY",
    "USER_KEY",
  ]);
});

test("more than 128 tools are a problem on OpenAI's Chat Completions alone", () => {
  const tools = Array.from({ length: 129 }, (_, index) => ({ name: `t${index}` }));
  expect(toolListProblem(tools, FORMATS.chat, endpointOf({}, {}))).toMatch(/129 tools/);
  expect(toolListProblem(tools.slice(1), FORMATS.chat, endpointOf({}, {}))).toBeUndefined();
  expect(toolListProblem(tools, FORMATS.chat, endpointOf({ baseUrl: LOCAL }, {}))).toBeUndefined();
});
