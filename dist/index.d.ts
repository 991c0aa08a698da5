export interface ToolContext<State = Record<string, unknown>> {
    /** The trial's own copy of the task's state. Change it in place; it must stay JSON. */
    state: State;
    /** The trial's scratch folder. */
    dir: string;
    /** What `hooks.before` printed. These are in `process.env` too. */
    env: Record<string, string>;
}
/** A tool module's default export is a list of these. */
export interface Tool<State = Record<string, unknown>, Args = Record<string, unknown>> {
    name: string;
    description?: string;
    /** JSON Schema. Every call is validated against it before `run`. */
    parameters?: Record<string, unknown>;
    readOnly?: boolean;
    /** What every call returns, for a tool with no `run`. */
    result?: unknown;
    /** Text goes to the model as it is, any other value as JSON, and a thrown error as its message. */
    run?(args: Args, context: ToolContext<State>): unknown;
}
export interface CheckContext<State = Record<string, unknown>> extends ToolContext<State> {
    /** The task's id. */
    task: string;
    /** The agent's last reply. */
    answer: string;
    calls: {
        tool: string;
        args: unknown;
        status: string;
        result?: string;
    }[];
}
/** Returning nothing passes, and throwing fails, so assertions work as they are. */
export type CheckOutcome = boolean | {
    passed: boolean;
    detail?: string;
} | undefined;
/** A check module's default export. */
export type Check<State = Record<string, unknown>> = (context: CheckContext<State>) => CheckOutcome | void | Promise<CheckOutcome> | Promise<void>;
