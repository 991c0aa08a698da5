import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { parse } from "yaml";
import { canBeBlamed } from "../../core/blame/targets.ts";
import type { Config } from "../../core/domain/config.ts";
import { canonicalJson, valueAt } from "../../core/domain/json.ts";
import type { Result } from "../../core/domain/result.ts";
import type { AcceptRequest } from "../../core/history/acceptance.ts";
import { withJob } from "../../engine/commands/job.ts";
import { PROVIDERS } from "../../engine/model/providers.ts";
import type { Environment } from "../../engine/process/children.ts";
import { version } from "../../engine/process/installation.ts";
import type { Job, MeasureOptions } from "../../engine/session/request.ts";
import { DEFAULT_CONFIG } from "../../engine/store/slug.ts";
import { withAcceptance } from "../accept/acceptance.ts";
import { withShards } from "../artifacts/shards.ts";
import { readLive, recallState } from "../comment/recall.ts";
import { type PullRequest, pullRequestOf } from "../event/event.ts";
import { type Inputs, input } from "../event/inputs.ts";
import { Clone } from "../git/clone.ts";
import { type Commits, type Comparison, resolveCommits } from "../git/commits.ts";
import { progressLog, say, secrets } from "../log.ts";
import type { Step } from "../step.ts";
import { suiteNameOf } from "../suite-name.ts";
import { withSuggestions } from "./causes.ts";
import { type ActionOutcome, repeatedOutcome } from "./outcome.ts";
import { acceptanceForGate, type Precedent, standingOutcome } from "./precedent.ts";
import { keyless, missingKeys, skipped, waiting } from "./unmeasured.ts";

const MODEL_INPUTS = {
  OPENAI_API_KEY: "openai-api-key",
  OPENAI_BASE_URL: "openai-base-url",
  ANTHROPIC_API_KEY: "anthropic-api-key",
  GEMINI_API_KEY: "gemini-api-key",
  AWS_BEARER_TOKEN_BEDROCK: "bedrock-api-key",
};

export async function runSuite(
  step: Step,
  trigger: Comparison,
  inputs: Inputs,
  precedent: Promise<Precedent>,
  publishEarly: (outcome: ActionOutcome) => Promise<void>,
): Promise<ActionOutcome> {
  const clone = await Clone.open(step);
  const commits = await resolveCommits(trigger, inputs, clone);
  const { base, head } = commits;
  step.commit = head.sha;
  say(`Head: ${head.label} (${head.sha}). Base: ${base ? `${base.label} (${base.sha})` : "none"}.`);
  await nameSuite(step, commits, clone);

  const env = modelEnvironment();
  const access = { gitEnv: clone.env, submoduleEnv: clone.submoduleEnv, remoteHistory: true };
  const filter =
    inputs.tags.length > 0 ? { ids: [], tags: inputs.tags, byBaseTags: true as const } : undefined;
  const suite = { config: resolve(step.workspace, step.config), suiteName: input("name") };
  const request = { ...commits, ...access, ...suite, filter, env };
  return withJob({ ...request, secrets, signal: step.signal, onProgress: progressLog() }, async (job) => {
    const pullRequest = pullRequestOf(trigger);
    if (trigger.kind !== "release" && !(await job.touchesWatched())) return skipped(job);
    const awaited = pullRequest && (await awaitedBy(step, job.config.when, pullRequest));
    if (awaited) return waiting(job, awaited);

    const fingerprint = pullRequest && (await fingerprintOf(job, inputs, env));
    const earlier = await precedent;
    const standing = standingOutcome(earlier, head.sha, fingerprint);
    if (standing) return standing;
    const missing = missingKeys(job, pullRequest, env);
    if (missing.length > 0) return keyless(job, missing, pullRequest, inputs);

    const result = await withShardOptions(step, inputs, (options) =>
      trigger.kind === "track"
        ? job.track({ ...options, accept: trackedAcceptance(step) })
        : job.measure({ ...options, acceptance: acceptanceForGate(earlier) }),
    );
    if (step.signal.aborted && result.verdict === "inconclusive") return { kind: "cancelled", result };
    const rival = pullRequest && result.verdict === "pass" && !result.accepted && step.comment !== "never";
    const block = rival && (await blockedMeanwhile(step, pullRequest, fingerprint));
    if (block) return repeatedOutcome(block);
    const outcome: ActionOutcome = { kind: "measured", result, fingerprint };
    if (!job.config.blame || !canBeBlamed(withAcceptance(outcome, earlier.accepted).result)) return outcome;

    await publishEarly({ ...outcome, searching: true });
    const blamed = await job.blame(result, step.out);
    const causes = pullRequest && (await withSuggestions(blamed, clone, pullRequest.head));
    return { ...outcome, result: blamed, causes };
  });
}

/**
 * Reads the suite's name before the job starts, so that an invalid head reports to the same commit status as
 * a valid one.
 */
async function nameSuite(step: Step, { base, head }: Commits, clone: Clone): Promise<void> {
  if (step.suite.key !== step.config || step.config === DEFAULT_CONFIG) return;
  const text = (base && (await clone.configAt(base.sha))) ?? (await clone.configAt(head.sha));
  try {
    const name = valueAt(parse(text ?? "", { logLevel: "silent" }), "/name");
    if (typeof name === "string") step.suite = suiteNameOf(step.suite.key, name);
  } catch {
    // The job itself reports a config that is not valid YAML.
  }
}

/** An empty value is what an unset secret expands to, and counts as unset. */
function modelEnvironment(): Environment {
  const given = Object.entries(MODEL_INPUTS).map(([variable, name]) => [variable, input(name)]);
  return Object.fromEntries([...Object.entries(process.env), ...given].filter(([, value]) => value));
}

/** Inputs that only choose commits, split the work or say where results go cannot change a verdict. */
async function fingerprintOf(job: Job, inputs: Inputs, env: Environment): Promise<string> {
  const endpoints = Object.values(PROVIDERS).map(({ urlEnv }) => env[urlEnv]);
  const parts = [
    await job.fingerprint(),
    version(),
    job.configPath,
    endpoints,
    inputs.withoutKey,
    inputs.tagPattern,
    ...inputs.tags,
  ];
  return createHash("sha256").update(canonicalJson(parts)).digest("hex").slice(0, 32);
}

async function awaitedBy(
  step: Step,
  when: Config["when"],
  pullRequest: PullRequest,
): Promise<string | undefined> {
  if (when.draft && !when.label) return undefined;
  const { draft, labels } = await readLive(step.api, pullRequest.number).catch(() => pullRequest);
  const unlabelled = when.label && !labels.some((label) => label.toLowerCase() === when.label?.toLowerCase());
  const needs = [
    draft && !when.draft && "the draft to be marked ready",
    unlabelled && `the label "${when.label}"`,
  ];
  return needs.filter(Boolean).join(" and ") || undefined;
}

function withShardOptions(
  step: Step,
  { shard, shardsDir }: Inputs,
  measure: (options: MeasureOptions) => Promise<Result>,
): Promise<Result> {
  if (shard !== "merge") return measure({ out: step.out, shard });
  return withShards(step, shardsDir, (shards) => measure({ out: step.out, shards }));
}

function trackedAcceptance({ event }: Step): AcceptRequest | undefined {
  const text = input("accept");
  return text === undefined
    ? undefined
    : { by: event.actor, text, standing: event.name !== "workflow_dispatch" };
}

/** Two simultaneous events start two runs, which would give a regression two chances to pass by luck. */
async function blockedMeanwhile(step: Step, { number }: PullRequest, fingerprint: string | undefined) {
  const state = await recallState(step, number);
  return state?.decided.find((kept) => kept.fingerprint === fingerprint && kept.result.verdict === "blocked");
}
