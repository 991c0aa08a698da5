import type { Usage } from "./trajectory.ts";

export interface ProposedCall {
  id: string;
  tool: string;
  /** JSON text, as the model wrote it; it may not parse. */
  arguments: string;
  /** The provider ran it. */
  hosted?: boolean;
}

/** A model's reply, whichever API carried it. */
export interface ModelReply {
  text: string;
  calls: ProposedCall[];
  refusal?: string;
  /** It ran into the cap on output tokens. */
  truncated?: boolean;
  /** Set if the model tried to call a tool but sent no readable call. Describes the evidence for that. */
  brokenCall?: string;
  model?: string;
  usage?: Usage;
}
