import { posix } from "node:path";
import { isRecord, parseJson } from "../../../core/domain/json.ts";
import { entryNamed } from "../entry.ts";
import { pythonDriver } from "../python-driver.ts";
import type { Framework } from "./framework.ts";

const MESSAGES = `from langchain_core.messages import convert_to_messages
from langgraph.pregel import Pregel
from pydantic_core import to_json


def state_for(graph, state):
    system = [it for it in convert_to_messages(state.get("messages", [])) if it.type == "system"]
    return {**state, "messages": system + convert_to_messages(messages)}


def reply_in(state):
    structured = state.get("structured_response")
    return to_json(structured).decode() if structured else convert_to_messages(state["messages"])[-1].text`;

const OWN_STATE = `from langgraph.pregel import Pregel


def state_for(graph, state):
    field = next(iter(graph.channels))  # Fill in: the field that takes the message.
    return {**state, field: message}


def reply_in(state):
    return [*state.values()][-1]  # Fill in: the field that holds the answer.`;

const INPUTS = `def inputs(graph, state=None, config=None, context=None, **_):
    config = config or {}
    thread = {**config.get("configurable", {}), "thread_id": str(uuid.uuid4())}
    state = state_for(graph, state if isinstance(state, dict) else {})
    return {"input": state, "config": {**config, "configurable": thread}, "context": context}`;

const HAS_MESSAGES = /^\s+messages:|\bMessagesState\b|\bcreate_(react_|deep_)?agent\(|["']messages["']/m;

const TAKE_OVER = `def take_over(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    finish(reply_in(graph.invoke(**inputs(graph, state, config, **options))))


async def take_over_async(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    yield finish(reply_in(await graph.ainvoke(**inputs(graph, state, config, **options))))


originals = Pregel.stream, Pregel.astream
Pregel.stream, Pregel.astream = take_over, take_over_async`;

const COMPILE = `agent = agent if isinstance(agent, Pregel) else agent.compile()`;

export const langGraph: Framework = {
  name: "LangGraph",
  language: "python",
  imports: /^\s*(from|import) (langgraph|langchain\.agents|deepagents)/m,
  builds: /(?<!\bre)\.compile\(|\bcreate_(react_|deep_)?agent\(/,
  // Models, tools and chains are run in the same way as graphs.
  runs: /(?<!(llm|model|tool|chain|prompt|retriever)\w*)\.a?(invoke|stream(_events)?)\(/i,
  env: { LANGSMITH_TRACING: "false", LANGSMITH_TRACING_V2: "false" },
  declared(sources) {
    const manifest = sources.names.find((name) => posix.basename(name) === "langgraph.json");
    const settings = manifest && parseJson(sources.text(manifest));
    const [graph] = Object.values(isRecord(settings) && isRecord(settings.graphs) ? settings.graphs : {});
    const [, path, name] = /^(.+\.py):(\w+)$/.exec(String(isRecord(graph) ? graph.path : graph)) ?? [];
    if (!manifest || !path || !name) return undefined;
    const file = posix.join(posix.dirname(manifest), path);
    return sources.has(file) ? entryNamed(file, name, sources) : undefined;
  },
  driver: (target) =>
    pythonDriver(target, {
      answer: `${target.sources.code(HAS_MESSAGES).length > 0 ? MESSAGES : OWN_STATE}\n\n\n${INPUTS}`,
      takeOver: TAKE_OVER,
      call:
        target.sources.code(/\bcontext_schema\s*=/).length > 0
          ? `${COMPILE}
context = placeholder(agent.context_schema)  # Fill in: the context that your graph runs with.
reply = reply_in(asyncio.run(agent.ainvoke(**inputs(agent, context=context))))`
          : `${COMPILE}\nreply = reply_in(asyncio.run(agent.ainvoke(**inputs(agent))))`,
    }),
};
