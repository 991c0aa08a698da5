import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { unmeasuredResult } from "../../src/core/domain/result.ts";
import { slugOf } from "../../src/engine/store/slug.ts";
import { EVIDENCE_BYTES, packState, STATE_BYTES, unpackState } from "../../src/github/comment/state.ts";

const head = { sha: "a".repeat(40), label: "head", passgate: "1", date: "today" };
const result = unmeasuredResult({
  verdict: "blocked",
  headline: "",
  reasons: [],
  command: "compare",
  suite: {},
  base: null,
  head,
});
const kept = (fingerprint, bytes) => ({
  fingerprint: String(fingerprint),
  result,
  findings: { tasks: ["calendar"], metrics: [] },
  evidence: randomBytes(bytes).toString("base64").slice(0, bytes),
  links: {},
});
const stateOf = (decided) => ({
  version: 1,
  suite: { key: "passgate.yml" },
  head: head.sha,
  run: 1,
  open: decided[0],
  decided,
});

describe("the state in a comment", () => {
  test("gives up old evidence before any verdict", () => {
    const decided = Array.from({ length: 30 }, (_, age) => kept(age, 5000));
    const packed = packState(stateOf(decided));
    const state = unpackState(packed);

    expect(packed.length).toBeLessThanOrEqual(STATE_BYTES);
    expect(state.decided.map((item) => item.fingerprint)).toEqual(decided.map((item) => item.fingerprint));
    expect(state.decided[0]).toEqual(decided[0]);
    expect(state.decided.at(-1).evidence).toBeUndefined();
  });

  test("keeps the verdict and the findings when the evidence does not compress", () => {
    const packed = packState(stateOf([kept(0, EVIDENCE_BYTES)]));

    expect(packed.length).toBeLessThanOrEqual(STATE_BYTES);
    expect(unpackState(packed)).toMatchObject({
      open: { findings: { tasks: ["calendar"] } },
      decided: [{ result }],
    });
  });

  test("is nothing when it is damaged", () => {
    expect(unpackState(packState(stateOf([kept(0, 100)])).slice(0, -20))).toBeUndefined();
  });
});

test("suites whose keys look alike get different names, all safe in an artifact's name and an HTML comment", () => {
  const slugs = [
    "passgate.yml",
    "a/b/passgate.yml",
    "a-b/passgate.yml",
    "a-b",
    "a/b.yml",
    "é",
    "è",
    "x --> y",
  ].map(slugOf);

  expect(new Set(slugs).size).toBe(slugs.length);
  for (const slug of slugs) expect(slug).toMatch(/^passgate(-\w+)*$/);
});
