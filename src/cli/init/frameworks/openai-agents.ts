import { importLine, pythonDriver } from "../python-driver.ts";
import type { Framework, Target } from "./framework.ts";

const ANSWER = `from agents import InputGuardrailTripwireTriggered, Runner
from pydantic_core import to_json


async def answer(agent, prompt, **options):
    given = prompt if isinstance(prompt, list) else []
    system = [item for item in given if item.get("role") in ("system", "developer")]
    conversation = [*system, *messages[:-1], {"role": "user", "content": message if given else prompt}]
    try:
        output = (await Runner.run(agent, conversation, **{**options, "session": None})).final_output
    except InputGuardrailTripwireTriggered:
        return "Sorry, I can't help with that."  # In place of what your application says.
    return output if isinstance(output, str) else to_json(output).decode()`;

const TAKE_OVER = `async def take_over(starting_agent, input, **options):
    Runner.run, Runner.run_sync, Runner.run_streamed = originals
    finish(await answer(starting_agent, input if input and isinstance(input, list) else asked(input), **options))


def take_over_streamed(*args, **options):
    async def stream_events():
        yield await take_over(*args, **options)

    return types.SimpleNamespace(stream_events=stream_events)


originals = Runner.run, Runner.run_sync, Runner.run_streamed
Runner.run, Runner.run_streamed = take_over, take_over_streamed
Runner.run_sync = lambda *args, **options: asyncio.run(take_over(*args, **options))`;

/** The SDK keeps no record of an agent's context type, so it is read from the annotations. */
function callOf({ sources }: Target): string {
  const annotated = /\b(?:Agent|RunContextWrapper|ToolContext)\[(?!None|Any)(\w+)\]/;
  for (const user of sources.code(annotated)) {
    const type = annotated.exec(sources.text(user))?.[1] ?? "";
    const [file] = sources.code(new RegExp(`^class ${type}\\b`, "m"));
    if (!file) continue;
    return `${importLine(file, type, sources)}

context = placeholder(${type})  # Fill in: the context that your agent runs with.
reply = asyncio.run(answer(agent, message, context=context))`;
  }
  return "reply = asyncio.run(answer(agent, message))";
}

export const openAiAgents: Framework = {
  name: "the OpenAI Agents SDK",
  language: "python",
  imports: /^\s*from agents import (\([^)]*|.*)\b(Agent|Runner)\b|^import agents$/m,
  builds: /\bAgent(\[.*\])?\(/,
  runs: /\bRunner\.run\w*\(|\brun_demo_loop\(/,
  env: { OPENAI_AGENTS_DISABLE_TRACING: "1", OTEL_SDK_DISABLED: "true" },
  driver: (target) => pythonDriver(target, { answer: ANSWER, takeOver: TAKE_OVER, call: callOf(target) }),
};
