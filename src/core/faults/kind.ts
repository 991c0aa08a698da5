import type { Fault } from "../domain/task-file.ts";

type Fields = Record<string, unknown>;

/** One way in which a tool can fail. */
export interface FaultDefinition {
  /** The keys that a fault of this kind must have. */
  needs?: (keyof Fault)[];
  /** The error that the model is told, which a fault's own `message` replaces. */
  error?(fault: Fault): string;
  /** What the model is told in place of the tool's result, where that is no error. */
  rewrite?(fault: Fault, result: string): string;
  /** The tool runs, but the model cannot learn how that went. */
  losesResult?: true;
  /**
   * Whether the agent may stop and report the failure. By default it may once a fault is set to strike `always`,
   * and must otherwise work around it.
   */
  excusesStopping?: boolean;
  /** Chooses the calls that fail by their arguments, in place of `times`. */
  strikes?(fault: Fault, args: Fields): boolean;
  /** Once it has struck: the tool's schema as the model is shown it, and the model's arguments as the tool needs them. */
  afterwards?: {
    parameters(fault: Fault, schema: Fields): Fields;
    toolArgs(fault: Fault, args: Fields): Fields;
  };
}
