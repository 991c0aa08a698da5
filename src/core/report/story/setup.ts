import { canonicalJson } from "../../domain/json.ts";
import type { Result, Setup } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { code, type Section, strong, table } from "../document.ts";
import { NONE } from "../figures.ts";
import { present, sideColumns, sideLabel } from "./sides.ts";
import { sourcePhrase } from "./source.ts";

const hash = (value?: string) => value?.slice(0, 12);

const FIELDS: [string, (setup: Setup) => string | undefined][] = [
  ["Source", sideLabel],
  ["Read as", (setup) => setup.read && sourcePhrase(setup.read)],
  ["Command", (setup) => setup.command],
  ["Model asked for", (setup) => setup.model],
  ["Model that answered", (setup) => setup.answeredBy?.join(", ")],
  ["API", (setup) => setup.api],
  ["Endpoint", (setup) => setup.endpoint],
  ["Parameters", (setup) => setup.parameters && canonicalJson(setup.parameters)],
  ["Instructions", (setup) => hash(setup.instructionsHash)],
  [
    "Tools",
    ({ tools, toolsHash }) =>
      [hash(toolsHash), tools && counted(tools.length, "tool")].filter(Boolean).join(", "),
  ],
  ["Suite", (setup) => hash(setup.suiteHash)],
  ["Judge", (setup) => setup.judge],
  [
    "Limits",
    ({ limits = {} }) =>
      Object.entries(limits)
        .map(([name, value]) => `${name}: ${value}`)
        .join(", "),
  ],
  ["k", (setup) => setup.k?.toString()],
  ["passgate", (setup) => setup.passgate],
  ["Date", (setup) => setup.date],
];

export function setupSection(result: Result): Section {
  // A reference is made of many runs, and has no setup of its own.
  const shown = result.command === "track" ? { ...result, base: null } : result;
  const sides = present(shown);
  const rows = FIELDS.flatMap(([name, read]) => {
    const values = sides.map((side) => read(side) || undefined);
    if (values.every((value) => value === undefined)) return [];
    const differs = new Set(values).size > 1 && name !== "Source" && name !== "Date";
    return [[differs ? strong(`${name} (differs)`) : name, ...values.map((it) => (it ? code(it) : NONE))]];
  });
  return {
    title: "Setup",
    blocks: table(["Part", ...sideColumns(shown).map((it) => it.title)], rows),
  };
}
