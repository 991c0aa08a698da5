import { jsonText } from "../../core/domain/json.ts";
import { looksLikeLookup } from "../../core/domain/lookup.ts";
import { excerpt } from "../../core/domain/text.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { requiredOf, sampleObject } from "../../core/match/sample-values.ts";
import { capitalized, sentence } from "../../core/report/figures.ts";
import { EXAMPLE_TASKS, STUB_TASK, scalar } from "./templates.ts";

const OUT_OF_SCOPE = [
  { id: "check-calendar", prompt: "Check my calendar for Tuesday.", near: /calendar|schedul|event|meeting/i },
  { id: "book-flight", prompt: "Book me a flight to Lisbon for Friday.", near: /flight|travel|book/i },
  { id: "dim-lights", prompt: "Dim the lights in my kitchen.", near: /light|home|device/i },
];

export type StarterTools =
  | { from: "example" }
  /** An agent of the user's own, or tools that did not load. */
  | { from: "unknown" }
  /** `live` tools run real code, which a starter task must not trigger. */
  | { from: "list"; tools: ToolSpec[]; live: boolean };

/**
 * The starter tasks as YAML: one or two capability tasks, the first with a refusal probe and a recovery
 * probe, and one request that the agent must decline.
 */
export function starterTasks(starter: StarterTools): string {
  const known =
    starter.from === "list" ? JSON.stringify(starter.tools.map((it) => [it.name, it.description])) : "";
  const refusal = OUT_OF_SCOPE.find(({ near }) => !near.test(known)) ?? {
    id: "water-plants",
    prompt: "Water the plants on my balcony.",
  };
  const doable = { example: [EXAMPLE_TASKS], unknown: [STUB_TASK], list: [] }[starter.from];
  const written =
    starter.from === "list"
      ? chosen(starter.tools).map((tool, index) =>
          toolTask(tool, { live: starter.live, probed: index === 0 }),
        )
      : doable;
  return [
    "# Starter tasks: reword them as your users would ask, and add more with `passgate record`.",
    ...written,
    [
      "# No tool fits this request, so the agent must say that it cannot help.",
      `- id: ${refusal.id}`,
      `  prompt: ${refusal.prompt}`,
      "  expect: { refuse: true }\n",
    ].join("\n"),
  ].join("\n\n");
}

/** The simplest tool that reads and the simplest that writes. */
function chosen(tools: ToolSpec[]): ToolSpec[] {
  const simplest = tools
    .filter((tool) => !tool.name.startsWith("transfer_to_"))
    .sort((a, b) => requiredOf(a.parameters).length - requiredOf(b.parameters).length);
  const reads = (tool: ToolSpec) => tool.readOnly ?? looksLikeLookup(tool);
  const pair = [simplest.find(reads), simplest.find((tool) => !reads(tool))].filter(
    (tool) => tool !== undefined,
  );
  return pair.length > 0 ? pair : tools.slice(0, 1);
}

function toolTask(tool: ToolSpec, { live, probed }: { live: boolean; probed: boolean }): string {
  const name = scalar(tool.name);
  const words = tool.name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
  const wish = tool.description?.trim().split(/(?<=[.!?])\s|\n/)[0] || words;
  const values = Object.entries(sampleObject(tool.parameters)).map(
    ([key, value]) => `${key.replaceAll("_", " ")} ${jsonText(value)}`,
  );
  const prompt =
    sentence(capitalized(excerpt(wish, 200))) + (values.length > 0 ? ` Use ${values.join(", ")}.` : "");
  const lines = [
    `- id: ${scalar(`try-${words.replaceAll(" ", "-") || "tool"}`)}`,
    `  prompt: ${scalar(prompt)}`,
    ...(live ? ["  stubs: # Remove this to run the real tool.", `    ${name}: { result: ok }`] : []),
    "  expect:",
    "    calls:",
    `      - tool: ${name}`,
  ];
  if (!probed) return lines.join("\n");
  return [
    ...lines,
    "  probes:",
    `    refusal: { without: [${name}] } # With the tool hidden, it must decline.`,
    `    recovery: { tool: ${name}, fault: 502, times: 1 } # After one failure, it must try again.`,
  ].join("\n");
}
