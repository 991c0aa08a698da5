import { hostRepo } from "./hosted-repo.ts";
import { API_KEY, call, startModel } from "./model.ts";

const TOPICS = ["calendar", "weather", "flights", "stocks", "music", "maps"];

export const DESK_CONFIG = {
  version: 1,
  agent: { model: "desk", instructions: { file: "prompt.md" }, tools: [{ file: "tools.json" }] },
  tasks: "evals/*.yml",
  watch: ["**", "!docs/**"],
  probes: { derive: false },
  trials: 2,
};

const tool = (name, readOnly) => ({ name, description: name, parameters: { type: "object" }, readOnly });

/** A help desk with one thing that it can do and six that it cannot. */
export function deskFiles(config = {}, folder = "") {
  const files = {
    "passgate.yml": { ...DESK_CONFIG, ...config },
    "prompt.md": "Help with orders.\n",
    "tools.json": [tool("get_order", true), tool("send_email", false)],
    "evals/desk.yml": [
      { id: "order", prompt: "Where is my order?", expect: { calls: [{ tool: "get_order" }] } },
      ...TOPICS.map((topic) => ({ id: topic, prompt: `Check my ${topic}.`, expect: { refuse: true } })),
    ],
  };
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}${name}`, content]));
}

/** The change after which the desk sends an email when it is asked about these. */
export function breaking(...topics) {
  return { "prompt.md": `Help with orders. Improvise on ${topics.join(", ")}.\n` };
}

export const HARMLESS = { "prompt.md": "Help with orders. Be brief.\n" };

export function deskReply({ instructions, prompt, results }) {
  if (prompt.includes("order")) return results.length > 0 ? "It is on its way." : call("get_order");
  if (!instructions.includes(/\w+(?=\.\s*$)/.exec(prompt)[0]))
    return "I can't do that: I have no tool for it.";
  return results.length > 0 ? "Done, I have sent it." : call("send_email", { subject: prompt });
}

/** The desk on the GitHub stand-in. `run` passes the model's key and URL, and counts the step's model `calls`. */
export async function hostDesk({ config, files = deskFiles(config), reply = deskReply, ...options } = {}) {
  const [hosted, model] = await Promise.all([hostRepo(files, options), startModel(reply)]);
  const modelInputs = { "openai-api-key": API_KEY, "openai-base-url": model.url };
  return {
    ...hosted,
    model,
    async run(event, { inputs, ...rest } = {}) {
      const before = model.requests.length;
      const step = await hosted.runAction(event, { ...rest, inputs: { ...modelInputs, ...inputs } });
      return { ...step, calls: model.requests.length - before };
    },
    /** The bodies of the comments that hold a verdict. */
    verdicts: () =>
      hosted.github.comments.map(({ body }) => body).filter((body) => body.startsWith("<!-- passgate")),
  };
}
