import { join } from "node:path";
import { setOutput } from "@actions/core";
import { messageOf, UsageError } from "../core/domain/errors.ts";
import { EXIT_CODES } from "../core/domain/result.ts";
import { shardContent } from "./artifacts/shards.ts";
import { decide } from "./check/decide.ts";
import { type ActionOutcome, failedOutcome } from "./check/outcome.ts";
import { trackedTriggerOf, triggerOf } from "./event/event.ts";
import { input, readInputs, type Shard } from "./event/inputs.ts";
import { annotate, say } from "./log.ts";
import { clearOutput, publish, publishEarly, publishShard } from "./publish/publish.ts";
import { cancellation } from "./signals.ts";
import { openStep, type Step } from "./step.ts";

export async function runAction(): Promise<void> {
  try {
    await handleEvent(openStep(cancellation()));
  } catch (error) {
    annotate("error", messageOf(error));
    process.exitCode ||= EXIT_CODES[error instanceof UsageError ? "usage" : "inconclusive"];
  }
  // Exit explicitly, because an abandoned upload would keep the process alive.
  process.stdout.write("", () => process.exit());
}

async function handleEvent(step: Step): Promise<void> {
  if (step.event.name !== "issue_comment") clearOutput(step);
  const trigger =
    input("mode") === "track" ? trackedTriggerOf(step.event, !!input("accept")) : triggerOf(step.event);
  step.trigger = trigger;
  if (trigger.kind === "nothing") {
    say(trigger.why);
    return setOutput("verdict", "skipped");
  }
  if (trigger.kind === "command") {
    const { runCommand } = await import("./accept/command.ts");
    return runCommand(step, trigger.command);
  }
  let shard: Shard | undefined;
  let outcome: ActionOutcome;
  try {
    const inputs = readInputs(trigger);
    shard = inputs.shard === "merge" ? undefined : inputs.shard;
    if (shard && !input("output-dir")) {
      step.out = join(step.out, shardContent(shard));
      clearOutput(step);
    }
    outcome = await decide(step, trigger, inputs, (early) => publishEarly(step, early));
  } catch (error) {
    outcome = failedOutcome(step, error);
  }
  return shard ? publishShard(step, shard, outcome) : publish(step, outcome);
}
