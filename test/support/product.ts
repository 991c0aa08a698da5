import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Node's arguments for an entry point: in the committed bundle, or in the folder that PASSGATE_ENTRY names. */
export function entry(name) {
  const folder = process.env.PASSGATE_ENTRY ?? "dist";
  if (folder !== "src") return [resolve(root, folder, `${name}.js`)];
  return ["--import", `${root}node_modules/tsx/dist/loader.mjs`, `${root}src/${name}.ts`];
}

/** A test's run is over before the optimizing compiler pays for itself. Without it, the tests take less time. */
export const SHORT_RUN = "--no-opt";

export const cleanEnv = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  NO_COLOR: "1",
  TSX_TSCONFIG_PATH: `${root}tsconfig.json`,
};

/** Runs the command line. Never rejects: look at `exitCode`, `stdout`, `stderr` and `all`. */
export function passgate(args, { cwd = root, env = {}, input } = {}) {
  return execa(process.execPath, [SHORT_RUN, ...entry("cli"), ...args], {
    cwd,
    env: { ...cleanEnv, ...env },
    extendEnv: false,
    reject: false,
    all: true,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
  });
}
