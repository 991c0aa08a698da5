import { readFileSync, realpathSync } from "node:fs";
import { dirname, extname, join } from "node:path";

/** The entry points stand side by side, one folder below the package's root, both as source and as a bundle. */
function entryPoint(): string {
  return realpathSync(process.argv[1] ?? "");
}

export function packageRoot(): string {
  return dirname(dirname(entryPoint()));
}

export function version(): string {
  return JSON.parse(readFileSync(join(packageRoot(), "package.json"), "utf8")).version;
}

/** The worker's entry point, and Node's flags for it. */
export function workerEntry(): { path: string; execArgv: string[] } {
  const entry = entryPoint();
  const extension = extname(entry);
  return {
    path: join(dirname(entry), `worker${extension}`),
    execArgv: extension === ".ts" ? process.execArgv : [],
  };
}
