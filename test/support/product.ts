import { fileURLToPath } from "node:url";
import { execa } from "execa";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Node's arguments for an entry point: the committed bundle, or the source under `npm run test:source`. */
export function entry(name) {
  if (process.env.PASSGATE_ENTRY !== "src") return [`${root}dist/${name}.js`];
  return ["--import", `${root}node_modules/tsx/dist/loader.mjs`, `${root}src/${name}.ts`];
}

export const cleanEnv = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  NO_COLOR: "1",
  TSX_TSCONFIG_PATH: `${root}tsconfig.json`,
};

/** Runs the command line. Never rejects: look at `exitCode`, `stdout`, `stderr` and `all`. */
export function passgate(args, { cwd = root, env = {} } = {}) {
  return execa(process.execPath, [...entry("cli"), ...args], {
    cwd,
    env: { ...cleanEnv, ...env },
    extendEnv: false,
    reject: false,
    all: true,
    stdin: "ignore",
  });
}
