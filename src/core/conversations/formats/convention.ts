import type { ToolSpec } from "../../domain/tool.ts";
import type { Part, RecordedCall } from "../conversation.ts";
import type { Span } from "./spans.ts";

/** What a model, or a whole agent, was given and gave back. */
export interface Exchange {
  input: Part[];
  output: Part[];
  tools: ToolSpec[];
}

/** A way of recording an agent's work in the attributes of spans. */
export interface Convention {
  kindOf(span: Span): "model" | "agent" | "tool" | undefined;
  /** For the span of a model or an agent. */
  exchange(span: Span): Exchange;
  /** For the span of a tool. */
  call(span: Span): RecordedCall;
  /** How to make an instrumentation record the messages. */
  contentFix: string;
}
