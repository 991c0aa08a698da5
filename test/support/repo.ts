import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";

/** A folder that is removed when the test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "passgate-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Text is written as it is, `null` deletes the file, and any other value becomes JSON or YAML by the file's name. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(dir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content === null) rmSync(path, { force: true });
    else if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(path, content);
    else writeFileSync(path, name.endsWith(".json") ? JSON.stringify(content, null, 2) : stringify(content));
  }
}

export function git(dir, ...args) {
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  return execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A real repository with these files committed on `main`. */
export function createRepo(files, dir = tempDir()) {
  git(dir, "init", "--quiet", "--initial-branch=main");
  const commit = (changes, message = "Change") => {
    writeFiles(dir, changes);
    git(dir, "add", "--all");
    git(dir, "commit", "--quiet", "--allow-empty", "--message", message);
    return git(dir, "rev-parse", "HEAD");
  };
  return {
    dir,
    first: commit(files, "Start"),
    commit,
    write: (changes) => writeFiles(dir, changes),
    git: (...args) => git(dir, ...args),
  };
}

export function readResult(out) {
  return JSON.parse(readFileSync(join(out, "result.json"), "utf8"));
}

export function readTrials(out) {
  const lines = readFileSync(join(out, "trials.jsonl"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
