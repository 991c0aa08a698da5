import { UsageError } from "../../core/domain/errors.ts";
import type { ReplyClass } from "../../core/domain/metric.ts";
import type { Label } from "../../core/domain/reading.ts";
import { exchangeKey, labelOf, readReply } from "../../core/reply/read.ts";
import { exchangeAt, knownTools } from "../../core/reply/trial.ts";
import type { Counts } from "../../core/stats/stratified-test.ts";
import { taskOnSide } from "../../core/suite/suite.ts";
import { appendLabel, labelsFileOf } from "../config/labels.ts";
import { loadProject } from "../config/project.ts";
import { readResult } from "../store/results.ts";
import { readTrials } from "../store/trial-log.ts";
import { findRepository } from "../workspace/repository.ts";
import { judgesReading, suiteFor, toolsOfStored } from "./stored-suite.ts";

/** One distinct reply to one request. */
export interface Candidate extends Pick<Label, "request" | "reply"> {
  task: string;
  called: string[];
  /** The tools that a probe hid. */
  hidden: string[];
  /** The class by the built-in rules and the user's patterns. */
  byRules: ReplyClass;
  byJudge?: ReplyClass;
  trials: number;
  /** A trial's outcome depended on a reading, or failed on nothing else. */
  decides: boolean;
  failsAlone: boolean;
}

export interface Calibration {
  /** The labels file, from the repository's root. */
  file: string;
  /** The replies that have no label yet, those most worth labelling first. */
  unlabelled: Candidate[];
  /** Stores a label at once. */
  add(label: Label): void;
  /** How often each reader gives the labelled class, over this run's labelled replies. */
  agreement(): { rules: Counts; judge: Counts };
}

export function isDisputed({ byRules, byJudge }: Candidate): boolean {
  return byJudge !== undefined && byJudge !== byRules;
}

export async function startCalibration(dir: string, config: string): Promise<Calibration> {
  const result = readResult(dir);
  if (result.command === "analyze")
    throw new UsageError(`${dir} holds outcomes made elsewhere, with no replies to label.`);
  const { root, configPath } = await findRepository(config);
  const project = loadProject(root, configPath);
  const suite = suiteFor(project, result);
  const tasks = new Map(suite.tasks.map((task) => [task.id, task]));
  const readers = { patterns: suite.config.replies, labels: [] };

  const candidates = new Map<string, Candidate>();
  for await (const trial of readTrials(dir)) {
    const current = tasks.get(trial.task);
    const sided = current && taskOnSide(suite, current, trial.side);
    const tools = sided ? knownTools(sided.task, sided.rules, toolsOfStored(result, trial), trial.steps) : [];
    const circumstances = {
      task: trial.task,
      called: trial.called,
      hidden: sided?.task.refusal?.hidden ?? [],
    };
    for (const [step, { type }] of trial.steps.entries()) {
      const exchange = type === "answer" ? exchangeAt(trial.steps, step) : undefined;
      if (!exchange?.reply) continue;
      const byRules = readReply({ ...exchange, tools }, readers);
      const candidate = candidates.get(exchangeKey(exchange)) ?? {
        ...exchange,
        ...circumstances,
        byRules: byRules.class,
        trials: 0,
        decides: false,
        failsAlone: false,
      };
      candidates.set(exchangeKey(exchange), candidate);
      // The same reply may be true in a task and false in its probe. The trial that it decides is the one to show.
      if (trial.replyDecides && !candidate.decides) Object.assign(candidate, circumstances);
      candidate.trials++;
      candidate.byJudge ??= judgesReading(trial, { ...byRules, step })?.class;
      candidate.decides ||= !!trial.replyDecides;
      candidate.failsAlone ||= trial.wordingOnly;
    }
  }

  let { labels } = project;
  const location = labelsFileOf(project.folder, configPath);
  const rank = (each: Candidate) => (isDisputed(each) ? 0 : each.failsAlone ? 1 : each.decides ? 2 : 3);
  const agreementOf = (classOf: (candidate: Candidate) => ReplyClass | undefined): Counts => {
    const both = [...candidates.values()].filter((each) => labelOf(each, labels) && classOf(each));
    return {
      trials: both.length,
      passed: both.filter((each) => labelOf(each, labels)?.class === classOf(each)).length,
    };
  };
  return {
    file: location.file,
    unlabelled: [...candidates.values()]
      .filter((each) => !labelOf(each, labels))
      .sort(
        (a, b) =>
          rank(a) - rank(b) || b.trials - a.trials || exchangeKey(a).localeCompare(exchangeKey(b), "en"),
      ),
    add(label) {
      appendLabel(location, label);
      labels = [...labels, label];
    },
    agreement: () => ({
      rules: agreementOf((each) => each.byRules),
      judge: agreementOf((each) => each.byJudge),
    }),
  };
}
