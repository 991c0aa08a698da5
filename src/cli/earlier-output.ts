import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Command } from "commander";
import { clearEarlierResult, DEFAULT_OUT, RESULT_FILE } from "../engine/store/results.ts";
import { REGRADED } from "./regrade.ts";

/**
 * Removes the results that this command would replace, so that they are not mistaken for its own if it ends
 * early. This runs before the arguments are validated, because an invalid argument also ends the command
 * early.
 */
export function clearEarlierOutput(command: Command, args: string[]): void {
  const writesResult = command.name() !== "history" && command.options.some(({ long }) => long === "--out");
  if (!writesResult) return;
  const withValue = command.options.filter((option) => option.required);
  const options = Object.fromEntries(withValue.map((option) => [option.name(), { type: "string" } as const]));
  const { values, positionals } = parseArgs({ args, options, strict: false });
  if (values.help || values.h) return;
  const [out, junit, base] = [values.out, values.junit, values.base].map((value) =>
    typeof value === "string" ? value : undefined,
  );
  if (junit) removeJUnit(junit);
  const [stored] = positionals;
  if (command.name() !== "regrade") clearEarlierResult(out ?? DEFAULT_OUT, [...positionals, base]);
  else if (stored) clearEarlierResult(out ?? join(stored, REGRADED), [stored, join(stored, RESULT_FILE)]);
}

/** The path may be a device such as /dev/stdout, or another file named by mistake. */
function removeJUnit(path: string): void {
  try {
    if (statSync(path).isFile() && readFileSync(path, "utf8").includes("<testsuite")) rmSync(path);
  } catch {
    // There is no such file, or writing it will fail too and say why.
  }
}
