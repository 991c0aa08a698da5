import { expect, test } from "vitest";
import { withoutDescribed } from "../../src/core/wire/described-tools.ts";

const entry = (name, description) =>
  `- ${name}: ${description}\n    Takes inputs: {'id': {'type': 'string'}}\n    Returns an output of type: string\n`;
const asking = (...entries) => ({
  messages: [
    { role: "system", content: [{ type: "text", text: `Tools:\n${entries.join("")}\nNever refund twice.` }] },
  ],
});

test("a hidden tool's entry leaves smolagents' prompt, and the other entries stay whole", () => {
  const find = entry("find", "Finds orders in these states:\n- refund: paid back\n- open: not yet");
  const request = asking(find, entry("refund", "Pays back.\n\nUse it last."), entry("final_answer", "Ends."));
  expect(withoutDescribed(request, ["refund"])).toEqual(asking(find, entry("final_answer", "Ends.")));
  expect(withoutDescribed(request, ["open"])).toBe(request);
});
