import { type Fields, fieldsOf } from "../fields.ts";

/** Parameters that were written for Chat Completions, under the names that Responses has for them. */
export function parametersFromChat(parameters: Fields = {}): Fields {
  const {
    max_tokens,
    max_completion_tokens,
    reasoning_effort,
    verbosity,
    response_format,
    tool_choice,
    ...same
  } = parameters;
  const cap = max_completion_tokens ?? max_tokens;
  const format = response_format && flattened(response_format, "json_schema");
  return {
    ...same,
    ...(cap !== undefined && { max_output_tokens: cap }),
    ...(reasoning_effort !== undefined && { reasoning: { effort: reasoning_effort } }),
    ...((verbosity ?? format) !== undefined && { text: { verbosity, format } }),
    ...(tool_choice !== undefined && { tool_choice: flattened(tool_choice, "function") }),
  };
}

/** Chat Completions nests under a key the fields that Responses has beside `type`. */
function flattened(value: unknown, key: string): unknown {
  const { [key]: nested, ...rest } = fieldsOf(value);
  return nested ? { ...rest, ...fieldsOf(nested) } : value;
}
