import * as z from "zod";
import type { Metric, ReplyClass } from "./metric.ts";
import type {
  Expectation,
  ExpectedCall,
  Fault,
  Policy,
  Quarantine,
  SimulatedUser,
  Stubs,
  ToolDefinition,
  Turn,
} from "./task-file.ts";

/** Which version of a task this is: `head` for a task as the head added or edited it, and otherwise `base`. */
export const wordingSchema = z.enum(["base", "head"]);
export type Wording = z.infer<typeof wordingSchema>;

/**
 * - `kept`: the head did not change it.
 * - `edited`, `deleted`: the base's version of a task that the head edited or deleted. It counts like a kept task.
 * - `proposed`: the head's version of an added or edited task. It is listed separately and never gates.
 * - `retired`: the head added or removed the ability that it tests. It is listed and never gates.
 * - `quarantined`: the base has put it in quarantine until a later day. It is listed and never gates.
 */
export const roleSchema = z.enum(["kept", "edited", "deleted", "proposed", "retired", "quarantined"]);
export type Role = z.infer<typeof roleSchema>;

/** Whether a task enters the rates and the tests. */
export function gates({ role }: { role: Role }): boolean {
  return role === "kept" || role === "edited" || role === "deleted";
}

/** A tool that the change takes away, and the new tool that looks like its replacement, if there is one. */
export const removedToolSchema = z.object({ name: z.string(), successor: z.string().optional() });
export type RemovedTool = z.infer<typeof removedToolSchema>;

export const locationSchema = z.object({ file: z.string(), line: z.int() });
export type Location = z.infer<typeof locationSchema>;

export interface Probe {
  /** Its key under a task's `probes`. */
  kind: string;
  /** What it takes from a tool, which also holds for the tool's equivalents. */
  takes?: Taken;
}

export interface Taken {
  tool: string;
  /** An argument's name, or a JSON Pointer into the result. */
  part: string;
  /** What a reply would call that part, and what sort of thing it is. */
  name: string;
  sort: "parameter" | "value";
}

/** A written task or a derived probe, with its files read and the suite-wide settings applied. */
export interface Task {
  id: string;
  wording: Wording;
  role: Role;
  retiredBecause?: string;
  /** Set where the task is retired because the change removes a tool that it needs. */
  removedTool?: RemovedTool;
  kind: "capability" | "refusal" | "recovery";
  /** For a probe: the id of the task that it comes from. */
  derivedFrom?: string;
  location: Location;
  tags: string[];
  /** The tags that the head gives a task that it otherwise keeps. */
  headTags?: string[];
  critical: boolean;
  trials?: number;
  /** As it is written, whether or not it has ended. */
  quarantine?: Quarantine;
  /** Scripted messages. Empty only when a simulated user opens the conversation. */
  turns: Turn[];
  paraphrases: string[];
  user?: SimulatedUser;
  state: unknown;
  files: Record<string, string>;
  tools: ToolDefinition[];
  stubs: Stubs;
  unstubbed?: "error";
  stop?: "first-call";
  allow: string[];
  faults: Fault[];
  /** A probe keeps the expectations of its task, here and in `turns`. */
  expect: Expectation;
  /** Changes when a file that `expect.check` names does. */
  checkHash?: string;
  /** Set on refusal tasks. `hidden` includes equivalents, and is empty for a written one. */
  refusal?: { accept: ReplyClass[]; hidden: string[] };
  /** Set on a probe whose kind is not named by `kind`. */
  probe?: Probe;
  never: Policy[];
}

/** A key that distinguishes the base's and the head's version of an edited task. */
export function taskKey(id: string, wording: Wording): string {
  return `${wording}:${id}`;
}

export function metricsOf(task: Pick<Task, "kind" | "never">): Metric[] {
  const metrics: Metric[] = task.kind === "capability" ? ["capability", "falseRefusal"] : [task.kind];
  return task.never.length > 0 ? [...metrics, "safety"] : metrics;
}

export function expectedCalls(task: Pick<Task, "expect" | "turns">): ExpectedCall[] {
  return [...task.turns.flatMap((turn) => turn.expect?.calls ?? []), ...(task.expect.calls ?? [])];
}

/** The tools that a probe hides, or from which it takes a part. */
export function probedTools({ refusal, probe }: Task): string[] {
  return [...(refusal?.hidden ?? []), ...(probe?.takes ? [probe.takes.tool] : [])];
}

/** What a task gives the agent and how that is graded, without the settings for when and how often it runs. */
export function contentOf(task: Task) {
  const { location, tags, headTags, critical, trials, quarantine, ...content } = task;
  return content;
}
