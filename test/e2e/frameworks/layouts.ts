// Small repositories that between them need every kind of driver which the examples in fixtures/agents do not.
import { startGemini } from "../../apis/gemini-server.ts";

const QUESTION = `"The script's own question"`;
const manifest = (type?: string) => ({ type, dependencies: { ai: "7.1.5", tsx: "4.23.16" } });

/**
 * `talks`: the test has a second turn. `sent`: texts that the last request must hold. `marked`: how many lines of
 * the driver are to be filled in. `secret`: the key that the workflow must name.
 */
export const LAYOUTS = {
  "a Pydantic AI factory whose arguments and dependencies nothing shows": {
    talks: true,
    marked: 2,
    sent: ["Serve shop 0"],
    files: {
      "app/bot.py": `from dataclasses import dataclass
from pydantic_ai import Agent, RunContext

@dataclass
class Shop:
    number: int

def make_agent(tone: str, model="openai:gpt-6-luna"):
    agent = Agent(model, deps_type=Shop, instructions=tone)

    @agent.instructions
    def shop(ctx: RunContext[Shop]):
        return f"Serve shop {ctx.deps.number}"

    return agent
`,
    },
  },
  "a graph that langgraph.json names, with a context and a checkpointer": {
    talks: true,
    marked: 1,
    sent: ["Be warm."],
    files: {
      "langgraph.json": { graphs: { helper: "./src/helper/flow.py:flow" } },
      "src/helper/__init__.py": "",
      "src/helper/flow.py": `from dataclasses import dataclass
from langchain.agents import create_agent
from langchain.agents.middleware import dynamic_prompt
from langgraph.checkpoint.memory import InMemorySaver

@dataclass
class Settings:
    tone: str = "Be warm."

@dynamic_prompt
def tone(request):
    return request.runtime.context.tone

flow = create_agent("anthropic:claude-haiku-4-5", middleware=[tone], context_schema=Settings, checkpointer=InMemorySaver())
`,
    },
  },
  "a graph with a state of its own, from a factory": {
    marked: 2,
    files: {
      "flow.py": `from typing import TypedDict
from langgraph.graph import StateGraph
from openai import OpenAI

class Job(TypedDict):
    question: str
    answer: str

def build():
    def respond(job):
        return {"answer": OpenAI().responses.create(model="m", input=job["question"]).output_text}

    return StateGraph(Job).add_node(respond).set_entry_point("respond").compile()
`,
    },
  },
  "a LangGraph script that streams": {
    sent: ["Be warm."],
    files: {
      "main.py": `import asyncio
from langchain.agents import create_agent

async def main():
    async for update in create_agent("anthropic:claude-haiku-4-5").astream({"messages": [("system", "Be warm."), ("user", ${QUESTION})]}):
        print(update)

asyncio.run(main())
`,
    },
  },
  "several agents of the OpenAI Agents SDK in a subfolder, with a context": {
    talks: true,
    marked: 1,
    sent: ["Greet guest 0"],
    files: {
      "server/requirements.txt": "openai-agents\n",
      "server/hotel/agents.py": `from agents import Agent
from pydantic import BaseModel

class Stay(BaseModel):
    guest: int

spa = Agent[Stay](name="spa")
lobby = Agent[Stay](name="lobby", instructions=lambda run, _: f"Greet guest {run.context.guest}", handoffs=[spa])
topic_check = Agent(name="topic")
`,
      "server/web.py": "from hotel.agents import lobby\n",
    },
  },
  "a script on the OpenAI Agents SDK that wraps its argument in a prompt": {
    sent: ["A guest writes: My name"],
    files: {
      "main.py": `import sys
from agents import Agent, Runner

print(Runner.run_sync(Agent(name="lobby"), f"A guest writes: {sys.argv[1]}").final_output)
`,
    },
  },
  "a script on the OpenAI Agents SDK that streams in a loop": {
    sent: ["Be warm."],
    files: {
      "chat.py": `import asyncio
from agents import Agent, Runner

async def main():
    while True:
        said = [{"role": "system", "content": "Be warm."}, {"role": "user", "content": input("You: ")}]
        async for event in Runner.run_streamed(Agent(name="lobby"), input=said).stream_events():
            print(event.type)

if __name__ == "__main__":
    asyncio.run(main())
`,
    },
  },
  "FastAPI from a factory, with a router and a session": {
    talks: true,
    marked: 1,
    files: {
      "requirements.txt": "fastapi\nuvicorn\nopenai-agents\n",
      "api/main.py": `from fastapi import FastAPI
from .routes import router

def create():
    app = FastAPI()
    app.include_router(router, prefix="/v2")
    return app
`,
      "api/routes.py": `from agents import Agent, Runner
from fastapi import APIRouter
from pydantic import BaseModel

router = APIRouter()
talks = {}

class Ask(BaseModel):
    guest: int
    question: str
    session_id: str

@router.post("/ask")
async def ask(body: Ask):
    result = await Runner.run(Agent(name="lobby"), [*talks.get(body.session_id, []), {"role": "user", "content": body.question}])
    talks[body.session_id] = result.to_input_list()
    return {"session_id": body.session_id, "message": body.question, "answer": result.final_output}
`,
    },
  },
  "an ADK app": {
    talks: true,
    start: startGemini,
    files: {
      "guide/agent.py": `from google.adk import Agent
from google.adk.apps import App

root_agent = Agent(name="guide", model="gemini-3-flash")
app = App(name="guide", root_agent=root_agent)
`,
    },
  },
  "the Claude Agent SDK's options": {
    talks: true,
    sent: ["Be warm."],
    files: {
      "settings.py": `from claude_agent_sdk import ClaudeAgentOptions

OPTIONS = ClaudeAgentOptions(system_prompt="Be warm.", tools=["Read"])
`,
    },
  },
  "a script with the Claude Agent SDK's client": {
    sent: ["Be warm."],
    files: {
      "main.py": `import anyio
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient

async def main():
    async with ClaudeSDKClient(ClaudeAgentOptions(system_prompt="Be warm.", tools=["Read"])) as client:
        await client.query(${QUESTION})

anyio.run(main)
`,
    },
  },
  "a TypeScript script on the Claude Agent SDK": {
    talks: true,
    sent: ["Be warm."],
    files: {
      "package.json": manifest("module"),
      "agent.ts": `import { query } from "@anthropic-ai/claude-agent-sdk";

for await (const event of query({ prompt: ${QUESTION}, options: { systemPrompt: "Be warm.", tools: ["Read"] } })) {
  console.log(event.type);
}
`,
    },
  },
  "the Claude Agent SDK's options in TypeScript": {
    sent: ["Be warm."],
    files: {
      "package.json": manifest("module"),
      "settings.ts": `import type { Options } from "@anthropic-ai/claude-agent-sdk";

export const settings: Options = { systemPrompt: "Be warm.", tools: ["Read"] };
`,
    },
  },
  "smolagents on Hugging Face's router": {
    secret: "HF_TOKEN",
    talks: true,
    sent: ['"model":"acme/small"'],
    files: {
      "my-agent.py": `from smolagents import InferenceClientModel, ToolCallingAgent

helper = ToolCallingAgent(tools=[], model=InferenceClientModel("acme/small"))
`,
    },
  },
  "a CommonJS chat loop on the Vercel AI SDK, with a plain model string": {
    secret: "AI_GATEWAY_API_KEY",
    talks: true,
    sent: ['"model":"acme/small"'],
    files: {
      "package.json": manifest(),
      "index.ts": `import { createInterface } from "node:readline/promises";
import { streamText } from "ai";

const terminal = createInterface({ input: process.stdin, output: process.stdout });

async function chat() {
  for (;;) {
    const { textStream } = streamText({ model: "acme/small", prompt: await terminal.question("> ") });
    for await (const piece of textStream) process.stdout.write(piece);
  }
}

chat().catch(console.error);
`,
    },
  },
  "a Next.js route on the Vercel AI SDK": {
    sent: ["Be warm."],
    files: {
      "package.json": manifest(),
      "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
      "lib/tone.ts": 'export const tone = "Be warm.";',
      "app/api/chat/route.ts": `import { openai } from "@ai-sdk/openai";
import { convertToModelMessages, streamText } from "ai";
import { tone } from "@/lib/tone";

export async function POST(request: Request) {
  const messages = await convertToModelMessages((await request.json()).messages);
  return streamText({ model: openai("gpt-6-luna"), instructions: tone, messages }).toUIMessageStreamResponse();
}
`,
    },
  },
  "the Vercel AI SDK's agent class, from a factory": {
    files: {
      "package.json": manifest("module"),
      "src/helper.js": `import { gateway, ToolLoopAgent } from "ai";

export const makeHelper = () => new ToolLoopAgent({ model: gateway("acme/small") });
`,
    },
  },
  "a function that calls the Vercel AI SDK": {
    marked: 1,
    files: {
      "package.json": manifest("module"),
      "src/reply.ts": `import { openai } from "@ai-sdk/openai";
import { generateText } from "ai";

export default async function reply(prompt: string) {
  return (await generateText({ model: openai("gpt-6-luna"), prompt })).text;
}
`,
    },
  },
  "a Mastra agent on Gemini": {
    talks: true,
    start: startGemini,
    files: {
      "package.json": manifest("module"),
      "src/guide.ts": `import fs from "node:fs";
import { Agent } from "@mastra/core/agent";

fs.writeSync(1, "A logger writes past process.stdout.");

export const guide = new Agent({ id: "guide", name: "Guide", instructions: "Be warm.", model: "google/gemini-3-flash" });
`,
    },
  },
  "a Python script on no framework": {
    marked: 1,
    files: {
      "bot/agent.py":
        'import openai\nfrom words import question\n\nprint(openai.OpenAI().responses.create(model="m", input=question).output_text)\n',
      "bot/words.py": "import sys\n\nquestion = sys.argv[1]\n",
    },
  },
};
