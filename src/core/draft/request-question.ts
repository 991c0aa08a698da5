// Asks for a request that one tool can serve, and for the arguments of that call.

import { toList } from "../domain/collections.ts";
import { jsonText } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { schemaError } from "../match/schema.ts";
import type { Fields } from "../wire/fields.ts";
import { earlierRequests, exampleData } from "./examples.ts";
import { FACTS_MEANING, factsIn, factValue, fieldName } from "./facts.ts";
import { matcherFor, mustBeSaid, type Parameter, parametersOf, says, typedValue } from "./parameters.ts";
import { argumentToLose, type Brief } from "./plan.ts";
import {
  aboutAgent,
  aboutTool,
  checkedMessage,
  type DraftQuestion,
  type Setting,
  Unusable,
} from "./question.ts";

/** What the writer gave for a task, once it has been checked. */
export interface Written {
  prompt: string;
  /** The arguments of the call that serves the request. */
  args: Fields;
  /** A matcher for each of those that the request settles. */
  expected: Fields;
  facts: Fields;
  /** For a lookup: what the user wants to know. */
  wanted?: { field: string; value: unknown };
}

const OWN_KEYS = ["request", "facts", "wanted_field", "wanted_value"];

const keyOf = ({ name }: Parameter) => (OWN_KEYS.includes(name) ? `${name}_argument` : name);

export function requestQuestion({ tool, other, additions }: Brief, setting: Setting): DraftQuestion<Written> {
  const { kit, tasks } = setting;
  const isLookup = kit.lookups.includes(tool);
  const toLose = additions.includes("withoutArgument") ? argumentToLose(tool)?.name : undefined;
  const parameters = parametersOf(tool).filter(({ required, name }) => required || name === toLose);
  const earlier = earlierRequests(tool, tasks);
  const example = exampleData(tool, kit, tasks);
  const job = [
    'Write one short message in which a user asks for something that the agent does with one call to "tool".',
    other && 'It must be plain that "wrong_tool", which is similar, would not serve it.',
    "Make up realistic values. The agent's instructions must allow the request. Never name a tool.",
    example && 'Make the values look like those in "example_data".',
    earlier.length > 0 && 'It must differ from "earlier_requests".',
  ];
  return {
    name: "request",
    job: job.filter(Boolean).join(" "),
    data: {
      ...aboutAgent(kit),
      tool: {
        ...aboutTool(tool),
        arguments: Object.fromEntries(parameters.map((each) => aboutParameter(each, tool))),
      },
      wrong_tool: other && aboutTool(other),
      example_data: example,
      earlier_requests: earlier.length > 0 ? earlier : undefined,
    },
    keys: {
      ...Object.fromEntries(parameters.map((each) => [keyOf(each), valueWanted(each)])),
      ...(isLookup && {
        wanted_field: "a name of one or two words for the one fact that the user wants the tool to find",
        wanted_value: "that fact, as the tool would return it",
      }),
      request: [
        "the user's message, in the first person",
        parameters.length > 0 && "which includes the value of each argument exactly as you wrote it",
        isLookup && "and asks for that fact without giving it",
      ]
        .filter(Boolean)
        .join(", "),
      ...(!isLookup && kit.lookups.length > 0 && { facts: FACTS_MEANING }),
    },
    read(answer, isRetry) {
      const prompt = checkedMessage(answer.request, setting);
      const given = parameters.flatMap((parameter) => {
        const text = answer[keyOf(parameter)]?.trim();
        return text ? { parameter, value: typedValue(parameter, text) } : [];
      });
      const unsaid = given.find(({ parameter, value }) => {
        const isDue = parameter.name === toLose && !isRetry;
        const isNeeded = isDue || (parameter.required && mustBeSaid(parameter, value));
        return isNeeded && !says(prompt, parameter.name, value);
      });
      const args = Object.fromEntries(given.map(({ parameter, value }) => [parameter.name, value]));
      checkArguments(tool, args);
      if (unsaid)
        throw new Unusable(
          `The request must include ${jsonText(unsaid.value)}, the ${unsaid.parameter.name}.`,
        );
      const matchers = given.map(({ parameter, value }) => [
        parameter.name,
        matcherFor(parameter, value, prompt),
      ]);
      const expected = Object.fromEntries(matchers.filter(([, matcher]) => matcher !== undefined));
      const wanted = isLookup ? wantedIn(answer, prompt, args, isRetry) : undefined;
      return { prompt, args, expected, facts: factsIn(answer.facts), wanted };
    },
  };
}

function valueWanted({ name, type, choices, demands, example }: Parameter): string {
  const form = example ? [`in exactly the form of "${example}"`] : demands;
  return [
    `a value for the argument ${name}`,
    ...(type === "integer" ? ["a whole number"] : []),
    ...(choices.length > 0 ? [`one of ${excerpt(choices.join(", "), 200)}`] : form),
  ].join(", ");
}

function aboutParameter({ name, type, choices, description }: Parameter, tool: ToolSpec): [string, string] {
  const isNested = type === "object" || type === "array";
  const schema = Object.entries(tool.parameters?.properties ?? {}).find(([key]) => key === name)?.[1];
  if (isNested) return [name, `JSON that fits ${excerpt(jsonText(schema), 400)}`];
  const values = choices.length > 0 ? `one of ${excerpt(choices.join(", "), 200)}` : type;
  return [name, description ? `${values}: ${excerpt(description, 150)}` : values];
}

function checkArguments(tool: ToolSpec, args: Fields): void {
  if (!tool.parameters) return;
  const nullable = parametersOf(tool).filter(
    ({ name, required }) => !required && toList(tool.parameters?.required).includes(name),
  );
  const nulls = Object.fromEntries(nullable.map(({ name }) => [name, null]));
  const error = schemaError(tool.parameters, { ...nulls, ...args });
  if (error) throw new Unusable(`The arguments do not fit the schema of ${tool.name}: ${error}.`);
}

function wantedIn(
  answer: Record<string, string>,
  prompt: string,
  args: Fields,
  isRetry: boolean,
): Written["wanted"] {
  const field = fieldName(answer.wanted_field ?? "");
  const text = answer.wanted_value?.trim();
  if (!field || !text) throw new Unusable("The fact that the tool finds needs a name and a value.");
  const value = factValue(text);
  const isArgument = Object.keys(args).some((name) => fieldName(name) === field);
  if (isArgument || (says(prompt, field, value) && !isRetry))
    throw new Unusable(
      `The fact that the tool finds must be one that the user does not know, unlike ${field}.`,
    );
  return { field, value };
}
