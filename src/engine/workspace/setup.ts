import type { Command } from "../../core/domain/task-file.ts";
import { commandText, type Finished, type Place, runCommand } from "../process/children.ts";

export async function runSetup(
  setup: Command,
  place: Place,
  options: { seconds: number; signal: AbortSignal },
): Promise<void> {
  const finished = await runCommand(setup, place, { ...options, leaveBackground: "on-success" });
  if (!finished.ok) throw new Error(failure(`The setup command (${commandText(setup)})`, finished));
}

export function failure(what: string, { ending, stdout, stderr }: Finished): string {
  const lastLines = (stderr.trim() || stdout.trim()).split("\n").slice(-15).join("\n");
  return `${what} ${ending}${lastLines ? `:\n${lastLines}` : "."}`;
}
