export const OVERFLOW =
  /context_length_exceeded|maximum context length|exceeds? the (available )?context|(prompt|input) is too long|exceeds the maximum number of tokens/i;
export const NEVER_FITS = /^Request too large/;
export const FILTERED = /content_filter|content_policy|moderation|flagged/i;
export const NO_MODEL =
  /model_not_found|decommissioned|model identifier is invalid|model\b.{0,80}(not found|does not exist|has been deprecated)|access to (the )?model/i;

export const STALE_THINKING = /block is bound to a different conversation|prefix_mismatch_behavior` to/i;
export const NEEDS_RESPONSES =
  /Function tools with reasoning_effort are not supported|(use|only supported in) \/?v1\/responses/i;

const HINTS: [RegExp, string][] = [
  [
    OVERFLOW,
    "The conversation no longer fits the model's context: shorten the instructions or tool results.",
  ],
  [NEVER_FITS, "One request is larger than the account's limit on tokens, so waiting cannot help."],
  [
    /enable-auto-tool-choice|tool-call-parser/,
    "Start vLLM with --enable-auto-tool-choice and a --tool-call-parser that fits the model.",
  ],
  [/--jinja/, "Start llama-server with --jinja."],
  [
    /v1\/responses|Responses API|Function tools with reasoning_effort/i,
    "Set `api: responses` for this model, or `api: chat` if the server lacks it.",
  ],
  [
    /max_(completion_|output_)?tokens/,
    "Servers differ in the name of the cap on tokens: check `parameters`.",
  ],
  [/unsupported_(parameter|value)|unknown_parameter/, "Check `parameters`: they are sent as they are."],
  [FILTERED, "The provider's content filter stopped the prompt."],
  [NO_MODEL, "Check the model's name; on Azure it is the deployment's name."],
  [/DeploymentNotFound/, "On Azure, the model is the deployment's name."],
  [/^HTTP 3/, "Redirects are not followed: use the final address as the base URL."],
  [/^HTTP 40[45]/, "Check the model's name, that the base URL ends as it should (often /v1), and `api`."],
];

/** The description of a rejection, followed by what to do about it where that is known. */
export function withHint(detail: string, message: string): string {
  const hint = HINTS.find(([pattern]) => pattern.test(detail) || pattern.test(message))?.[1];
  return hint ? `${detail.replace(/[^.!?]$/, "$&.")} ${hint}` : detail;
}
