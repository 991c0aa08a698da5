import { nodeDriver } from "../node-driver.ts";
import { pythonDriver } from "../python-driver.ts";
import type { Framework } from "./framework.ts";

const SHARED = {
  name: "the Claude Agent SDK",
  env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
};

const ANSWER = `import claude_agent_sdk
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, ResultMessage

# The trial's conversation is kept here, apart from your own sessions and settings.
os.environ["CLAUDE_CONFIG_DIR"] = str(folder / "claude")


async def answer(options, prompt):
    options = dataclasses.replace(options or ClaudeAgentOptions(), continue_conversation=len(messages) > 1)
    async with ClaudeSDKClient(options) as client:
        await client.query(prompt)
        [result] = [event async for event in client.receive_response() if isinstance(event, ResultMessage)]
    if result.is_error:
        raise RuntimeError(result.result or result.subtype)
    return json.dumps(result.structured_output) if result.structured_output else result.result`;

const TAKE_OVER = `async def take_over(*, prompt=None, options=None, **_):
    ClaudeSDKClient.connect = original
    yield finish(await answer(options, asked(prompt)))


original = ClaudeSDKClient.connect
claude_agent_sdk.query = take_over
ClaudeSDKClient.connect = lambda client, prompt=None: anext(take_over(prompt=prompt, options=client.options))`;

export const claudeAgentSdk: Framework = {
  ...SHARED,
  language: "python",
  imports: /^\s*(from|import) claude_agent_sdk\b/m,
  builds: /\bClaudeAgentOptions\(/,
  runs: /\b(query|ClaudeSDKClient)\(/,
  driver: (target) =>
    pythonDriver(target, {
      answer: ANSWER,
      takeOver: TAKE_OVER,
      call: "reply = asyncio.run(answer(agent, message))",
    }),
};

const PACKAGE = "@anthropic-ai/claude-agent-sdk";

const NODE_ANSWER = `// The trial's conversation is kept here, apart from your own sessions and settings.
process.env.CLAUDE_CONFIG_DIR = \`\${folder}/claude\`;
const sdk = await import("${PACKAGE}");

async function answer({ prompt, options }) {
  const run = sdk.query({ prompt: asked(prompt), options: { ...options, continue: messages.length > 1 } });
  for await (const event of run) {
    if (event.type !== "result") continue;
    if (event.is_error) throw new Error(event.result ?? event.subtype);
    return event.structured_output ? JSON.stringify(event.structured_output) : event.result;
  }
}

replaceExports("${PACKAGE}", sdk, { query: takeOver(answer) });`;

export const claudeAgentSdkForNode: Framework = {
  ...SHARED,
  language: "node",
  imports: /["']@anthropic-ai\/claude-agent-sdk["']/,
  builds: /:\s*Options\s*[={]/,
  runs: /(?<!\.)\bquery\(/,
  driver: (target) =>
    nodeDriver(target, { answer: NODE_ANSWER, call: "finish(await answer({ options: agent }));" }),
};
