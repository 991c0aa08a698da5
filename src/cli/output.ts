import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "../core/domain/errors.ts";
import { jsonText } from "../core/domain/json.ts";
import { EXIT_CODES, type Result } from "../core/domain/result.ts";
import { renderJUnit } from "../core/report/junit.ts";
import { inert } from "../core/report/plain-text.ts";
import { renderTerminal } from "../core/report/terminal.ts";
import { Secrets } from "../engine/process/secrets.ts";
import { claim, tryClaim } from "../engine/store/out-folder.ts";
import { DEFAULT_OUT, REPORT_FILE, writeResult } from "../engine/store/results.ts";
import type { OutputOptions } from "./options.ts";

/** Every secret that this process has seen. Errors are redacted with it before they are printed. */
export const secrets = new Secrets();

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${inert(secrets.redact(text))}\n`);
}

export function useColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : !!process.stdout.isTTY && TERM !== "dumb";
}

export function terminalOptions(): { color: boolean; width: number | undefined } {
  return { color: useColor(), width: process.stdout.columns || undefined };
}

let defaultOut: string | undefined;

/** Without `--out`, a run that finds the default folder in use by another run takes the next free name. */
export function outFolder({ out }: OutputOptions): string {
  if (out !== undefined) {
    claim(out);
    return out;
  }
  defaultOut ??= DEFAULT_OUT;
  for (let number = 2; !tryClaim(defaultOut); number++) defaultOut = `${DEFAULT_OUT}-${number}`;
  return defaultOut;
}

/** A path that also holds at the repository's root. */
export function fromRoot(path: string): string {
  return existsSync(".git") ? path : resolve(path);
}

/** Stores a result and sets the exit code. Returns a warning for each file that could not be written. */
export async function store(result: Result, options: OutputOptions): Promise<string[]> {
  const warnings = await writeResult(outFolder(options), result);
  try {
    if (options.junit) {
      mkdirSync(dirname(options.junit), { recursive: true });
      writeFileSync(options.junit, renderJUnit(result));
    }
  } catch (error) {
    warnings.push(`${options.junit} could not be written: ${messageOf(error)}`);
  }
  process.exitCode = EXIT_CODES[result.verdict];
  return warnings;
}

/** Stores a result, prints it and sets the exit code. */
export async function finish(result: Result, options: OutputOptions): Promise<void> {
  const out = outFolder(options);
  const warnings = await store(result, options);
  if (options.json) printJson(result);
  else {
    print(renderTerminal(result, { ...terminalOptions(), dir: fromRoot(out) }));
    print(`\nReport: ${inert(join(out, REPORT_FILE))}`);
  }
  for (const warning of warnings) printError(`Warning: ${warning}`);
}

/** A runner reads `##[` anywhere in a line as a command; the escape leaves the JSON's value as it is. */
export function printJson(value: unknown): void {
  print(jsonText(value, 2).replaceAll("##[", "##\\u005b"));
}
