import { pythonDriver } from "../python-driver.ts";
import type { Framework } from "./framework.ts";

const ANSWER = `from pydantic_ai import Agent
from pydantic_ai.messages import ModelMessagesTypeAdapter
from pydantic_core import to_json


async def answer(agent, prompt, **options):
    saved = folder / "history.json"
    if saved.exists():
        options["message_history"] = ModelMessagesTypeAdapter.validate_json(saved.read_bytes())
    result = await agent.run(prompt, **options)
    saved.write_bytes(result.all_messages_json())
    return result.output if isinstance(result.output, str) else to_json(result.output).decode()`;

const TAKE_OVER = `@contextlib.asynccontextmanager
async def take_over(agent, user_prompt=None, **options):
    Agent.iter = original
    yield finish(await answer(agent, asked(user_prompt), **options))


original, Agent.iter = Agent.iter, take_over`;

export const pydanticAi: Framework = {
  name: "Pydantic AI",
  language: "python",
  imports: /^\s*(from|import) pydantic_ai\b/m,
  builds: /\bAgent(\[.*\])?(\.from_\w+)?\(/,
  runs: /\.(run|run_sync|run_stream\w*|iter)\(/,
  env: { LOGFIRE_SEND_TO_LOGFIRE: "false", OTEL_SDK_DISABLED: "true" },
  driver: (target) =>
    pythonDriver(target, {
      answer: ANSWER,
      takeOver: TAKE_OVER,
      call:
        target.sources.code(/\bdeps_type\s*=/).length > 0
          ? `deps = placeholder(agent.deps_type)  # Fill in: the dependencies that your agent runs with.
reply = asyncio.run(answer(agent, message, deps=deps))`
          : "reply = asyncio.run(answer(agent, message))",
    }),
};
