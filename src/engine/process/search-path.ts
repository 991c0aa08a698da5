import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "./children.ts";

/** A variable's name as this environment spells it. Windows has `Path`. */
function spelling(env: Environment, name: string): string {
  return name in env ? name : (Object.keys(env).find((key) => key.toUpperCase() === name) ?? name);
}

/** The environment with a folder at the front of a list such as `PATH`. */
export function withFirst(env: Environment, variable: string, folder: string): Environment {
  const name = spelling(env, variable);
  return { ...env, [name]: env[name] ? `${folder}${delimiter}${env[name]}` : folder };
}

export function findProgram(name: string, env: Environment): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (env[spelling(env, "PATH")] ?? "").split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, file)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
