import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, desk, TASKS } from "../support/desk.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

// In every test the checkout holds the head, and a tool reports which side's code it has reached.

const SMALL = { ...CONFIG, trials: 1, gate: { refusal: "off" }, probes: { derive: false } };
const IGNORED = "node_modules\n.venv\n.deps\ntmp\ndist\n__pycache__\n";

/** Commits `files("old")` and then `files("new")`. The tool runs `command`, and returns what it prints. */
async function twoSides(files, command, { env: named = [], ...config } = {}, prepare = () => {}) {
  const { repo, measure } = await desk();
  prepare(repo.dir);
  const base = repo.commit({
    ".gitignore": IGNORED,
    "passgate.yml": { ...SMALL, ...config, agent: { model: "m", tools: [{ module: "t.mjs" }], env: named } },
    "evals/desk.yml": [TASKS[0]],
    "t.mjs": `import { execSync } from "node:child_process";
      const run = () => execSync(${JSON.stringify(command)}, { encoding: "utf8", stdio: "pipe" }).trim();
      export default [{ name: "get_order", run }];`,
    ...files("old"),
  });
  repo.commit(files("new"));
  const compare = async (env) => {
    const ran = await measure(["compare", "--base", base], env);
    const said = (side) =>
      ran.trials?.find((trial) => trial.side === side)?.excerpt.replace("The tool said: ", "");
    return { ...ran, said: [said("base"), said("head")] };
  };
  return { dir: repo.dir, repo, compare };
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

describe("Node", () => {
  const library = (word) => ({
    "packages/lib/index.js": `module.exports = "${word}";`,
    "packages/lib/cli.js": `#!/usr/bin/env node\nconsole.log("${word}");`,
  });
  const printLibrary = `node -p 'require("@acme/lib") + require("mark")'`;
  const install = (dir, packages = "node_modules", withWorkspace = true) => {
    writeFiles(join(dir, packages), { "mark/index.js": 'module.exports = "!";' });
    if (withWorkspace) link(join(dir, "packages/lib"), join(dir, packages, "@acme/lib"));
  };

  test("variables that point into the checkout point into each side, and ignored files stay where they are", async () => {
    const files = (word) => ({ ...library(word), "bin/word": `#!/bin/sh\necho ${word}` });
    const command = `echo $(sh $(which word || echo $APP/bin/word)) $(fetched) $(node -p 'require("lib")') $(cat $KEYS)`;
    const { dir, repo, compare } = await twoSides(files, command, { env: ["NODE_PATH", "APP", "KEYS"] });
    writeFiles(dir, { ".deps/keys": "keys", "bin/fetched": "echo fetched", ".git/info/exclude": "fetched" });
    execFileSync("chmod", ["+x", join(dir, "bin/fetched"), join(dir, "bin/word")]);
    repo.git("config", "core.fileMode", "false");
    const alias = join(tempDir(), "alias");
    link(dir, alias);
    const { said } = await compare({
      PATH: `${dir}/bin:${process.env.PATH}`,
      NODE_PATH: `/nowhere:${alias}/packages`,
      APP: dir,
      KEYS: `${dir}/.deps/keys`,
    });
    expect(said).toEqual(["old fetched old keys", "new fetched new keys"]);
  });

  test("a workspace's links in folders on PATH and NODE_PATH lead to each side", async () => {
    const { dir, compare } = await twoSides(library, `echo $(lib) $(${printLibrary})`, {
      env: ["NODE_PATH"],
    });
    install(dir);
    link("../@acme/lib/cli.js", join(dir, "node_modules/.bin/lib"));
    const env = { PATH: `${dir}/node_modules/.bin:${process.env.PATH}`, NODE_PATH: `${dir}/node_modules` };
    expect((await compare(env)).said).toEqual(["old old!", "new new!"]);
  });

  test("hooks and checks that are run through a variable are the side's own", async () => {
    const files = (word) => ({ "hook.sh": `echo WORD=${word}` });
    const { dir, compare } = await twoSides(files, "echo $WORD", {
      hooks: { before: "sh $GITHUB_WORKSPACE/hook.sh" },
    });
    expect((await compare({ GITHUB_WORKSPACE: dir })).said).toEqual(["old", "new"]);
  });

  test("a node_modules that setup links is refused when it holds a workspace link, and works when not", async () => {
    const setup = "ln -s $GITHUB_WORKSPACE/node_modules node_modules";
    const command = `node -p 'require("./packages/lib") + require("mark")'`;
    const { dir, compare } = await twoSides(library, command, { setup });
    install(dir, "node_modules", false);
    expect((await compare({ GITHUB_WORKSPACE: dir })).said).toEqual(["old!", "new!"]);

    link("../../packages/lib", join(dir, "node_modules/@acme/lib"));
    const { exitCode, stderr } = await compare({ GITHUB_WORKSPACE: dir });
    expect(exitCode).toBe(2);
    expect(stderr).toContain(`node_modules/@acme/lib leads to ${dir}/packages/lib`);
  });

  test("a committed link to packages outside the checkout is followed back into it", async () => {
    const outside = tempDir();
    const { dir, compare } = await twoSides(library, printLibrary, {}, (root) =>
      link(outside, join(root, "app/packages")),
    );
    link(join(dir, "packages/lib"), join(outside, "lib"));
    const { exitCode, stderr } = await compare();
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("app/packages/lib leads to")]);
  });

  test("a temporary folder in the checkout is refused only where Node would find the head's code above it", async () => {
    const command = `node -p 'require("./packages/lib") + require("mark")'`;
    const { dir, compare } = await twoSides(library, command);
    mkdirSync(join(dir, "scratch"));
    install(dir, "node_modules", false);
    const harmless = await compare({ TMPDIR: join(dir, "scratch") });
    expect([harmless.said, harmless.result.head.dirty]).toEqual([["old!", "new!"], undefined]);

    link("../../packages/lib", join(dir, "node_modules/@acme/lib"));
    const { exitCode, stderr } = await compare({ TMPDIR: join(dir, "scratch") });
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringContaining(`Set TMPDIR to a folder outside ${dir}.`),
    ]);
  });

  test("what was built in the checkout is refused, unless setup builds it for each side", async () => {
    for (const setup of [undefined, "mkdir dist && cp -r packages/lib dist"]) {
      const command = `node -p 'require("lib")'`;
      const { dir, compare } = await twoSides(library, command, { setup, env: ["NODE_PATH"] });
      writeFiles(dir, { "dist/lib/index.js": 'module.exports = "new";' });
      const { said, stderr } = await compare({ NODE_PATH: join(dir, "dist") });
      if (setup) expect(said).toEqual(["old", "new"]);
      else expect(stderr).toContain(`The variable NODE_PATH leads to ${dir}/dist`);
    }
  });

  test("a command that names the checkout is refused, and the change that mends it is not blocked", async () => {
    const { repo, measure } = await desk();
    const base = repo.commit({ "passgate.yml": { ...CONFIG, setup: `pip install -e ${repo.dir}` } });
    const refused = await measure(["compare", "--base", base]);
    expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining(`leads to ${repo.dir},`)]);

    const hooked = repo.commit({ "passgate.yml": { ...CONFIG, hooks: { before: `cd ${repo.dir}; true` } } });
    repo.commit({ "passgate.yml": CONFIG });
    const { result } = await measure(["compare", "--base", hooked]);
    expect([result.verdict, result.reasons[0]]).toEqual(["inconclusive", expect.stringContaining(repo.dir)]);
  });
});

describe.skipIf(spawnSync("python3", ["-c", "import venv"]).status !== 0)("Python", () => {
  const shop = (word) => ({
    "src/shop/__init__.py": "",
    "src/shop/word.py": `WORD = "${word}"`,
    ...(word === "new" && { "src/shop/added.py": "", "src/added.py": "" }),
    "show.py": [
      "import mark, shop.word",
      "def has(name):\n  try: return bool(__import__(name))\n  except ImportError: return False",
      'print(shop.word.WORD + mark.MARK, has("shop.added"))',
    ].join("\n"),
  });
  const OWN = ["old! False", "new! True"];

  /** An environment in the checkout with one third-party package, and these files beside it. */
  function createVenv(dir, files) {
    execFileSync("python3", ["-m", "venv", "--without-pip", join(dir, ".venv")]);
    const ask = ["-c", "import sysconfig; print(sysconfig.get_path('purelib'))"];
    const packages = execFileSync(join(dir, ".venv/bin/python"), ask, { encoding: "utf8" }).trim();
    writeFiles(packages, { "mark.py": 'MARK = "!"', ...files });
    return { PATH: `${dir}/.venv/bin:${process.env.PATH}`, VIRTUAL_ENV: `${dir}/.venv` };
  }

  const INSTALLS = {
    "a .pth file": (dir) => ({ "__editable__.shop-1.pth": `${dir}/src\n` }),
    "a finder": (dir) => ({
      "__editable__.shop-1.pth": "import __editable___shop_finder\n",
      "__editable___shop_finder.py": [
        "import sys, importlib.util",
        "class Finder:",
        "  def find_spec(name, path=None, target=None):",
        `    if name == "shop": return importlib.util.spec_from_file_location(name, "${dir}/src/shop/__init__.py")`,
        "sys.meta_path.append(Finder)",
      ].join("\n"),
    }),
    "a copy": (dir) => ({
      "shop/__init__.py": "",
      "shop/word.py": 'WORD = "new"',
      "shop-1.dist-info/RECORD": "shop/__init__.py,,\nshop/word.py,,\n",
      "shop-1.dist-info/direct_url.json": { url: `file://${dir}`, dir_info: {} },
    }),
  };

  test.each(Object.keys(INSTALLS))("an install by %s gives each side its own code", async (kind) => {
    const commands = [
      "python3 show.py",
      "PYTHONPATH=other python show.py",
      "$VIRTUAL_ENV/bin/python show.py",
    ];
    const { dir, compare } = await twoSides(
      (word) => ({ ...shop(word), "pyproject.toml": "" }),
      `echo $(${commands.join("; ")})`,
    );
    const { said } = await compare(createVenv(dir, INSTALLS[kind](dir)));
    expect(said).toEqual(OWN.map((text) => commands.map(() => text).join(" ")));
  });

  test("PYTHONPATH leads to each side, and a sitecustomize on it still runs", async () => {
    const files = (word) => ({ ...shop(word), "src/sitecustomize.py": 'print("custom", end=" ")' });
    const { dir, compare } = await twoSides(files, "python3 show.py", { env: ["PYTHONPATH"] });
    const { said } = await compare({ ...createVenv(dir, {}), PYTHONPATH: `${dir}/src` });
    expect(said).toEqual(OWN.map((text) => `custom ${text}`));
  });

  test("a setup that installs the checkout by its path gives each side its own code", async () => {
    const setup = `echo $GITHUB_WORKSPACE/src > $(python3 -c "import site; print(site.getsitepackages()[0])")/shop.pth`;
    const { dir, compare } = await twoSides(shop, "python3 show.py", { setup });
    expect((await compare({ ...createVenv(dir, {}), GITHUB_WORKSPACE: dir })).said).toEqual(OWN);
  });
});

test("tool modules run on the Node that is first on PATH", async () => {
  const bin = tempDir();
  writeFiles(bin, { node: `#!/bin/sh\nWHOSE=theirs exec ${process.execPath} "$@"` });
  execFileSync("chmod", ["+x", join(bin, "node")]);
  const { compare } = await twoSides(() => ({}), "echo $WHOSE");
  expect((await compare({ PATH: `${bin}:${process.env.PATH}` })).said).toEqual(["theirs", "theirs"]);
});
