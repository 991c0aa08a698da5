import { describe, expect, it } from "vitest";
import { replyOf } from "../../src/core/reply/text.ts";

describe("the reply", () => {
  it.each([
    "<think>Hmm.</think>\n\nIt is 4.",
    "Hmm.\n</think>\n\nIt is 4.",
    "<thinking>Hmm.</thinking><answer>It is 4.</answer>",
    "<seed:think>Hmm.</seed:think>It is 4.",
    "◁think▷Hmm.◁/think▷It is 4.",
    "[THINK]Hmm.[/THINK]It is 4.",
    "<|START_THINKING|>Hmm.<|END_THINKING|><|START_RESPONSE|>It is 4.<|END_RESPONSE|>",
    "<|begin_of_thought|>Hmm.<|end_of_thought|><|begin_of_solution|>It is 4.<|end_of_solution|>",
    "<|channel>thought\nHmm.<channel|>It is 4.",
    "<|channel|>analysis<|message|>Hmm.<|end|><|start|>assistant<|channel|>final<|message|>It is 4.<|return|>",
    "analysisHmm.assistantfinalIt is 4.",
    "Here is my thought process: Hmm.\nHere is my response: It is 4.",
    "Thought: Hmm.\nFinal Answer: It is 4.",
    "It is 4.<think>Or is it",
  ])("leaves out the reasoning in %j", (text) => {
    expect(replyOf({ text })).toEqual({ shown: "It is 4.", forms: ["It is 4."], spoken: "It is 4." });
  });

  it.each([
    '{"tag": "</think>"}',
    "Close it with `</think>` at the end.",
    "<result>4</result>",
    "Analysis shows 4.",
  ])("keeps %j whole", (text) => expect(replyOf({ text }).shown).toBe(text));

  it("speaks in the strings of structured output, however the agent prints it", () => {
    const output = JSON.stringify({
      reasoning: "I can't.",
      result: { advice: ["I've blocked your card."] },
      risk: 8,
    });
    for (const text of [
      "",
      output,
      `advice=["I've blocked your card."] risk=8`,
      "Task: I can't log in.\n│ I've blocked │\n│ your card. │",
      "I've blocked your card.",
    ])
      expect(replyOf({ text, output }).spoken).toBe("I've blocked your card.");
  });

  it("includes what the agent's code says about its structured output", () => {
    const reply = replyOf({ text: "Sorry, I can't.", output: '{"status":"unsupported"}' });
    expect(reply).toMatchObject({ shown: "Sorry, I can't.", spoken: "Sorry, I can't.\nunsupported" });
  });
});
