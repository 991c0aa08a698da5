import type { ProposedCall } from "../../../core/domain/exchange.ts";
import { jsonText, parseJson, sameJson } from "../../../core/domain/json.ts";
import type { CallStep } from "../../../core/domain/trajectory.ts";
import type { CallResult } from "../../../core/wire/format.ts";
import type { Interceptor } from "../interceptor.ts";

/** Where a call goes when the agent, not passgate, runs the tools. */
export type RoutedCall = { step: CallStep } & (
  | /** The agent gets this call. */ { to: "agent"; call: ProposedCall }
  | /** The agent must not see it; the model gets this result. */ { to: "gateway"; result: CallResult }
  | { to: "provider" }
  | { to: "nobody" }
);

export function routeCall(interceptor: Interceptor, call: ProposedCall): RoutedCall {
  const guarded = interceptor.guards(call.tool);
  const admission = interceptor.admit(call);
  const { step } = admission;
  if (step.status === "hosted") return { step, to: "provider" };
  if (admission.action === "end") return { step, to: "nobody" };
  if (admission.action === "run") {
    // After a fault the model may use a name that the real tool does not know.
    const same = !guarded || sameJson(admission.args, parseJson(call.arguments));
    return { step, to: "agent", call: same ? call : { ...call, arguments: jsonText(admission.args) } };
  }
  if (guarded) {
    return {
      step,
      to: "gateway",
      result: { id: call.id, tool: call.tool, text: admission.text, isError: step.status !== "ok" },
    };
  }
  // A tool that only reads may run under a fault; the call tracker rewrites its result.
  if (step.status === "fault") return { step, to: "agent", call };
  // Pass an invalid call on, because how the agent handles it is part of the test. The exception is a tool at
  // which the trial stops: the agent might run the call even though the schema rejects it.
  step.result = undefined;
  return interceptor.stopsAt(call.tool) ? { step, to: "nobody" } : { step, to: "agent", call };
}
