import { pythonDriver } from "../python-driver.ts";
import type { Sources } from "../sources.ts";
import type { Framework } from "./framework.ts";

const usesHub = (sources: Sources) => sources.code(/\bInferenceClientModel\(/).length > 0;

const ANSWER = `from smolagents import ActionStep, MultiStepAgent, TaskStep, Timing


def answer(agent, task, **options):
    for turn in messages[:-1]:
        said = ActionStep(step_number=1, timing=Timing(0), model_output=turn["content"])
        agent.memory.steps.append(TaskStep(turn["content"]) if turn["role"] == "user" else said)
    return agent.run(task, **{**options, "reset": False, "stream": False, "return_full_result": False})`;

const HUB = `import smolagents
from huggingface_hub import InferenceClient


def client_on_gateway(model):
    """Hugging Face's client has no variable for its address, so it is given the one in OPENAI_BASE_URL."""
    client = InferenceClient(base_url=os.environ["OPENAI_BASE_URL"], api_key=os.environ["OPENAI_API_KEY"])
    client.chat_completion = functools.partial(client.chat_completion, model=model.model_id)
    return client


smolagents.InferenceClientModel.create_client = client_on_gateway`;

const TAKE_OVER = `def take_over(agent, task, **options):
    MultiStepAgent.run = original
    finish(answer(agent, asked(task), **options))


original, MultiStepAgent.run = MultiStepAgent.run, take_over`;

export const smolagents: Framework = {
  name: "smolagents",
  language: "python",
  imports: /^\s*(from|import) smolagents\b/m,
  builds: /\b(ToolCalling|Code)Agent\(/,
  runs: /\.run\(/,
  env: { HF_HUB_DISABLE_TELEMETRY: "1", OTEL_SDK_DISABLED: "true", LITELLM_LOCAL_MODEL_COST_MAP: "True" },
  router: (sources) =>
    usesHub(sources)
      ? { name: "Hugging Face's router", url: "https://router.huggingface.co/v1", keyEnv: "HF_TOKEN" }
      : undefined,
  driver: (target) =>
    pythonDriver(target, {
      answer: usesHub(target.sources) ? ANSWER.replace("\n\n\n", `\n${HUB}\n\n\n`) : ANSWER,
      takeOver: TAKE_OVER,
      call: "reply = answer(agent, message)",
    }),
};
