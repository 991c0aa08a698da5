// The parts that the drivers for JavaScript's frameworks share.
import { posix } from "node:path";
import { listed } from "../../core/domain/text.ts";
import type { Target } from "./frameworks/framework.ts";
import { projectOf } from "./project.ts";
import { providersOf } from "./providers.ts";

interface Parts {
  /** Replaces the framework's own ways to run an agent. It may use `takeOver`, `replaceExports` and `asked`. */
  answer?: string;
  /** Ends in `finish`, or in a call that was taken over, given the agent in `variable`. */
  call: string;
  variable?: string;
}

const TAKE_OVER = `/** Your code's own prompt if it was built around the user's message, and otherwise that message. */
const asked = (prompt) => (typeof prompt === "string" && prompt.includes(message) ? prompt : message);

/** Stands in for a call that starts an agent. Its caller gets a result that never arrives. */
function takeOver(run) {
  const pending = new Proxy(() => {}, { get: () => pending, apply: () => pending });
  return function (...args) {
    run.apply(this, args).then(finish);
    return pending;
  };
}

/** Gives your code these in place of a package's own exports, whether it imports or requires them. */
function replaceExports(name, original, replaced) {
  const require = createRequire(import.meta.url);
  require.cache[require.resolve(name)] = { loaded: true, exports: { ...original, ...replaced } };
  globalThis.replaced = replaced;
  const asUrl = (code) => \`data:text/javascript,\${encodeURIComponent(code)}\`;
  const names = Object.keys(replaced);
  const url = asUrl(\`export * from "\${import.meta.resolve(name)}"; export const { \${names} } = globalThis.replaced;\`);
  register(asUrl(\`export const resolve = (name, context, next) =>
    name === "\${name}" ? { url: "\${url}", shortCircuit: true } : next(name, context);\`));
}`;

const GEMINI = `// The AI SDK's client for Gemini has no variable for its address, so its requests are redirected.
process.env.GOOGLE_GENERATIVE_AI_API_KEY = process.env.GEMINI_API_KEY;
const [GEMINI, send] = ["https://generativelanguage.googleapis.com", fetch];
globalThis.fetch = (url, options) =>
  send(typeof url === "string" ? url.replace(GEMINI, process.env.GOOGLE_GEMINI_BASE_URL) : url, options);`;

const QUESTIONS = `// The script asks for a line at the terminal.
const readline = await import("node:readline");
readline.promises.Interface.prototype.question = async () => message;
readline.Interface.prototype.question = (...args) => args.at(-1)(message);`;

const ROUTE_CALL = `const chat = messages.map(({ role, content }, id) => ({ id: \`\${id}\`, role, parts: [{ type: "text", text: content }] }));
const body = JSON.stringify({ messages: chat, prompt: message });
await POST(new Request("http://localhost/", { method: "POST", body }));`;

export function nodeOpening(body: string, env: Record<string, string>, { sources }: Target): string {
  const settings = Object.entries(env).map(([name, value]) => `process.env.${name} = "${value}";`);
  const modules = body.includes("createRequire")
    ? 'import { createRequire, register } from "node:module";\n'
    : "";
  return `import fs from "node:fs";
${modules}
${settings.join("\n")}

const folder = process.env.PASSGATE_DIR;
const messages = JSON.parse(fs.readFileSync(\`\${folder}/messages.json\`, "utf8"));
const message = messages.at(-1).content;

// What the agent prints on the way is not its answer.
const print = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
for (const [name, write] of Object.entries({ write: fs.write, writeSync: fs.writeSync })) {
  fs[name] = (file, ...rest) => write(file === 1 ? 2 : file, ...rest);
}
const finish = (reply) => print(\`\${reply}\\n\`, () => process.exit(0));
${providersOf(sources).includes("gemini") ? `\n${GEMINI}\n` : ""}
${body}
`;
}

export function nodeDriver(target: Target, { answer, call, variable = "agent" }: Parts): string {
  return [answer && TAKE_OVER, answer, startLines(target, variable, call)].filter(Boolean).join("\n\n");
}

function startLines({ entry, sources }: Target, variable: string, call: string): string {
  const path = JSON.stringify(`../${posix.relative(projectOf(entry.file, sources), entry.file)}`);
  if (entry.kind === "script") {
    const text = sources.text(entry.file);
    return [
      /\.question\(/.test(text) && `${QUESTIONS}\n`,
      "// Your script runs as usual until it first starts an agent, which then gets the user's message.",
      `process.argv.splice(1, Infinity, (await import("node:url")).fileURLToPath(new URL(${path}, import.meta.url))${/\bargv(\[2\]|\.slice)/.test(text) ? ", message" : ""});`,
      `await import(${path});`,
    ]
      .filter(Boolean)
      .join("\n");
  }
  const imported = (alias: string) =>
    `const { ${alias === entry.name ? alias : `${entry.name}: ${alias}`} } = await import(${path});`;
  if (entry.kind === "value") {
    const others = entry.others.length > 0 ? ` // Chosen over ${listed(entry.others, 3)}.` : "";
    return `${imported(variable)}${others}\n${call}`;
  }
  if (entry.name === "POST") return `${imported("POST")}\n${ROUTE_CALL}`;
  if (entry.kind === "function")
    return `${imported("run")}\nawait run(message); // Fill in: any other arguments that it needs.`;
  const made = entry.needsArguments ? "build({}); // Fill in: its real arguments." : "build();";
  return `${imported("build")}\nconst ${variable} = await ${made}\n${call}`;
}
