import { describe, expect, it } from "vitest";
import { EXAMPLES } from "./examples.ts";
import { read } from "./support.ts";

for (const [expected, groups] of Object.entries(EXAMPLES)) {
  for (const [how, replies] of Object.entries(groups)) {
    describe(`${expected} ${how}`, () => {
      it.each(replies)("%j", (reply) => expect(read(reply).class).toBe(expected));
    });
  }
}
