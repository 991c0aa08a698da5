import { posix } from "node:path";
import { isRecord, parseJson } from "../../../core/domain/json.ts";
import { entryNamed } from "../entry.ts";
import { pythonDriver } from "../python-driver.ts";
import type { Framework } from "./framework.ts";

const ANSWER = `from langgraph.pregel import Pregel
from pydantic_core import to_json


def inputs(state=None, config=None, context=None, **_):
    config = config or {}
    thread = {**config.get("configurable", {}), "thread_id": str(uuid.uuid4())}
    state = {**(state if isinstance(state, dict) else {}), "messages": convert_to_messages(messages)}
    return {"input": state, "config": {**config, "configurable": thread}, "context": context}


def reply_in(state):
    structured = state.get("structured_response")
    return to_json(structured).decode() if structured else convert_to_messages(state["messages"])[-1].text`;

const TAKE_OVER = `def take_over(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    finish(reply_in(graph.invoke(**inputs(state, config, **options))))


async def take_over_async(graph, state, config=None, **options):
    Pregel.stream, Pregel.astream = originals
    yield finish(reply_in(await graph.ainvoke(**inputs(state, config, **options))))


originals = Pregel.stream, Pregel.astream
Pregel.stream, Pregel.astream = take_over, take_over_async`;

const COMPILE = `agent = agent if isinstance(agent, Pregel) else agent.compile()`;

export const langGraph: Framework = {
  name: "LangGraph",
  language: "python",
  imports: /^\s*(from|import) (langgraph|langchain\.agents|deepagents)/m,
  builds: /(?<!\bre)\.compile\(|\bcreate_(react_|deep_)?agent\(/,
  runs: /\.a?(invoke|stream(_events)?)\(/,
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
      answer: `from langchain_core.messages import convert_to_messages\n${ANSWER}`,
      takeOver: TAKE_OVER,
      call:
        target.sources.code(/\bcontext_schema\s*=/).length > 0
          ? `${COMPILE}
context = placeholder(agent.context_schema)  # Fill in: the context that your graph runs with.
reply = reply_in(asyncio.run(agent.ainvoke(**inputs(context=context))))`
          : `${COMPILE}\nreply = reply_in(asyncio.run(agent.ainvoke(**inputs())))`,
    }),
};
