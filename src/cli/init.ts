import { type Command, Option } from "commander";
import { DEFAULT_MODEL } from "./init/default-model.ts";
import type { InitOptions } from "./init/scaffold.ts";
import { withConfig, withExamples } from "./options.ts";
import { print } from "./output.ts";

export function registerInit(program: Command): void {
  const command = program
    .command("init")
    .description("detect the repository's agent, and write a config, starter tasks and a workflow")
    .option("--tools <file>", "a JSON or YAML list of tools, or a module that exports one")
    .option("--mcp <command|url>", "an MCP server: the command that starts it, or its URL")
    .option("--model <name>", `the model for passgate's built-in agent loop; ${DEFAULT_MODEL} by default`)
    .option("--instructions <file>", "the system prompt for the built-in agent loop")
    .option("--copy-action", "copy the Action into the repository, even where it could be fetched")
    .option("--no-start", "do not start your own agent to list its tools")
    .option("--no-setup", "start it in this checkout as it is, without `setup`");
  const loopOptions = ["tools", "mcp", "model", "instructions"];
  withConfig(command)
    .addOption(
      new Option(
        "--command <command>",
        "your own agent, which reads a message and prints the answer",
      ).conflicts(loopOptions),
    )
    .addOption(
      new Option("--serve <command>", "your own agent as a web service on $PASSGATE_PORT").conflicts(
        loopOptions,
      ),
    )
    .action(async (options: InitOptions) => {
      const { scaffold } = await import("./init/scaffold.ts");
      print(await scaffold(options));
    });
  withExamples(command, [
    "passgate init",
    `passgate init --tools src/tools.ts --model ${DEFAULT_MODEL}`,
    'passgate init --mcp "node server.js"',
    'passgate init --command "python3 agent.py"',
    "passgate init --serve 'uvicorn app:api --port $PASSGATE_PORT'",
  ]);
}
