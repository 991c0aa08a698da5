import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startGemini } from "../apis/gemini-server.ts";
import { call } from "../support/model.ts";
import { startProvider } from "../support/provider.ts";
import { readTrials, tempDir } from "../support/repo.ts";
import { LAYOUTS } from "./frameworks/layouts.ts";
import { editConfig, installedRepo, readConfig, runTo } from "./frameworks/support.ts";

const [FIRST, SECOND] = ["My name is Ada.", "What is my name?"];
const REPLY = "Noted, with thanks.";

test.each(Object.keys(LAYOUTS))(
  "the driver for %s passes the message on, and prints only the answer",
  async (name) => {
    const { files, sent = [], marked = 0, talks, secret = "", start = startProvider } = LAYOUTS[name];
    const { dir, write } = installedRepo(files);
    const said = await runTo(0, ["init", "--no-start"], dir);
    const driver = readFileSync(join(dir, /^(\S+) passes the user's message/m.exec(said)[1]), "utf8");
    expect(driver.match(/Fill in:/g) ?? []).toHaveLength(marked);
    expect(readFileSync(join(dir, ".github/workflows/passgate.yml"), "utf8")).toContain(`secrets.${secret}`);

    const turns = (talks ? [FIRST, SECOND] : [FIRST]).map((user) => ({ user }));
    write({ "talk.yml": [{ id: "talk", turns, expect: { answer: { $contains: REPLY } } }] });
    editConfig(dir, { tasks: "talk.yml", trials: 1, judge: undefined, gate: { refusal: "off" } });
    const provider = await start(({ tools }) =>
      tools.includes("final_answer") ? call("final_answer", { answer: REPLY }) : REPLY,
    );
    const out = tempDir();
    const report = await runTo(0, ["run", "--no-setup", "--out", out], dir, provider);

    const [trial] = readTrials(out);
    expect([trial.error?.detail, trial.excerpt], report).toEqual([
      undefined,
      expect.stringMatching(/^Noted, with thanks\.$/),
    ]);
    expect(provider.requests).toHaveLength(turns.length);
    const last = JSON.stringify(provider.requests.at(-1).body);
    for (const text of [FIRST, ...(talks ? [REPLY, SECOND] : []), ...sent]) expect(last).toContain(text);
    expect(last).not.toContain("The script's own question");
    expect(provider.rejected).toEqual([]);
    expect(readConfig(dir).upstreams).toEqual(start === startGemini ? { gemini: true } : undefined);
  },
);
