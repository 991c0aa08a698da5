import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { tempDir } from "../support/repo.ts";
import { isRunning, load, openTrial, server } from "./support.ts";

describe.each([
  ["old", "draft-07"],
  ["new", "2020-12"],
  ["newest", "2020-12"],
])("a server on the %s protocol", (era, dialect) => {
  it("gives its tools, hints and instructions, and a fresh state to each trial", async () => {
    const source = await load({ command: server("notes", era) });
    expect(source.instructions).toBe("Keep notes short.");
    expect(source.tools[0]).toMatchObject({ name: "notes.add", parameters: { required: ["note"] } });
    expect(source.tools[0].parameters.$schema).toContain(dialect);
    expect(source.tools.filter((tool) => tool.readOnly).map((tool) => tool.name)).toEqual(["count"]);

    const first = openTrial(source);
    expect(await first.call("notes.add", { note: "milk" })).toEqual({ text: "1", isError: false });
    expect(await first.text("count")).toBe('{"count":1}');
    expect(await first.call("refuse")).toEqual({ text: "The notebook is locked.", isError: true });
    await first.close();
    expect(await openTrial(source).text("count")).toBe('{"count":0}');
  });
});

describe("a server without an SDK", () => {
  it("has its list followed through an empty cursor, past the log lines on its standard output", async () => {
    const { tools } = await load({ command: server("plain") });
    expect(tools.map((tool) => tool.name)).toEqual(["media", "nothing", "miscount", "gone"]);
    expect(tools[1].description).toBe("Does nothing");
  });

  it("has every kind of result and error told to the model as text", async () => {
    const trial = openTrial(await load({ command: server("plain") }));
    expect(await trial.text("media")).toBe(
      "Two files:\n[image/png, not shown]\nText of a\n[b](file:///b.txt)",
    );
    expect(await trial.text("nothing")).toBe("ok");
    expect(await trial.call("gone")).toEqual({ text: "Unknown tool: gone", isError: true });
    expect(await trial.call("miscount")).toEqual({
      text: expect.stringContaining("result/count must be number"),
      isError: true,
    });
  });

  it.each(["dies", "falls-silent"])("works though it %s at the question of its era", async (how) => {
    const trial = openTrial(await load({ command: server("plain", how) }));
    expect(await trial.text("nothing")).toBe("ok");
  });

  it("can save its work when its input closes", async () => {
    const trial = openTrial(await load({ command: server("plain") }));
    await trial.call("nothing");
    await trial.close();
    expect(existsSync(join(trial.dir, "saved-at-exit"))).toBe(true);
  });
});

describe("a server's life", () => {
  it("begins at a trial's first call", async () => {
    const STARTS = join(tempDir(), "starts");
    const starts = () => readFileSync(STARTS, "utf8").trim().split("\n").length;
    const source = await load({ command: server("notes", "new") }, { env: { STARTS } });
    const forListing = starts();
    await openTrial(source).close();
    expect(starts()).toBe(forListing);
    const trial = openTrial(source);
    await trial.call("count");
    await trial.call("count");
    expect(starts()).toBe(forListing + 1);
  });

  it("ends with the trial, along with the shell around it and all that it started", async () => {
    const trial = openTrial(
      await load({ command: ["sh", "-c", '"$@"; true', "sh", ...server("notes", "new")] }),
    );
    const pids = [await trial.text("pid"), await trial.text("spawn")];
    expect(pids.map(isRunning)).toEqual([true, true]);
    await trial.close();
    await expect.poll(() => pids.filter(isRunning)).toEqual([]);
  });

  it("ends when the trial gives up on a call, even under reuse", async () => {
    const trial = openTrial(await load({ command: server("notes", "new"), reuse: true }));
    const pid = await trial.text("pid");
    const hanging = trial.call("hang");
    const reason = new Error("Time is up.");
    trial.controller.abort(reason);
    await expect(hanging).rejects.toBe(reason);
    await trial.close();
    expect(isRunning(pid)).toBe(false);
  });

  it("fails the trial as the tool's fault when it dies, and is replaced for the next", async () => {
    const source = await load({ command: server("notes", "old"), name: "notes", reuse: true });
    const trial = openTrial(source);
    await expect(trial.call("die")).rejects.toMatchObject({
      source: "tool",
      category: "crash",
      message: "The MCP server `notes`, called for die, exited with code 3.",
    });
    await trial.close();
    expect(trial.stderr()).toBe("out of ink\n");
    expect(await openTrial(source).text("count")).toBe('{"count":0}');
  });

  it("fails the trial clearly when it asks for input", async () => {
    const trial = openTrial(await load({ command: server("notes", "new") }));
    await expect(trial.call("confirm")).rejects.toMatchObject({
      source: "tool",
      message: expect.stringContaining("asked for input"),
    });
  });
});

describe("reuse", () => {
  it.each([
    ["its own `reuse` says so", { reuse: true }, false, { SEED: "1" }, true],
    ["the config's `reuse` says so", {}, true, {}, true],
    ["its own `reuse` overrules the config's", { reuse: false }, true, {}, false],
    ["only the config's says so and a hook sets variables", {}, true, { SEED: "1" }, false],
    ["it names the scratch folder", { reuse: true, last: "$PASSGATE_DIR" }, true, {}, false],
    ["it names a hook's variable", { reuse: true, last: "$SEED" }, true, { SEED: "1" }, false],
  ])("when %s", async (_, { last = "", ...config }, reuse, variables, isKept) => {
    const source = await load({ command: server("notes", "new", last), ...config }, { reuse });
    const first = openTrial(source, variables);
    const pid = await first.text("pid");
    await first.close();
    const second = openTrial(source, variables);
    expect((await second.text("pid")) === pid).toBe(isKept);
    await second.close();
    await source.close();
    expect(isRunning(pid)).toBe(false);
  });

  it("never shares a server between trials that are under way", async () => {
    const source = await load({ command: server("notes", "new"), reuse: true });
    const [a, b] = await Promise.all([openTrial(source).text("pid"), openTrial(source).text("pid")]);
    expect(a).not.toBe(b);
  });
});

describe("variables", () => {
  it("are those of the side, the hook and the scratch folder, and none of passgate's own", async () => {
    const source = await load({ command: server("notes", "new") }, { env: { REGION: "eu" } });
    const trial = openTrial(source, { SEED: "7" });
    const values = [];
    for (const name of ["REGION", "SEED", "PASSGATE_DIR", "VITEST"])
      values.push(await trial.text("variable", { name }));
    expect(values).toEqual(["eu", "7", trial.dir, "undefined"]);
  });

  it("stand in for a scratch folder that the server tells the model about", async () => {
    const source = await load({ command: server("notes", "new", "$PASSGATE_DIR") });
    expect(source.instructions).toBe("Notes are kept in $PASSGATE_DIR.");
    const trial = openTrial(source);
    await trial.call("notes.add", { note: "milk" });
    await trial.call("save", { path: "$PASSGATE_DIR/notes.txt" });
    expect(readFileSync(join(trial.dir, "notes.txt"), "utf8")).toBe("milk");
  });
});

describe("a server that does not load", () => {
  it("is named with the reason when its program is missing", async () => {
    await expect(load({ command: ["no-such-server"] })).rejects.toThrow(
      "`no-such-server` could not start (ENOENT)",
    );
  });

  it("is shown with its last words when it exits", async () => {
    const command = [process.execPath, "-e", "console.error('No licence key'); process.exit(2)"];
    await expect(load({ command })).rejects.toThrow(/exited with code 2\.\nNo licence key$/);
  });

  it("is given up on when it never answers", async () => {
    const command = [process.execPath, "-e", "setInterval(() => {}, 1000)"];
    await expect(load({ command }, { seconds: 0.2 })).rejects.toThrow("did not answer within 0.2 s");
  });
});
