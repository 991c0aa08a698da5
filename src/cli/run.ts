import type { Command } from "commander";
import { withJob } from "../engine/commands/job.ts";
import {
  type FilterOptions,
  type OutputOptions,
  type WorkingTreeOptions,
  withExamples,
  withFilters,
  withOutput,
  withResume,
  withWorkingTree,
} from "./options.ts";
import { finish, outFolder } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & OutputOptions & FilterOptions & { resume?: boolean };

export function registerRun(program: Command): void {
  const command = program.command("run").description("run the suite on the working tree, with no comparison");
  withResume(withFilters(withOutput(withWorkingTree(command))));
  withExamples(command, ["passgate run", "passgate run --tag refunds --junit junit.xml"]).action(
    async (options: Options) => {
      const result = await withRequest(options, (request) =>
        withJob(request, (job) => job.measure({ out: outFolder(options), resume: options.resume })),
      );
      await finish(result, options);
    },
  );
}
