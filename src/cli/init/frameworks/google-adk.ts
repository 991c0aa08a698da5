import { entryNamed } from "../entry.ts";
import { pythonDriver } from "../python-driver.ts";
import type { Framework } from "./framework.ts";

const ANSWER = `from google.adk.apps import App
from google.adk.events import Event
from google.adk.runners import InMemoryRunner
from google.genai.types import Content, Part


async def answer(agent):
    app = agent if isinstance(agent, App) else App(name="evals", root_agent=agent)
    runner = InMemoryRunner(app=app)
    session = await runner.session_service.create_session(app_name=app.name, user_id="user")
    for turn in messages[:-1]:
        role, author = ("user", "user") if turn["role"] == "user" else ("model", app.root_agent.name)
        content = Content(role=role, parts=[Part(text=turn["content"])])
        await runner.session_service.append_event(session, Event(author=author, content=content))
    reply = ""
    content = Content(role="user", parts=[Part(text=message)])
    async for event in runner.run_async(user_id="user", session_id=session.id, new_message=content):
        if event.is_final_response() and event.content:
            reply = "".join(part.text for part in event.content.parts or [] if part.text and not part.thought)
    await runner.close()
    return reply`;

export const googleAdk: Framework = {
  name: "Google ADK",
  language: "python",
  imports: /^\s*(from|import) google\.adk\b|^from google import adk\b/m,
  builds: /\b(Llm|Sequential|Parallel|Loop)?Agent\(/,
  // The gateway serves the Gemini API, and not Vertex AI.
  env: { OTEL_SDK_DISABLED: "true", GOOGLE_GENAI_USE_VERTEXAI: "0", LITELLM_LOCAL_MODEL_COST_MAP: "True" },
  provider: "gemini",
  declared(sources) {
    const [file] = sources.code(/^root_agent\b[^=\n]*=/m);
    if (!file) return undefined;
    return entryNamed(file, /^app\s*=\s*App\(/m.test(sources.text(file)) ? "app" : "root_agent", sources);
  },
  driver: (target) => pythonDriver(target, { answer: ANSWER, call: "reply = asyncio.run(answer(agent))" }),
};
