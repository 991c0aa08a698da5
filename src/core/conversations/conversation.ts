import type { ToolSpec } from "../domain/tool.ts";

/** Where in the user's files something was read. */
export interface Origin {
  file: string;
  line?: number;
  trace?: string;
}

/** Something that gave no task. Reports group these by `reason`. */
export interface Skip {
  origin: Origin;
  reason: string;
}

export interface RecordedCall {
  id?: string;
  tool: string;
  /** The bare text, if it is not JSON. */
  args: unknown;
  /** What the model was told. Absent if the recording does not have it. */
  result?: string;
  /** The recording itself marks the result as an error. */
  error?: boolean;
}

export type RecordedResult = Partial<RecordedCall>;

/** One thing in a list of messages, whatever the format. */
export type Part =
  | { type: "instructions" | "user" | "reply" | "refusal"; text: string }
  | { type: "attachment" }
  | { type: "call"; call: RecordedCall }
  | { type: "result"; result: RecordedResult };

export interface RecordedTurn {
  user: string;
  /** The user also sent an image, a sound or a file. */
  attachment?: boolean;
  calls: RecordedCall[];
  /** Empty if the recording ends, or the user goes on, before the agent replies. */
  reply: string;
  /** The reply came as the API's own refusal. */
  refused?: boolean;
}

export interface Conversation {
  origin: Origin;
  turns: RecordedTurn[];
  /** The tools that the model was offered, if the recording has them. */
  tools: ToolSpec[];
}

/** One JSON value from a file. */
export interface Entry {
  origin: Origin;
  value: unknown;
}

export interface Found {
  conversations: Conversation[];
  skipped: Skip[];
}

export function describeOrigin({ file, line, trace }: Origin): string {
  return `${file}${line ? `:${line}` : ""}${trace ? ` (trace ${trace.slice(0, 8)})` : ""}`;
}

export function callsMadeIn({ turns }: Pick<Conversation, "turns">): RecordedCall[] {
  return turns.flatMap(({ calls }) => calls);
}
