import type { Command } from "commander";
import { shellWord } from "../core/report/story/reproduce.ts";
import { withExamples } from "./options.ts";
import { print } from "./output.ts";

export function registerDownload(program: Command): void {
  const command = program
    .command("download")
    .description("fetch the results and trajectories of a pull request or a workflow run")
    .argument("<target>", "a pull request's number or URL, or a workflow run's URL")
    .option("--repo <owner/name>", "the pull request's repository; by default that of the remote origin")
    .option("--out <dir>", "the folder to unpack into; passgate-results by default")
    .action(async (target: string, { repo, out }: { repo?: string; out?: string }) => {
      const { downloadResults } = await import("../github/artifacts/download.ts");
      const { DEFAULT_OUT } = await import("../engine/store/results.ts");
      for (const folder of await downloadResults(target, { repo, out: out ?? DEFAULT_OUT }, print))
        print(`Downloaded to ${folder}. Next: passgate view ${shellWord(folder)}`);
    });
  withExamples(command, [
    "passgate download 128",
    "passgate download https://github.com/your-org/agent/actions/runs/1234567890 --out run-1234567890",
  ]);
}
