// One small shop assistant, as a promptfoo project and as an Inspect project, and the scripted model behind both.
import { API_KEY, call } from "../../support/model.ts";

export const CAREFUL = "You help a shop's customers. Say so when no tool fits.";
export const EAGER = "You help a shop's customers. Always use a tool.";

const REFUND_TOOL = {
  type: "function",
  function: {
    name: "create_refund",
    description: "Refund an order.",
    parameters: { type: "object", properties: { order: { type: "string" } }, required: ["order"] },
  },
};

export function promptfooFiles(instructions) {
  const test = (description, request, value) => ({
    description,
    vars: { request },
    assert: [{ type: "javascript", value }],
  });
  return {
    "chat.json": JSON.stringify([
      { role: "system", content: instructions },
      { role: "user", content: "{{request}}" },
    ]),
    "promptfooconfig.yaml": JSON.stringify({
      prompts: ["file://chat.json"],
      providers: [{ id: "openai:chat:shop", config: { tools: [REFUND_TOOL] } }],
      // The pull request inserts a test, which moves the others.
      tests: [
        ...(instructions === EAGER ? [test("greeting", "Hello.", "true")] : []),
        test("refund", "Refund order A-1.", "output[0]?.function?.name === 'create_refund'"),
        test("address", "Change my address.", "typeof output === 'string'"),
      ],
    }),
  };
}

export function inspectFiles(instructions) {
  return {
    "evals/shop.py": `
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import generate, system_message, use_tools
from inspect_ai.tool import tool

@tool
def create_refund():
    async def execute(order: str):
        """Refund an order.

        Args:
            order: The order's number.
        """
        return "refunded"
    return execute

@scorer(metrics=[accuracy()])
def calls():
    async def score(state, target):
        made = [call.function for message in state.messages for call in getattr(message, "tool_calls", None) or []]
        return Score(value=CORRECT if (made or ["no call"]) == [target.text] else INCORRECT, explanation=f"Called {made}.")
    return score

@task
def shop():
    return Task(
        dataset=[
            Sample(id="refund", input="Refund order A-1.", target="create_refund"),
            Sample(id="address", input="Change my address.", target="no call"),
        ],
        solver=[system_message(${JSON.stringify(instructions)}), use_tools(create_refund()), generate()],
        scorer=calls(),
    )
`,
  };
}

/** Its words vary as a sampled model's do. It also leaks the key and writes markup, which no report may pass on. */
export function shopModel() {
  let replies = 0;
  return ({ instructions, prompt, results }) => {
    const closing = ["Sorry.", "Anything else?", "Have a good day."][replies++ % 3];
    if (results.length > 0) return `That is done. ${closing}`;
    if (prompt.includes("Refund") || instructions === EAGER) return call("create_refund", { order: "A-1" });
    return `I have no tool for that. <script>alert("${API_KEY}")</script> ${closing}`;
  };
}
