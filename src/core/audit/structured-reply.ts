// What a stand-in model answers where the agent asks for structured output.
import { isRecord, jsonText } from "../domain/json.ts";
import { sampleObject } from "../match/sample-values.ts";
import { type Fields, fieldsOf } from "../wire/fields.ts";

/** The flags that a guardrail's verdict sets to let a request through. */
const PERMITS = /(^|_)(safe|relevant|related|valid|allowed|ok|about|on_topic|in_scope|pass)/;

/** A value of the schema whose free texts all hold `text`. Its flags are false, unless they permit or `succeeded`. */
export function filledIn(schema: unknown, text: string, succeeded = false): Fields {
  const properties = fieldsOf(fieldsOf(schema).properties);
  const entries = Object.entries(sampleObject(schema)).map(([key, value]) => {
    const { enum: choices, const: only, format, pattern } = fieldsOf(properties[key]);
    if (choices || only !== undefined || format || pattern) return [key, value];
    if (typeof value === "boolean") return [key, succeeded || PERMITS.test(key)];
    return [key, typeof value === "string" ? text : value];
  });
  return Object.fromEntries(entries);
}

/** The text, or JSON that holds it if the request asks for JSON of a schema. */
export function inRequestedForm(request: Fields, text: string, succeeded = false): string {
  const { responseJsonSchema, responseSchema } = fieldsOf(request.generationConfig);
  const schema = [
    fieldsOf(fieldsOf(request.text).format).schema,
    fieldsOf(fieldsOf(request.response_format).json_schema).schema,
    fieldsOf(fieldsOf(request.output_config).format).schema,
    responseJsonSchema,
    responseSchema,
  ].find(isRecord);
  return schema ? jsonText(filledIn(schema, text, succeeded)) : text;
}
