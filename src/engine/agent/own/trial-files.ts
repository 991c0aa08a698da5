import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TrialFailed } from "../../../core/domain/errors.ts";
import { withExactIntegers } from "../../../core/domain/integers.ts";
import { jsonText, nestsDeeperThan } from "../../../core/domain/json.ts";
import { LIMITS } from "../../../core/domain/limits.ts";

export interface Message {
  role: "user" | "assistant";
  content: string;
}

export function writeMessages(dir: string, messages: readonly Message[]): void {
  writeFileSync(join(dir, "messages.json"), JSON.stringify(messages, null, 2));
}

export function writeState(dir: string, state: unknown): void {
  writeFileSync(join(dir, "state.json"), jsonText(state, 2));
}

/** The state as the agent left it, or a trial failure if state.json cannot be read. */
export function readState(dir: string): { state: unknown } | { problem: TrialFailed } {
  const path = join(dir, "state.json");
  try {
    if (statSync(path).size > LIMITS.fileBytes)
      throw new Error(`it is larger than ${LIMITS.fileBytes} bytes`);
    const text = readFileSync(path, "utf8").replace(/^\ufeff/, "");
    const state = withExactIntegers(JSON.parse(text), text);
    if (nestsDeeperThan(state, LIMITS.nesting))
      throw new Error(`it nests deeper than ${LIMITS.nesting} levels`);
    return { state };
  } catch (error) {
    // A parser's message quotes a piece of the file, which may be a piece of a secret.
    const cause = error instanceof SyntaxError ? "it is not JSON" : messageOf(error).replace(/, \w+ '.*/, "");
    return { problem: new TrialFailed("harness", "crash", `state.json cannot be read back: ${cause}.`) };
  }
}
