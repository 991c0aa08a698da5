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
  /** It meant to call a tool and sent no call that can be read: says how that shows. */
  brokenCall?: string;
  model?: string;
  usage?: Usage;
}
