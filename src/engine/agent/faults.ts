import type { Fault } from "../../core/domain/task-file.ts";
import type { ToolRules, ToolSpec } from "../../core/domain/tool.ts";
import type { CallStep } from "../../core/domain/trajectory.ts";
import { FAULTS, keepsToolFromRunning } from "../../core/faults/table.ts";
import type { Fields } from "../../core/wire/fields.ts";

/** Decides which of one trial's calls its faults strike. */
export class TrialFaults {
  readonly #faults: readonly Fault[];
  readonly #rules: ToolRules;
  /** The calls that were about to reach their tool, each with the fault that struck it. */
  readonly #calls = new Map<CallStep, Fault | undefined>();

  constructor(faults: readonly Fault[], rules: ToolRules) {
    this.#faults = faults;
    this.#rules = rules;
  }

  /** The first fault that is due for this call, which is then counted. */
  strike(step: CallStep, args: Fields): Fault | undefined {
    const faults = this.#on(step.tool);
    if (faults.length === 0) return undefined;
    const fault = faults.find((each) => {
      const earlier = [...this.#calls.keys()].filter(({ tool }) =>
        this.#rules.areEquivalent(each.tool, tool),
      );
      if (earlier.length < (each.after ?? 0)) return false;
      return FAULTS[each.fault].strikes?.(each, args) ?? !this.#isSpent(each);
    });
    this.#calls.set(step, fault);
    return fault;
  }

  struck(step: CallStep): Fault | undefined {
    return this.#calls.get(step);
  }

  /** Whether a call may have to be rejected or changed before it reaches the tool. A read may as well run. */
  mayIntervene(tool: string): boolean {
    return this.#on(tool).some(
      (fault) =>
        FAULTS[fault.fault].afterwards ||
        (keepsToolFromRunning(fault) && !this.#isSpent(fault) && !this.#rules.isReadOnly(tool)),
    );
  }

  /** The tool as the faults so far have left it. */
  shown(tool: ToolSpec): ToolSpec {
    const parameters =
      tool.parameters &&
      this.#lasting(tool.name).reduce(
        (schema, { fault, afterwards }) => afterwards.parameters(fault, schema),
        tool.parameters,
      );
    return parameters === tool.parameters ? tool : { ...tool, parameters };
  }

  /** The model's arguments under the tool's own names. */
  toolArgs(tool: string, args: Fields): Fields {
    return this.#lasting(tool).reduce(
      (given, { fault, afterwards }) => afterwards.toolArgs(fault, given),
      args,
    );
  }

  withdraw(step: CallStep): void {
    this.#calls.delete(step);
  }

  #on(tool: string): Fault[] {
    return this.#faults.filter((fault) => this.#rules.areEquivalent(fault.tool, tool));
  }

  #lasting(tool: string) {
    return this.#faults.flatMap((fault) => {
      const { afterwards } = FAULTS[fault.fault];
      return afterwards && fault.tool === tool && this.#timesStruck(fault) > 0 ? { fault, afterwards } : [];
    });
  }

  #timesStruck(fault: Fault): number {
    return [...this.#calls.values()].filter((each) => each === fault).length;
  }

  #isSpent(fault: Fault): boolean {
    return fault.times !== "always" && this.#timesStruck(fault) >= fault.times;
  }
}
