import { type Command, InvalidArgumentError } from "commander";
import { withJob } from "../engine/commands/job.ts";
import { gitIfAny } from "../engine/workspace/git.ts";
import {
  type OutputOptions,
  type SeriesOptions,
  type WorkingTreeOptions,
  withExamples,
  withOutput,
  withSeries,
  withWorkingTree,
} from "./options.ts";
import { finish, outFolder } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & OutputOptions & SeriesOptions & { accept?: string; push?: boolean };

export function registerTrack(program: Command): void {
  const command = program
    .command("track")
    .description("run the suite, test it against earlier runs, and add it to the history")
    .option("--accept <reason>", "record this reason, and start a new reference with this run", reason)
    .option("--push", "fetch the history from origin first, and push it afterwards");
  withOutput(withSeries(withWorkingTree(command)));
  withExamples(command, [
    "passgate track",
    "passgate track --push",
    'passgate track --accept "The cheaper model is worth the lower pass rate."',
  ]).action(async (options: Options) => {
    const accept = options.accept === undefined ? undefined : { by: await userName(), text: options.accept };
    const result = await withRequest(options, (request) =>
      withJob({ ...request, suiteName: options.name, remoteHistory: options.push }, (job) =>
        job.track({ out: outFolder(options), accept }),
      ),
    );
    await finish(result, options);
  });
}

function reason(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Say why the agent's present level is acceptable.");
  return text;
}

async function userName(): Promise<string> {
  return (await gitIfAny(".", ["config", "user.name"])) || process.env.USER || "the command line";
}
