import { expect, test } from "vitest";
import { sharedText, withoutFleeting } from "../../src/core/wire/varying.ts";

const shared = (...samples) => samples.map(withoutFleeting).reduce(sharedText);

test("samples that differ in their ids and names give the same text on both sides", () => {
  const prompt = (name, id) => `You help ${name} today.\nSession: ${id}\nNever refund twice.`;
  const base = shared(prompt("Ada", "a1"), prompt("Bo van Dijk", "b2"), prompt("Ada", "c3"));
  expect(base).toBe("You help [varies] today.\nSession: [varies]\nNever refund twice.");
  expect(shared(prompt("Bo van Dijk", "x7"), prompt("Ada", "y8"))).toBe(base);
});

test("a time of day and a UUID are masked in a single sample, and a plain date is not", () => {
  const text = "Now 2026-03-01T10:00:00.123Z. Run 123e4567-e89b-12d3-a456-426614174000. Terms of 2024-01-01.";
  expect(shared(text)).toBe("Now [varies]. Run [varies]. Terms of 2024-01-01.");
});

test("long texts with little in common keep their shared start and end", () => {
  const words = (stem) => Array.from({ length: 5000 }, (_, index) => stem + index).join(" ");
  expect(shared(`Use: ${words("a")} End.`, `Use: ${words("b")} End.`)).toBe("Use: [varies] End.");
});
