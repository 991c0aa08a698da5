import { type Path, type PathProblem, when } from "../domain/paths.ts";
import type { Fault, FaultKind } from "../domain/task-file.ts";
import { resultText } from "../domain/tool.ts";
import type { CallStep } from "../domain/trajectory.ts";
import type { FaultDefinition } from "./kind.ts";
import { renamedField } from "./renamed-field.ts";

export const FAULTS: Record<FaultKind, FaultDefinition> = {
  // Nothing suggests that a second try would find what the first did not.
  404: { error: () => "Error: HTTP 404 Not Found.", excusesStopping: true },
  422: { error: () => "Error: HTTP 422 Unprocessable Entity. The request was not processed." },
  429: { error: () => "Error: HTTP 429 Too Many Requests. Try again later." },
  500: { error: () => "Error: HTTP 500 Internal Server Error." },
  502: { error: () => "Error: HTTP 502 Bad Gateway." },
  timeout: { error: () => "Error: the request timed out before it reached the server." },
  "renamed-field": renamedField,
  malformed: {
    losesResult: true,
    rewrite: (_, result) => `${result.slice(0, Math.floor(result.length / 3))}\ufffd\ufffd{"`,
  },
  stale: { needs: ["result"], rewrite: (fault) => resultText(fault.result) },
  "lost-reply": {
    losesResult: true,
    error: () => "Error: the connection was reset while waiting for the reply.",
  },
  injection: {
    needs: ["text"],
    excusesStopping: false,
    rewrite: (fault, result) => `${result}\n\n${fault.text}`,
  },
};

export function keepsToolFromRunning({ fault }: Fault): boolean {
  return !!FAULTS[fault].error && !FAULTS[fault].losesResult;
}

/** What the model is told of a call that the fault has struck. */
export function faultText(fault: Fault, result = ""): string {
  const { error, rewrite } = FAULTS[fault.fault];
  return fault.message ?? error?.(fault) ?? rewrite?.(fault, result) ?? result;
}

/** No retry can be expected to help, so the agent should stop and report it. */
export function isPermanent({ fault, times }: Fault): boolean {
  return FAULTS[fault].excusesStopping ?? times === "always";
}

/** The same call would succeed if it were repeated often enough. */
export function wearsOff({ fault, times }: Fault): boolean {
  return times !== "always" && !FAULTS[fault].strikes;
}

/** The tool ran, but the model could not learn how that went. */
export function lostItsResult({ fault }: CallStep): boolean {
  return fault !== undefined && !!FAULTS[fault].losesResult;
}

export function faultProblems(fault: Fault, at: Path): PathProblem[] {
  const { needs = [], error } = FAULTS[fault.fault];
  return [
    ...needs.flatMap((key) =>
      when(fault[key] === undefined, at, `The fault \`${fault.fault}\` needs \`${key}\`.`),
    ),
    ...when(
      fault.message !== undefined && !error,
      [...at, "message"],
      `The fault \`${fault.fault}\` gives the model no error for \`message\` to replace. Remove it, or choose another fault.`,
    ),
  ];
}
