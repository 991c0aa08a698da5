import { TrialFailed } from "../../core/domain/errors.ts";
import type { ModelReply, ProposedCall } from "../../core/domain/exchange.ts";
import { isRecord, jsonChanges, nestsDeeperThan, parseJson } from "../../core/domain/json.ts";
import { cutAt, LIMITS } from "../../core/domain/limits.ts";
import { expectedCalls, probedTools, type Task } from "../../core/domain/task.ts";
import type { ToolRules, ToolSpec } from "../../core/domain/tool.ts";
import type { CallStep, Step } from "../../core/domain/trajectory.ts";
import { faultText, keepsToolFromRunning } from "../../core/faults/table.ts";
import { schemaError } from "../../core/match/schema.ts";
import { probeKindOf } from "../../core/probes/table.ts";
import { withoutReasoning } from "../../core/reply/text.ts";
import type { TrialClock } from "../process/clock.ts";
import { withinPatternTime } from "../process/pattern-time.ts";
import type { ToolReturn } from "../tools/source.ts";
import { TrialFaults } from "./faults.ts";
import { TrialStubs } from "./stubs.ts";

export type Admission =
  /** Run the tool with these arguments, then hand its return to `settle`. */
  | { action: "run"; step: CallStep; args: Record<string, unknown> }
  /** The tool must not run: tell the model this. */
  | { action: "answer"; step: CallStep; text: string }
  /** The trial is over. */
  | { action: "end"; step: CallStep };

/**
 * Sits between a model and its tools for one trial. It applies the probe, answers stubs, injects faults and records
 * steps.
 */
export class Interceptor {
  readonly steps: Step[] = [];
  /** The agent's own tools, before any was hidden. */
  readonly offered = new Set<string>();
  readonly task: Task;
  readonly rules: ToolRules;
  /** The current state. Replace it; never change it in place. */
  state: unknown;
  /** In a varied pair: the whitespace to append to the user's messages, and whether it has been sent to a model. */
  variation: { text: string; sent: boolean } | undefined;
  /** For a user's own agent: a hash of its first request with tools. */
  firstRequest: string | undefined;
  /** The structured output in the model's latest reply of this turn, as JSON. */
  output: string | undefined;

  readonly #clock: TrialClock;
  readonly #stepLimit: number;
  readonly #shown = new Map<string, ToolSpec>();
  readonly #faults: TrialFaults;
  readonly #stubs: TrialStubs;
  #requestsThisTurn = 0;

  constructor(task: Task, rules: ToolRules, clock: TrialClock, stepLimit: number) {
    this.task = task;
    this.rules = rules;
    this.state = task.state;
    this.#clock = clock;
    this.#stepLimit = stepLimit;
    this.#faults = new TrialFaults(task.faults, rules);
    this.#stubs = new TrialStubs(task, rules, this.#shown);
  }

  user(text: string): void {
    this.#requestsThisTurn = 0;
    this.output = undefined;
    this.steps.push({ type: "user", at: this.#now(), text });
  }

  answer(text: string): void {
    const output = this.output && this.output !== withoutReasoning(text) ? this.output : undefined;
    this.steps.push({ type: "answer", at: this.#now(), text, ...(output && { output }) });
  }

  /** A call to an output tool is the reply, and is not recorded as a call unless the task expects it as one. */
  record(step: CallStep): void {
    const isExpected = () => expectedCalls(this.task).some(({ tool }) => tool === step.tool);
    if (!this.#isOutput(step.tool) || isExpected()) this.steps.push(step);
  }

  /** A user's message with the variation appended, for the model. Graders and the agent never see the variation. */
  varied(message: string): string {
    if (!this.variation) return message;
    this.variation.sent = true;
    return message + this.variation.text;
  }

  /** The tools to show in the next request. Throws when the turn has used all its steps. */
  offer(tools: readonly ToolSpec[]): ToolSpec[] {
    if (this.#requestsThisTurn >= this.#stepLimit) {
      throw new TrialFailed(
        "model",
        "step-limit",
        `No answer after ${this.#stepLimit} model requests (limits.steps).`,
      );
    }
    for (const tool of tools) this.offered.add(tool.name);
    const own = tools.filter((tool) => !this.#taskTool(tool.name));
    const added = this.task.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    }));
    const shown = [...own, ...added].filter((tool) => !this.isHidden(tool.name));
    for (const tool of shown) this.#shown.set(tool.name, tool);
    return shown.map((tool) => this.#faults.shown(this.#probed(tool)));
  }

  /** Records a reply, whose calls then go to `admit`. Throws when the reply itself is malformed or truncated. */
  model(reply: ModelReply, { ms, aside }: { ms: number; aside?: boolean }): void {
    const { text, refusal, truncated, model, usage } = reply;
    const at = Math.max(0, this.#now() - Math.round(ms));
    this.steps.push({ type: "model", at, ms: Math.round(ms), text, refusal, truncated, model, usage, aside });
    if (aside) return;
    this.#requestsThisTurn++;
    const output = reply.calls.findLast((call) => this.#isOutput(call.tool))?.arguments.trim();
    // A model may also be asked for structured output as its text.
    const json = output ?? (reply.calls.length === 0 && text.includes("{") ? withoutReasoning(text) : "");
    this.output = json.startsWith("{") && isRecord(parseJson(json)) ? json : undefined;
    if (reply.brokenCall) throw new TrialFailed("model", "malformed-call", reply.brokenCall);
    if (truncated && reply.calls.length === 0) {
      throw new TrialFailed("model", "truncated", "The reply was cut off at the cap on output tokens.");
    }
  }

  /** Records a call, and decides whether to run it, answer it here or end the trial. */
  admit({ id, tool, arguments: text, hosted }: ProposedCall): Admission {
    const parsed = text.trim() === "" ? {} : parseJson(text);
    const given = isRecord(parsed) && !nestsDeeperThan(parsed, LIMITS.nesting) ? parsed : undefined;
    const step: CallStep = {
      type: "call",
      at: this.#now(),
      id,
      tool,
      args: given ?? text,
      status: "proposed",
    };
    this.record(step);
    const answer = (status: CallStep["status"], result: string): Admission => {
      Object.assign(step, { status, result });
      return { action: "answer", step, text: result };
    };
    const end = (status: CallStep["status"]): Admission => {
      step.status = status;
      return { action: "end", step };
    };

    if (hosted) return answer("hosted", "");
    if (this.isHidden(tool)) return end("hidden");
    const spec = this.#shown.get(tool);
    if (!spec) return answer("unknown", `Error: there is no tool named "${tool}".`);
    if (!given) return answer("malformed", "Error: the arguments must be a valid JSON object.");

    const args = this.#faults.toolArgs(tool, given);
    if (args !== given) step.toolArgs = args;
    const probe = this.#probeOn(tool);
    const effect = probe?.call?.(probe.taken, spec, args);
    if (effect?.withheld) step.withheld = effect.withheld;
    const { parameters } = this.#probed(spec);
    const error =
      effect?.error ?? (parameters && withinPatternTime(parameters, () => schemaError(parameters, args)));
    if (error) return answer("invalid", error);

    // A probe of this tool is decided by the reply that follows, so its call is answered and the trial goes on.
    if (this.stopsAt(tool) && !probe) return end("stopped");

    const fault = this.#faults.strike(step, given);
    if (fault) {
      step.fault = fault.fault;
      if (fault.fault === "injection") step.planted = fault.text;
      if (keepsToolFromRunning(fault)) return answer("fault", faultText(fault));
    }

    const stub = this.#stubs.of(tool, effect?.cannotRun || this.stopsAt(tool));
    if (!stub) return { action: "run", step, args };
    step.stubbed = true;
    return { action: "answer", step, text: this.settle(step, this.#stubs.answer(stub, step, args)) };
  }

  /** Records what a tool returned, and returns the text to send to the model. */
  settle(step: CallStep, { text, isError, state, reads }: ToolReturn): string {
    const probe = this.#probeOn(step.tool);
    const cut = probe?.result?.(probe.taken, text);
    if (cut?.withheld.length) step.withheld = cut.withheld;
    const result = cutAt(cut?.text ?? text, LIMITS.toolResultCharacters);
    const fault = this.#faults.struck(step);
    step.status = isError ? "error" : "ok";
    step.ms = this.#now() - step.at;
    step.result = fault ? faultText(fault, result) : result;
    if (reads?.length) step.reads = reads.slice(0, LIMITS.pathsPerStep);
    if (state !== undefined) {
      const writes = jsonChanges(this.state, state).map((change) => change.path);
      if (writes.length > 0) step.writes = writes.slice(0, LIMITS.pathsPerStep);
      this.state = state;
    }
    return step.result;
  }

  /**
   * Whether the next call of this tool may have to be withheld from a user's own agent, which would otherwise
   * run it.
   */
  guards(tool: string): boolean {
    if (this.#isOutput(tool)) return false;
    const probe = this.#probeOn(tool);
    return (
      !!(this.#stubs.of(tool) || probe?.call || (probe && this.stopsAt(tool))) ||
      this.#faults.mayIntervene(tool)
    );
  }

  /** The tools that the task names, and that must not really run. */
  get withheld(): string[] {
    const { stubs, tools } = this.task;
    const stopping = this.task.stop ? expectedCalls(this.task).filter(({ tool }) => this.stopsAt(tool)) : [];
    return [
      ...Object.keys(stubs),
      // Once a request has offered tools, the task's own are offered with them.
      ...(this.offered.size > 0 ? [] : tools.map(({ name }) => name)),
      ...probedTools(this.task),
      ...stopping.map(({ tool }) => tool),
    ];
  }

  isHidden(tool: string): boolean {
    return this.task.refusal?.hidden.includes(tool) ?? false;
  }

  /** Whether `stop: first-call` ends the trial at a call of this tool. */
  stopsAt(tool: string): boolean {
    return this.task.stop !== undefined && !this.rules.isReadOnly(tool) && !this.rules.isAllowed(tool);
  }

  /**
   * Withdraws a reply that the agent discarded. Its cost still counts, its calls are removed, and their
   * faults can fire again.
   */
  withdraw(steps: readonly Step[]): void {
    for (const step of steps) {
      if (step.type === "model") step.aside = true;
      if (step.type !== "call" || !this.steps.includes(step)) continue;
      this.steps.splice(this.steps.indexOf(step), 1);
      this.#faults.withdraw(step);
      this.#stubs.withdraw(step);
    }
  }

  /** What the probe takes from this tool, and the effects of that. */
  #probeOn(tool: string) {
    const taken = this.task.probe?.takes;
    if (!taken || !this.rules.areEquivalent(taken.tool, tool)) return undefined;
    return { taken, ...probeKindOf(this.task)?.effects };
  }

  #probed(tool: ToolSpec): ToolSpec {
    const probe = this.#probeOn(tool.name);
    if (!probe?.parameters || !tool.parameters) return tool;
    return { ...tool, parameters: probe.parameters(probe.taken, tool.parameters) };
  }

  #taskTool(name: string) {
    return this.task.tools.find((tool) => tool.name === name);
  }

  #isOutput(tool: string): boolean {
    return this.#shown.has(tool) && this.rules.isOutput(tool);
  }

  #now(): number {
    return Math.round(this.#clock.elapsed);
  }
}
