import * as z from "zod";
import { configSchema } from "../src/core/domain/config.ts";
import { recordSchema } from "../src/core/domain/history.ts";
import { resultSchema } from "../src/core/domain/result.ts";
import { toolDefinitionSchema } from "../src/core/domain/task-file.ts";
import { trialSchema } from "../src/core/domain/trial.ts";
import { writtenTaskSchema } from "../src/core/suite/written-task.ts";
import { manifestSchema } from "../src/engine/store/manifest.ts";

/** Draft 7 is what editors know best. As input, keys with defaults are optional and stored objects stay open. */
export function jsonSchemaOf(schema, title?) {
  const override = ({ jsonSchema }) => {
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    if (jsonSchema.format === "uri") delete jsonSchema.format;
  };
  return { title, ...z.toJSONSchema(schema, { target: "draft-7", io: "input", override }) };
}

export function jsonSchemas() {
  const wrappedTool = z.object({ type: z.literal("function"), function: z.object({ name: z.string() }) });
  const tool = z.union([
    toolDefinitionSchema.loose(),
    wrappedTool,
    z.object({ toolSpec: z.object({ name: z.string() }) }),
  ]);
  const task = writtenTaskSchema.extend({
    id: z.union([z.string(), z.number()]).describe(writtenTaskSchema.shape.id.description),
    tools: z.array(tool).optional().describe(writtenTaskSchema.shape.tools.description),
  });
  const { $schema, title, ...taskDefinition } = jsonSchemaOf(task);
  const oneTask = { $ref: "#/definitions/task" };
  const list = { type: "array", items: oneTask };
  const anchors = { patternProperties: { "^(x-|\\$schema$)": {} } };
  const wrappedList = {
    type: "object",
    properties: { tasks: list },
    required: ["tasks"],
    additionalProperties: false,
    ...anchors,
  };
  return {
    config: { ...jsonSchemaOf(configSchema, "passgate.yml"), ...anchors },
    tasks: {
      title: "passgate tasks",
      $schema,
      anyOf: [list, oneTask, wrappedList],
      definitions: { task: taskDefinition },
    },
    tools: jsonSchemaOf(z.array(tool), "passgate tools"),
    result: jsonSchemaOf(resultSchema, "result.json"),
    trial: jsonSchemaOf(trialSchema, "A line of trials.jsonl"),
    record: jsonSchemaOf(recordSchema, "A record on the history branch"),
    run: jsonSchemaOf(manifestSchema, "run.json"),
  };
}
