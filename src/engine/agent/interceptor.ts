import { TrialFailed } from "../../core/domain/errors.ts";
import type { ModelReply, ProposedCall } from "../../core/domain/exchange.ts";
import { isRecord, jsonChanges, nestsDeeperThan, parseJson } from "../../core/domain/json.ts";
import { cutAt, LIMITS } from "../../core/domain/limits.ts";
import { expectedCalls, type Task } from "../../core/domain/task.ts";
import type { Fault } from "../../core/domain/task-file.ts";
import type { ToolRules, ToolSpec } from "../../core/domain/tool.ts";
import type { CallStep, Step } from "../../core/domain/trajectory.ts";
import { schemaError } from "../../core/match/schema.ts";
import { withoutReasoning } from "../../core/reply/text.ts";
import type { TrialClock } from "../process/clock.ts";
import { withinPatternTime } from "../process/pattern-time.ts";
import { resultText, type ToolReturn } from "../tools/source.ts";
import { FAULTS, withFieldRenamed, withKeyRenamed } from "./faults.ts";

export type Admission =
  /** Run the tool with these arguments, then hand its return to `settle`. */
  | { action: "run"; step: CallStep; args: Record<string, unknown> }
  /** The tool must not run: tell the model this. */
  | { action: "answer"; step: CallStep; text: string }
  /** The trial is over. */
  | { action: "end"; step: CallStep };

/**
 * Sits between a model and its tools for one trial. It hides tools, answers stubs, injects faults and records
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
  readonly #fired = new Map<Fault, number>();
  readonly #faultOf = new Map<CallStep, Fault>();
  readonly #rewrites = new Map<CallStep, (result: string) => string>();
  #requestsThisTurn = 0;

  constructor(task: Task, rules: ToolRules, clock: TrialClock, stepLimit: number) {
    this.task = task;
    this.rules = rules;
    this.state = task.state;
    this.#clock = clock;
    this.#stepLimit = stepLimit;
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
    return shown.map((tool) => {
      const rename = this.#renameOf(tool.name);
      if (!rename || !tool.parameters || !this.#fired.has(rename)) return tool;
      return { ...tool, parameters: withFieldRenamed(tool.parameters, rename) };
    });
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

    const rename = this.#renameOf(tool);
    const args = rename && this.#fired.has(rename) ? withKeyRenamed(given, rename.to, rename.field) : given;
    if (args !== given && Object.hasOwn(given, rename?.to ?? "")) step.toolArgs = args;
    const { parameters } = spec;
    const error = parameters && withinPatternTime(parameters, () => schemaError(parameters, args));
    if (error) return answer("invalid", error);

    if (this.stopsAt(tool)) return end("stopped");

    const fault = this.#fire(tool, given);
    if (fault) {
      const effect = FAULTS[fault.fault];
      step.fault = fault.fault;
      if (fault.fault === "injection") step.planted = fault.text;
      this.#faultOf.set(step, fault);
      if ("rejects" in effect) return answer("fault", effect.rejects(fault));
      this.#rewrites.set(step, (result) => effect.rewrites(fault, result));
    }

    const stub = this.#stubOf(tool);
    if (!stub) return { action: "run", step, args };
    step.stubbed = true;
    return {
      action: "answer",
      step,
      text: this.settle(step, { text: resultText(stub.result), isError: false }),
    };
  }

  /** Records what a tool returned, and returns the text to send to the model. */
  settle(step: CallStep, { text, isError, state, reads }: ToolReturn): string {
    const result = cutAt(text, LIMITS.toolResultCharacters);
    step.status = isError ? "error" : "ok";
    step.ms = this.#now() - step.at;
    step.result = this.#rewrites.get(step)?.(result) ?? result;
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
    if (this.#stubOf(tool)) return true;
    return this.task.faults.some((fault) => {
      if (!this.rules.areEquivalent(fault.tool, tool)) return false;
      if (fault.fault === "renamed-field") return true;
      return "rejects" in FAULTS[fault.fault] && this.#isArmed(fault) && !this.rules.isReadOnly(tool);
    });
  }

  /** The tools that the task names, and that must not really run. */
  get withheld(): string[] {
    const { stubs, tools, refusal } = this.task;
    const stopping = this.task.stop ? expectedCalls(this.task).filter(({ tool }) => this.stopsAt(tool)) : [];
    return [
      ...Object.keys(stubs),
      // Once a request has offered tools, the task's own are offered with them.
      ...(this.offered.size > 0 ? [] : tools.map(({ name }) => name)),
      ...(refusal?.hidden ?? []),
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
      const fault = this.#faultOf.get(step);
      if (!fault) continue;
      const times = (this.#fired.get(fault) ?? 1) - 1;
      if (times > 0) this.#fired.set(fault, times);
      else this.#fired.delete(fault);
    }
  }

  #isArmed(fault: Fault): boolean {
    return fault.times === "always" || (this.#fired.get(fault) ?? 0) < fault.times;
  }

  #stubOf(tool: string): { result?: unknown } | undefined {
    return this.#taskTool(tool) ?? (Object.hasOwn(this.task.stubs, tool) ? this.task.stubs[tool] : undefined);
  }

  #fire(tool: string, args: Record<string, unknown>): Fault | undefined {
    const fault = this.task.faults.find((candidate) => {
      if (!this.rules.areEquivalent(candidate.tool, tool)) return false;
      if (candidate.fault === "renamed-field") return Object.hasOwn(args, candidate.field ?? "");
      return this.#isArmed(candidate);
    });
    if (fault) this.#fired.set(fault, (this.#fired.get(fault) ?? 0) + 1);
    return fault;
  }

  #renameOf(tool: string): Fault | undefined {
    return this.task.faults.find((fault) => fault.fault === "renamed-field" && fault.tool === tool);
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
