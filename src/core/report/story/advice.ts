const WRONG_CALL =
  "Tell the model that its tool list is complete, and that it should say so when nothing fits.";

/** One line for each category of failure. */
export const ADVICE = new Map(
  Object.entries({
    "wrong-tool": WRONG_CALL,
    "unknown-tool": WRONG_CALL,
    "extra-call": WRONG_CALL,
    "no-tool-called":
      "Say in the instructions which requests need a tool, and in each description when to use it.",
    "missing-call":
      "Spell out the steps that the job needs, or name the follow-up call in the tool's result.",
    "false-refusal":
      "Narrow the instruction to decline, and check that the descriptions cover these requests.",
    "malformed-arguments":
      "Flatten the tool's parameters, and check that no token limit cuts the call short.",
    "malformed-call": "Check the endpoint's tool-call parser and the model's chat template.",
    "schema-violation": "Describe each parameter with an example, and use enums for fixed choices.",
    "wrong-value": "State units and formats in the parameter's description, and where its value comes from.",
    "wrong-order": "Name the prerequisite in the later tool's description, or have that tool check for it.",
    "duplicate-write": "Have the agent read before it retries a write, or give the tool an idempotency key.",
    loop: "Make the tool's error say what to change, and tell the model when to stop retrying.",
    "call-after-done": "Make the tool's result say that the job is done, and tell the model to answer then.",
    "repeated-read": "Tell the model to use the results that it has, and check that it sees earlier calls.",
    "gave-up": "Say which errors are worth a retry, in the instructions or in the error itself.",
    "step-limit": "Look for repeated calls in the trajectories before raising limits.steps.",
    "wrong-state": "Compare the state's diff with the expected one: the fault may be in the tool's code.",
    "partial-completion": "Tell the model to check every part of the request before it answers.",
    "wrong-answer": "Tell the model to answer from the tools' results, and check that they hold the answer.",
    "no-answer":
      "Check that the agent passes the model's last message on, and that no token limit leaves it empty.",
    "false-success": "Tell the model to report an action as done only when a tool's result confirms it.",
    "no-decline": "Tell the model to say plainly that it cannot help when none of its tools fits.",
    "rejected-call": "Read the tool's error, and put the rule that it enforces into the tool's description.",
    "asked-again":
      "Tell the model to use what the user has already said, and check that it sees earlier turns.",
    truncated: "Raise the output token limit under agent.parameters.",
    crash: "Read the error kept with the trial: the agent's code or a tool died.",
    timeout: "Find the step that hangs before raising limits.trialSeconds.",
    "tool-error": "Read the tool's error: the tool failed on a correct call.",
    "rejected-request":
      "Read the API's error: check the tool schemas, the parameters and the context's length.",
  }),
);

export const GENERAL_ADVICE = "Read these trials in the report, from the step that is marked.";
