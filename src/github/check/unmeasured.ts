import { keyVariables } from "../../engine/model/endpoint.ts";
import type { Environment } from "../../engine/process/children.ts";
import type { Job } from "../../engine/session/request.ts";
import type { PullRequest } from "../event/event.ts";
import type { Inputs } from "../event/inputs.ts";
import type { ActionOutcome } from "./outcome.ts";

export function skipped(job: Job): ActionOutcome {
  const reasons = ["No file that the config watches differs between the sides, so no trial ran."];
  return { kind: "skipped", result: job.unmeasured("skipped", "no watched file changed", reasons) };
}

export function waiting(job: Job, awaited: string): ActionOutcome {
  const reasons = [`Nothing was measured: "when" in ${job.configPath} waits for ${awaited}.`];
  return { kind: "waiting", result: job.unmeasured("inconclusive", `waiting for ${awaited}`, reasons) };
}

export function keyless(
  job: Job,
  missing: string[],
  pullRequest: PullRequest | undefined,
  inputs: Inputs,
): ActionOutcome {
  const empty = `Nothing was measured: there is no model key in ${missing.join(" or ")}.`;
  if (!pullRequest?.secretless) {
    const fix =
      'Pass a secret as the input "openai-api-key", or "anthropic-api-key", "gemini-api-key" or "bedrock-api-key", or under "env" for the step.';
    return { kind: "unmeasured", result: job.unmeasured("inconclusive", "no model key", [empty, fix]) };
  }
  const reasons = [
    `${empty} GitHub does not give the repository's secrets to a pull request from ${pullRequest.fork ? "a fork" : "Dependabot"}.`,
    pullRequest.fork
      ? "A maintainer can review the change and push it to a branch of this repository, where it is measured."
      : "A maintainer can store the key as a Dependabot secret of the same name, and run this job again.",
  ];
  if (inputs.withoutKey === "skip")
    return { kind: "skipped", result: job.unmeasured("skipped", "no model key, nothing measured", reasons) };
  reasons.push('To let all such pull requests through unmeasured, set the input "without-key: skip".');
  return { kind: "unmeasured", result: job.unmeasured("inconclusive", "no model key", reasons) };
}

/**
 * A custom endpoint may need no key. But when GitHub withholds secrets, an empty key more likely means that
 * it was withheld.
 */
export function missingKeys(job: Job, pullRequest: PullRequest | undefined, env: Environment): string[] {
  const missing = job.missingKeys();
  const withheld = pullRequest?.secretless && !keyVariables(job.config).some((name) => env[name]);
  return missing.length === 0 && withheld ? ["OPENAI_API_KEY"] : missing;
}
