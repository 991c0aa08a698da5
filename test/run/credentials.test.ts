import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "../../src/core/domain/text.ts";
import { withoutKey } from "../../src/engine/model/attempt.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";

const KEY = "Zq81xVb7Lm20pRt5Kd93";

function secretsOf(env) {
  const secrets = new Secrets();
  secrets.addCredentialsIn(env);
  return secrets;
}

test.each([
  ["PGPASSWORD", "hunter2", "hunter2"],
  ["MYSQL_PWD", "open-sesame", "open-sesame"],
  ["SMTP_PASS", "correcthorsebattery", "correcthorsebattery"],
  ["npm_config__authToken", KEY, KEY],
  ["STRIPEKEY", KEY, KEY],
  ["SECRET_KEY_BASE", KEY, KEY],
  ["API_KEYS", `first-${KEY},${KEY}`, KEY],
  ["AWS_SECRET_ACCESS_KEY", `/${KEY}/x+y`, `/${KEY}/x+y`],
  ["AUTHORIZATION", `Bearer ${KEY}`, KEY],
  ["UPSTREAM", `ghp_${KEY}`, `ghp_${KEY}`],
  ["DATABASE_URL", "postgres://app:p%40ss-w0rd@db/x", "p@ss-w0rd"],
  ["DATABASE_URL", "mysql://app:p@ss/w0rd@db/x", "p@ss/w0rd"],
  ["DATABASE_URL", "postgres://postgres:postgres@db/x", "postgres:postgres"],
  ["REDIS_URLS", `redis://:first-0ne@a,redis://:${KEY}@b`, "first-0ne"],
  ["MYSQL_DSN", `app:${KEY}@tcp(db:3306)/x`, KEY],
  ["SENTRY_DSN", `https://${KEY}@sentry.example/1`, KEY],
  ["SEARCH_URL", `https://search.example/v1?q=1&api_key=${KEY}&page=2`, KEY],
  ["SLACK_WEBHOOK_URL", `https://hooks.example/services/T1/B2/${KEY}`, KEY],
  ["CONNECTION", "Server=db;User Id=sa;Password=two w0rds;Encrypt=true", "two w0rds"],
  ["CONNECTION", "host=db password='two w0rds' dbname=x", "two w0rds"],
  ["STORAGE", `AccountName=shop;AccountKey=${KEY}==;Protocol=https`, `${KEY}==`],
  ["JAVA_OPTS", `-Xmx1g -Ddb.password=${KEY}`, KEY],
  ["OPENAI_CUSTOM_HEADERS", `X-Team: support\nHelicone-Auth: Bearer ${KEY}`, KEY],
  ["OPENAI_CUSTOM_HEADERS", `{"x-gateway": "${KEY}"}`, KEY],
  ["OTEL_EXPORTER_OTLP_HEADERS", `team=support,Authorization=Basic%20${btoa(`api:${KEY}`)}`, KEY],
  ["SERVICE_ACCOUNT", JSON.stringify({ private_key: `-----BEGIN KEY-----\n${KEY}\n-----END KEY-----` }), KEY],
])("in %s=%j, %j is redacted", (name, value, secret) => {
  expect(secretsOf({ [name]: value }).redact(`<${secret}>`)).toBe("<[redacted]>");
});

test.each([
  ["POSTGRES_PASSWORD", "postgres", "postgres"],
  ["DATABASE_URL", "postgres://postgres:postgres@localhost:5432/orders", "postgres localhost:5432/orders"],
  ["REGISTRY", "https://registry.example:8443/@shop/tools"],
  ["SORT_KEY", "order_id"],
  ["MAX_TOKENS", "100000"],
  ["KEYBOARD_LAYOUT", "us-altgr-intl2"],
  ["GIT_AUTHOR_NAME", "Dana McAllister"],
  ["TOKEN_URL", "https://login.example/oauth2/token"],
  ["TLS_KEY", "/run/secrets/server.key"],
  ["PWD", import.meta.dirname],
  ["OPENAI_CUSTOM_HEADERS", "Content-Type: application/json\nX-Team: customer-support"],
])("%s=%j is left as it is", (name, value, text = value) => {
  expect(secretsOf({ [name]: value }).redact(text)).toBe(text);
});

const SEEDED = { seed: 20261225, numRuns: 300 };
const key = fc.stringMatching(/^sk-[A-Za-z0-9+/?>"\\]{20,90}$/);

test("no base64 text gives a key away, wherever the key stands in it and however it is wrapped", () => {
  const encoding = fc.constantFrom("base64", "base64url");
  fc.assert(
    fc.property(key, fc.string({ maxLength: 80 }), fc.string(), encoding, (secret, before, after, name) => {
      const wrapped = Buffer.from(before + secret + after)
        .toString(name)
        .replace(/.{64}/g, "$&\n");
      const redacted = secretsOf({ API_KEY: secret }).redact(wrapped);
      const left = redacted.replace(/\n|\[redacted\]/g, "").length;
      expect(left).toBeLessThanOrEqual(((before.length + after.length) * 4) / 3 + 9);
    }),
    SEEDED,
  );
});

test("a quotation that is cut anywhere inside a key keeps at most three of its characters", () => {
  fc.assert(
    fc.property(key, fc.integer({ min: 6, max: 120 }), (secret, length) => {
      const quoted = excerpt(JSON.stringify(secret), length);
      expect(secretsOf({ API_KEY: secret }).redact(quoted)).toMatch(/^"\[redacted\][…"]$/);
    }),
    SEEDED,
  );
});

test("a placeholder key is a word, which reaches an agent unchanged in the model's replies", () => {
  expect(withoutKey("Is there anything else?", "anything")).toBe("Is there anything else?");
  expect(withoutKey(`Wrong key ${KEY}`, KEY)).toBe("Wrong key [redacted]");
});

test("keys that overlap are redacted together", () => {
  expect(secretsOf({ A_KEY: `first${KEY}`, B_KEY: `${KEY}second` }).redact(`first${KEY}second`)).toBe(
    "[redacted]",
  );
});
