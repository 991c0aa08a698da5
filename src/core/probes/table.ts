import * as z from "zod";
import type { Task } from "../domain/task.ts";
import type { ProbeKind } from "./kind.ts";
import { recovery } from "./recovery.ts";
import { unclear } from "./unclear.ts";
import { withoutArgument } from "./without-argument.ts";
import { withoutField } from "./without-field.ts";
import { withoutTool } from "./without-tool.ts";

/** By their keys under a task's `probes`. */
const KINDS = { refusal: withoutTool, recovery, withoutArgument, withoutField, unclear };

export const PROBES: Record<string, ProbeKind<unknown>> = KINDS;

type Schemas = { [Key in keyof typeof KINDS]: z.ZodOptional<(typeof KINDS)[Key]["schema"]> };

export const probesSchema = z.strictObject(
  Object.fromEntries(Object.entries(KINDS).map(([key, { schema }]) => [key, schema])) as Schemas,
);
export type Probes = z.infer<typeof probesSchema>;

/** Each kind that a task asks for, with its value and its path. */
export function probesIn(probes: Probes | false | undefined) {
  return Object.entries(probes || {}).flatMap(([key, written]) => {
    const kind = PROBES[key];
    const isAsked = Array.isArray(written) ? written.length > 0 : !!written;
    return kind && isAsked ? { kind, written, at: ["probes", key] } : [];
  });
}

/** A written refusal or recovery task is graded like the probe of that name. A capability task has no kind. */
export function probeKindOf({ probe, kind }: Task): ProbeKind<unknown> | undefined {
  return PROBES[probe?.kind ?? kind];
}
