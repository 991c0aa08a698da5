import { pathToFileURL } from "node:url";
import { messageOf } from "../../core/domain/errors.ts";
import { isRecord, jsonText, mapLeaves } from "../../core/domain/json.ts";
import { unwrapTool } from "../../core/domain/tool-definition.ts";
import type { Check, Tool } from "../../index.ts";
import type { Environment } from "./children.ts";
import { watchReads } from "./state-reads.ts";
import { cameAsText, received, sendExactly } from "./worker-channel.ts";
import type { WorkerCalls, WorkerReply, WorkerRequest } from "./worker-protocol.ts";

const exported = new Map<string, unknown>();
let trialEnv: Environment = {};

const handlers: {
  [K in keyof WorkerCalls]: (request: WorkerCalls[K]["request"]) => Promise<WorkerCalls[K]["reply"]>;
} = {
  async load({ modules, cacheDir }) {
    const isTypeScript = (path: string) => /\.[cm]?tsx?$/.test(path);
    const jiti = modules.some(isTypeScript) ? await import("jiti/static") : undefined;
    const loader = jiti?.createJiti(`${process.cwd()}/`, { fsCache: cacheDir, tsconfigPaths: true });
    for (const path of modules) {
      let value: unknown =
        loader && isTypeScript(path)
          ? await loader.import(path, { default: true })
          : await import(/* webpackIgnore: true */ pathToFileURL(path).href);
      // CommonJS compiled from a default export has it one level further down.
      while (isRecord(value) && value.default !== undefined && value.default !== value) value = value.default;
      exported.set(path, value);
    }
    return null;
  },

  async list({ module }) {
    return toolsOf(module).map(({ result, run, ...others }) => {
      const definition = unwrapTool(others) as Tool;
      const { name, parameters } = definition;
      if (isRecord(parameters) && "~standard" in parameters && "parse" in parameters) {
        throw new Error(
          `the parameters of ${name} must be JSON Schema; with Zod, pass z.toJSONSchema(schema)`,
        );
      }
      const misnamed = Object.keys(others).find((key) => /^(execute|handler|invoke|call|fn|func)$/.test(key));
      if (misnamed && !run)
        throw new Error(`the tool ${name} has \`${misnamed}\`, but passgate calls \`run\`. Rename it`);
      return definition;
    });
  },

  async call({ module, tool: name, args, state, dir, env }) {
    const tool = toolsOf(module).find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`the module no longer exports ${name}`);
    enterTrial({ ...env, PASSGATE_DIR: dir });
    const stopWatching = watchReads(state);
    const context = { state, dir, env };
    let outcome: { result?: unknown; thrown?: string };
    try {
      const result = tool.run ? await tool.run(args, context) : tool.result;
      // Serialised while reads are watched, since whatever is returned has been read.
      outcome = { result: typeof result === "string" ? result : jsonText(result, undefined, asJson) };
    } catch (error) {
      outcome = {
        thrown: isRecord(error) && !(error instanceof Error) ? jsonText(error) : messageOf(error),
      };
    }
    return { ...outcome, reads: stopWatching(), state: context.state };
  },

  async check({ module, context }) {
    const check = exported.get(module);
    if (typeof check !== "function") throw new Error("its default export must be a function");
    enterTrial({ ...context.env, PASSGATE_DIR: context.dir });
    let outcome: unknown;
    try {
      outcome = await (check as Check<unknown>)(context);
    } catch (error) {
      return { passed: false, detail: messageOf(error) };
    }
    if (outcome === undefined || typeof outcome === "boolean") return { passed: outcome ?? true };
    if (isRecord(outcome) && typeof outcome.passed === "boolean") {
      return {
        passed: outcome.passed,
        detail: outcome.detail === undefined ? undefined : String(outcome.detail),
      };
    }
    throw new Error("it must return nothing, a boolean or { passed, detail }");
  },
};

/** JSON.stringify would turn a Map, an Error or a Set into `{}`. */
function asJson(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Error) return value.message;
  return value instanceof Set ? [...value] : value;
}

/** Users' code gets a bigint only where a number would have other digits, so that amounts such as 10^18 stay numbers. */
function asNumberIfExact(value: unknown): unknown {
  return typeof value === "bigint" && String(Number(value)) === String(value) ? Number(value) : value;
}

/** Users' code that is handed a bigint can still call `JSON.stringify`. Node 20 can only write it as a string. */
function letBigintsBeWritten(): void {
  if ("toJSON" in BigInt.prototype) return;
  const { rawJSON = String } = JSON as { rawJSON?: (text: string) => unknown };
  Object.defineProperty(BigInt.prototype, "toJSON", {
    configurable: true,
    writable: true,
    value(this: bigint) {
      return rawJSON(String(this));
    },
  });
}

function toolsOf(module: string): Tool<unknown>[] {
  const tools = exported.get(module);
  if (!Array.isArray(tools) || !tools.every(isRecord))
    throw new Error("its default export must be a list of tools");
  const unwrapped = tools.map((tool) => ({ ...tool, ...[tool.function, tool.toolSpec].find(isRecord) }));
  return unwrapped as unknown as Tool<unknown>[];
}

function enterTrial(env: Environment): void {
  for (const name of Object.keys(trialEnv)) delete process.env[name];
  trialEnv = env;
  Object.assign(process.env, env);
}

/** The worker's side of the protocol. */
export function serveWorker(): void {
  const send = (reply: WorkerReply) => sendExactly((message) => process.send?.(message), reply);
  process.on("disconnect", () => process.exit());
  process.on("message", async (message) => {
    if (cameAsText(message)) letBigintsBeWritten();
    const { type, request } = (
      cameAsText(message) ? mapLeaves(received(message), asNumberIfExact) : message
    ) as WorkerRequest;
    try {
      send({ passgate: "reply", reply: await handlers[type](request as never) });
    } catch (error) {
      send({ passgate: "error", message: messageOf(error) });
    }
  });
}
