// The parts that the drivers for Python's frameworks share.
import { listed } from "../../core/domain/text.ts";
import type { Target } from "./frameworks/framework.ts";
import { pythonModule } from "./project.ts";
import type { Sources } from "./sources.ts";

interface Parts {
  /** Imports the framework, and defines how an agent answers. */
  answer: string;
  /** Replaces the framework's own way to run an agent. It may use `asked` and `finish`. */
  takeOver?: string;
  /** Sets `reply`, given `agent`. It may use `placeholder`. */
  call: string;
}

const STANDARD_MODULES =
  /\b(asyncio|contextlib|dataclasses|functools|importlib|inspect|json|os|pathlib|runpy|sys|types|typing|uuid)(?=\.\w)(?<![\w.]\.\w+)/g;

const SCRIPT_HELPERS = `def asked(prompt):
    """The script's own prompt if it was built around the user's message, and otherwise that message."""
    return prompt if isinstance(prompt, str) and message in prompt else message


def finish(reply):
    print(reply, file=stdout, flush=True)
    os._exit(0)`;

const PLACEHOLDER = `def placeholder(kind):
    """Calls a class or function with an empty value for each argument that it needs. Gives None if that fails."""
    try:
        if kind.__module__ == "builtins":
            return kind()
        parameters = inspect.signature(kind, eval_str=True).parameters.values()
        needed = [it for it in parameters if it.default is it.empty and "VAR" not in it.kind.name]
        make = getattr(kind, "model_construct", kind)
        return make(**{it.name: None if it.annotation is it.empty else placeholder(it.annotation) for it in needed})
    except Exception as error:
        print(f"No placeholder for {kind}: {error}")`;

export function pythonOpening(body: string, env: Record<string, string>, { entry, sources }: Target): string {
  const settings = Object.entries(env).map(([name, value]) => `os.environ["${name}"] = "${value}"`);
  const paths = pythonModule(entry.file, sources).paths.map(
    (path) => `os.path.abspath(${JSON.stringify(path)})`,
  );
  const code = `${settings.join("\n")}
sys.path[:0] = [${paths.join(", ")}]

# What the agent prints on the way is not its answer.
stdout = open(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)

folder = pathlib.Path(os.environ["PASSGATE_DIR"])
messages = json.loads((folder / "messages.json").read_bytes())
message = messages[-1]["content"]

${body}`;
  const modules = [...new Set(code.match(STANDARD_MODULES))].sort();
  return `${modules.map((name) => `import ${name}\n`).join("")}\n${code}\n`;
}

export function importLine(file: string, name: string, sources: Sources, alias = name): string {
  const { module } = pythonModule(file, sources);
  if (!/^[A-Za-z_][\w.]*$/.test(module))
    return `${alias} = importlib.import_module(${JSON.stringify(module)}).${name}`;
  return `from ${module} import ${name}${alias === name ? "" : ` as ${alias}`}`;
}

export function pythonDriver(target: Target, { answer, takeOver, call }: Parts): string {
  if (target.entry.kind === "script")
    return [answer, SCRIPT_HELPERS, `${takeOver}\n\n${scriptLines(target)}`].join("\n\n\n");
  const ending = `${agentLines(target)}\n${call.startsWith("from ") ? "" : "\n"}${call}\nprint(reply, file=stdout, flush=True)`;
  return [answer, ...(ending.includes("placeholder(") ? [PLACEHOLDER] : []), ending].join("\n\n\n");
}

function scriptLines({ entry, sources }: Target): string {
  const takesArgument = /\bargv\b|\.(add_a|A|a)rgument\(\s*["'][^-]/.test(sources.text(entry.file));
  const module = JSON.stringify(pythonModule(entry.file, sources).module);
  return `# Your script runs as usual until it first starts an agent, which then gets the user's message.
${takesArgument ? "sys.argv[1:] = [message]\n" : ""}runpy.run_module(${module}, run_name="__main__", alter_sys=True)
sys.exit("The script ended without an answer from an agent. Start the agent from this driver instead.")`;
}

function agentLines({ entry, sources }: Target): string {
  if (entry.kind === "script") return "";
  if (entry.kind === "value") {
    const others = entry.others.length > 0 ? `  # Chosen over ${listed(entry.others, 3)}.` : "";
    return importLine(entry.file, entry.name, sources, "agent") + others;
  }
  const made = entry.needsArguments ? `placeholder(${entry.name})` : `${entry.name}()`;
  const mark = entry.needsArguments ? `  # Fill in: call ${entry.name} with its real arguments.` : "";
  return `${importLine(entry.file, entry.name, sources)}\n\nagent = ${entry.isAsync ? `asyncio.run(${made})` : made}${mark}`;
}
