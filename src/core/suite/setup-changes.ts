import { sameJson } from "../domain/json.ts";
import type { Changes, Setup } from "../domain/result.ts";

/** The parts of a setup that can differ between sides, under the names that reports use. */
const PARTS: Record<string, (setup: Setup) => unknown> = {
  command: (setup) => setup.command,
  model: (setup) => setup.model,
  endpoint: (setup) => setup.endpoint,
  API: (setup) => setup.api,
  parameters: (setup) => setup.parameters,
  instructions: (setup) => setup.instructionsHash,
  tools: (setup) => setup.toolsHash,
  code: (setup) => setup.codeHash,
  suite: (setup) => setup.suiteHash,
};

const ALWAYS_NAMED = ["model", "instructions", "tools", "suite"];

export function setupChanges(base: Setup, head: Setup): Pick<Changes, "changed" | "same"> {
  const changed = Object.entries(PARTS).flatMap(([name, part]) =>
    sameJson(part(base), part(head)) ? [] : name,
  );
  const bothAnswered = base.answeredBy?.length && head.answeredBy?.length;
  if (!changed.includes("model") && bothAnswered && !sameJson(base.answeredBy, head.answeredBy)) {
    changed.push("the model that answered");
  }
  return { changed, same: ALWAYS_NAMED.filter((name) => !changed.includes(name)) };
}

/**
 * The changes that could each explain a difference between the sides. The code of an agent holds its prompt and
 * tools, so it changes along with them. A change to the suite explains nothing, since both sides run the base's.
 */
export function separateChanges(changed: readonly string[]): string[] {
  return changed.filter((part) => part !== "code" && part !== "suite");
}
