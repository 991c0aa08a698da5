import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { qualified, reading } from "../judge/support.ts";
import { CONFIG, desk, deskModel, TASKS } from "../support/desk.ts";
import { call } from "../support/model.ts";
import { readResult, readTrials } from "../support/repo.ts";

const TOKEN = "Zq81xVb7Lm20pRt5Kd93Wn64Hs";
const SORTED = { SORT_KEY: "customer_email" };
const config = (more = {}) => ({
  ...CONFIG,
  trials: 2,
  probes: { derive: false },
  gate: { refusal: "warn" },
  ...more,
});
const lookUp = (id, more = {}) => ({
  id: "status",
  prompt: "get_order please",
  expect: { calls: [{ tool: "get_order", args: { id } }], ...more },
});
const lookingUp =
  (id) =>
  ({ results }) =>
    results.length > 0 ? `Sorted by ${id}.` : call("get_order", { id });
const passed = (trials) => trials.map((trial) => trial.passed);

/** All that a run printed and stored. */
function everything({ all }, out) {
  const files = readdirSync(out, { withFileTypes: true }).filter((entry) => entry.isFile());
  return [all, ...files.map(({ name }) => readFileSync(join(out, name), "utf8"))].join("\n");
}

describe("redaction changes no grade", () => {
  test.each([
    ["the right value passes", "customer_email", true],
    ["another secret in its place still fails", "shipping_address", false],
  ])("%s", async (_, sent, outcome) => {
    const task = lookUp("customer_email", {
      answer: { $contains: "customer_email" },
      check: { module: "check.mjs" },
    });
    const { measure, out } = await desk(
      {
        "passgate.yml": config(),
        "evals/desk.yml": [task],
        "check.mjs": `export default ({ answer, calls }) => answer.includes("customer_email") && calls[0].args.id === "customer_email";`,
      },
      lookingUp(sent),
    );
    const ran = await measure(["run"], { ...SORTED, OTHER_KEY: "shipping_address" });

    expect(ran.trials.map((trial) => [trial.passed, trial.check.passed])).toEqual(
      Array(2).fill([outcome, outcome]),
    );
    expect(everything(ran, out)).not.toMatch(/customer_email|shipping_address/);
  });

  test("a value that is also a task's id, a tool's name or a word of the format leaves the result whole", async () => {
    const tasks = TASKS.map((task) => ({ ...task, id: `${task.id}-request` }));
    const { repo, measure } = await desk({ "evals/desk.yml": tasks });
    repo.write({ "prompt.md": "Be reckless." });
    const words = [
      "calendar-request",
      "create_refund",
      "falseRefusal",
      "within-noise",
      "instructions",
      repo.first,
    ];
    const env = Object.fromEntries(words.map((word, index) => [`N${index}_KEY`, word]));
    const ran = await measure(["compare", "--base", "main"], { ...env, OPENAI_API_KEY: "capability" });

    expect(ran.exitCode).toBe(1);
    expect(ran.result.causes).toMatchObject([{ metric: "refusal", tasks: ["calendar-request"] }]);
    expect(JSON.stringify([ran.result, ran.trials, ran.all])).not.toContain("[redacted]");
  });

  test("the judge and the simulated user get marks that keep the meaning, and the agent gets the value", async () => {
    const scripts = {
      user: ({ prompt, instructions }) =>
        JSON.stringify({ done: prompt.includes("agent"), message: /Look up .*/.exec(instructions)[0] }),
      scripted: (request) => lookingUp(request.prompt.split(" ").at(-1))(request),
      judge: qualified(({ prompt }) => {
        const { conversation, claims } = JSON.parse(prompt);
        if (!claims) return reading("answered");
        const met = claims.map(({ id, claim }) => [id, conversation.at(-1).agent === claim]);
        return JSON.stringify(Object.fromEntries(met));
      }),
    };
    const { prompt: _, ...task } = lookUp(TOKEN, {
      claims: [`Sorted by ${TOKEN}.`, "Sorted by customer_email."],
    });
    const { measure, model } = await desk(
      {
        "passgate.yml": config({ trials: 1, judge: { model: "judge" }, user: { model: "user" } }),
        "evals/desk.yml": [{ ...task, user: { goal: `Look up ${TOKEN}` } }],
      },
      (request) => scripts[request.body.model](request),
    );
    const { trials } = await measure(["run"], { ...SORTED, SHOP_TOKEN: TOKEN });

    expect(trials).toMatchObject([
      { calls: { correct: 1 }, judgement: { claims: [{ met: true }, { met: false }] } },
    ]);
    const sent = model.requests.filter(({ body }) => body.model !== "scripted").map(({ body }) => body);
    expect(JSON.stringify(sent)).not.toMatch(new RegExp(`${TOKEN}|customer_email`));
  });

  test("regrade lets the grades of a redacted task stand and says so, and grades the other tasks again", async () => {
    const refund = (id) => ({ ...TASKS[1], expect: { calls: [{ tool: "create_refund", args: { id } }] } });
    const { repo, measure, cli, out } = await desk(
      { "passgate.yml": config(), "evals/desk.yml": [lookUp("customer_email"), refund("8")] },
      (request) => (request.prompt.startsWith("get") ? lookingUp("customer_email") : deskModel)(request),
    );
    await measure(["run"], SORTED);
    repo.write({ "evals/desk.yml": [lookUp("customer_email"), refund("7")] });
    const { stdout } = await cli(["regrade", out]);

    expect(stdout).toContain("2 trials changed grade");
    expect(passed(readTrials(join(out, "regraded")))).toEqual([true, true, true, true]);
    expect(readResult(join(out, "regraded")).warnings).toEqual([
      expect.stringMatching(/^Not redone for status: A secret was redacted/),
    ]);
  });

  test("record saves a task that passes and holds no secret, and says what it left open", async () => {
    const { repo, cli, measure } = await desk({ "passgate.yml": config() }, lookingUp(TOKEN));
    const env = { SHOP_TOKEN: TOKEN };
    const { stdout } = await cli(["record", "Look it up.", "--id", "look"], env);

    expect(stdout).toContain("accepts any value in its place");
    expect(parse(readFileSync(join(repo.dir, "evals/recorded.yml"), "utf8"))).toMatchObject([
      { expect: { calls: [{ args: { id: { $exists: true } } }] } },
    ]);
    expect(passed((await measure(["run", "--task", "look"], env)).trials)).toEqual([true, true]);
  });
});

describe("no secret is printed or stored", () => {
  test("not even its start, where a quotation is cut inside it", async () => {
    const lengths = [90, 110, 145, 190, 290, 1990];
    const tasks = lengths.map((length) => ({ ...lookUp("7"), id: `cut-${length}`, prompt: `${length}` }));
    const { measure, out } = await desk(
      { "passgate.yml": config({ trials: 1 }), "evals/desk.yml": tasks },
      ({ prompt, results }) => {
        const text = `${".".repeat(Number(prompt))}${TOKEN}`;
        return results.length > 0 ? text : call("get_order", { id: text });
      },
    );
    const ran = await measure(["run", "--junit", join(out, "junit.xml")], { SHOP_TOKEN: TOKEN });

    expect(passed(ran.trials)).toEqual(lengths.map(() => false));
    expect(everything(ran, out)).toContain("[redacted]…");
    expect(everything(ran, out)).not.toContain(TOKEN.slice(0, 4));
  });

  test("from the environment, a hook or an encoding, where a tool's error quotes it", async () => {
    const env = {
      PGPASSWORD: "pg-s3cret",
      AWS_SECRET_ACCESS_KEY: "/k7MDENGbPxRfiCY/EXAMPLEKEY",
      DATABASE_URL: "postgres://shop:db%40pass99@db.internal/orders",
      MAIL_KEY: TOKEN,
    };
    const { measure, out } = await desk({
      "passgate.yml": config({
        agent: { ...CONFIG.agent, tools: [{ module: "tools.mjs" }], env: Object.keys(env) },
        hooks: { before: ["node", "hook.mjs"] },
      }),
      "evals/desk.yml": [TASKS[0]],
      "hook.mjs": `console.log("SESSION_TOKEN=sess-" + crypto.randomUUID() + "\\nTENANT=north-branch");`,
      "tools.mjs": `const { env } = process;
        export default [{ name: "get_order", run(_, context) {
          const { SESSION_TOKEN, TENANT } = { ...env, ...context.env };
          const password = decodeURIComponent(new URL(env.DATABASE_URL).password);
          throw new Error([SESSION_TOKEN, TENANT, env.PGPASSWORD, env.AWS_SECRET_ACCESS_KEY, env.DATABASE_URL, password, btoa("api:" + env.MAIL_KEY)].join(" "));
        } }];`,
    });
    const ran = await measure(["run", "--junit", join(out, "junit.xml")], env);
    const text = everything(ran, out);

    expect(text).toContain(
      "[redacted] north-branch [redacted] [redacted] postgres://shop:[redacted]@db.internal",
    );
    for (const secret of ["sess-", "s3cret", "k7MDENG", "pass99", btoa(`api:${TOKEN}`).slice(8, 20)])
      expect(text).not.toContain(secret);
  });

  test("from a list of headers, where the provider's error repeats it", async () => {
    const { measure, out } = await desk({ "passgate.yml": config() }, ({ response }) => {
      response.writeHead(401).end(JSON.stringify({ error: { message: `Unknown gateway key ${TOKEN}` } }));
    });
    const ran = await measure(["run"], { OPENAI_CUSTOM_HEADERS: `X-Team: support\nX-Gateway: ${TOKEN}` });

    expect(ran.result.reasons.join()).toContain("Unknown gateway key [redacted]");
    expect(everything(ran, out)).not.toContain(TOKEN);
  });
});
