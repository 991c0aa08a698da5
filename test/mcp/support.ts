import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { loadMcpSource } from "../../src/engine/tools/mcp.ts";
import { tempDir } from "../support/repo.ts";

export function server(name, ...args) {
  return [process.execPath, fileURLToPath(new URL(`servers/${name}.mjs`, import.meta.url)), ...args];
}

export async function load(config, { env = {}, ...context } = {}) {
  const source = await loadMcpSource(config, {
    cwd: tempDir(),
    env: { PATH: process.env.PATH, ...env },
    reuse: false,
    seconds: 60,
    signal: new AbortController().signal,
    ...context,
  });
  onTestFinished(() => source.close());
  return source;
}

export function openTrial(source, variables = {}) {
  const controller = new AbortController();
  const dir = tempDir();
  const stderr = [];
  const session = source.open({
    signal: controller.signal,
    scratch: () => dir,
    variables,
    keepStderr: (text) => stderr.push(text),
    untimed: (work) => work(),
  });
  onTestFinished(() => session.close());
  const call = (tool, args = {}) => session.call(tool, args, undefined);
  const text = async (tool, args) => (await call(tool, args)).text;
  return { dir, controller, call, text, close: () => session.close(), stderr: () => stderr.join("") };
}

/** A killed process stays listed until something reaps it, which in a container may be never. */
export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
