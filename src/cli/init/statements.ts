// A rough reading of a source file's top level, which is enough to tell what importing or running it does.
import { isPython } from "./project.ts";

export interface Statement {
  file: string;
  /** Without comments and long strings, and with its decorators. */
  text: string;
  /** `code` defines nothing, and runs when the file does. */
  kind: "import" | "function" | "class" | "value" | "code";
  name: string;
  isExported: boolean;
}

const PYTHON_NOISE = /("""|''')[\s\S]*?\1|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;
const NODE_NOISE = /(`)(?:\\.|[^`\\])*`|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;
const START = /(?<!^@(?:.|\n[\s)])*)\n(?=[^\s)\]}.]|$)(?!(?:else|elif|except|finally)\b)/m;

const KINDS: [Statement["kind"], RegExp][] = [
  ["import", /^(?:import\b(?!\()|from |(?:export )?(?:type|interface) |export [{*])()/],
  ["function", /^(?:@[\s\S]*?\n)?(?:export )?(?:default )?(?:async )?(?:def|function\*?) ?(\w*)\s*[(<[]/],
  ["function", /^(?:export )?const (\w+)[^=\n]*=\s*(?:async\s*)?(?:function\b|\w+\s*=>|\([^)]*\)[^=\n]*=>)/],
  ["class", /^(?:@[\s\S]*?\n)?(?:export )?(?:default )?class (\w+)/],
  ["value", /^(?:export )?(?:(?:const|let|var) )?(\w+)\s*(?::[^=\n]+)?=(?!=)/],
  ["value", /^export (default)\b/],
];

export function statementsOf(file: string, source: string): Statement[] {
  const code = source
    .replaceAll("\r\n", "\n")
    .replace(isPython(file) ? PYTHON_NOISE : NODE_NOISE, (_, long, short) => (long ? '""' : (short ?? "")))
    .replace(/\n\s*\n/g, "\n");
  const listed = [...code.matchAll(/^export \{([^}]*)\}(?! from)/gm)].flatMap(([, names = ""]) =>
    names.split(","),
  );
  const exported = listed.map((name) => name.trim());
  return code
    .trim()
    .split(START)
    .map((text) => {
      const [kind = "code", pattern] = KINDS.find(([, start]) => start.test(text)) ?? [];
      const name = text.startsWith("export default") ? "default" : (pattern?.exec(text)?.[1] ?? "");
      const isExported = isPython(file) || text.startsWith("export ") || exported.includes(name);
      return { file, text, kind, name, isExported };
    });
}

/** Whether a function has a parameter without a default. */
export function needsArguments({ text }: Statement): boolean {
  const list = /^(?!@|\s|\)).*?\(((?:[^()]|\([^()]*\))*)\)/m.exec(text)?.[1] ?? "";
  return list
    .replace(/\([^()]*\)|\[[^=]*\]|\{[^{}]*\}|<[^=]*>/g, "_")
    .split(",")
    .some((parameter) => /^\s*\w/.test(parameter) && !/[=?]/.test(parameter));
}

/** A Python statement without the functions that it defines and does not call, such as a graph's nodes. */
export function withoutCallbacks({ file, kind, text }: Statement): string {
  if (!isPython(file) || kind === "class") return text;
  return text
    .replace(/^( +)(?:async )?def (\w+)\(.*(?:\n\1[\s)].*)*/gm, (inner, _, name) =>
      text.replace(inner, "").includes(`${name}(`) ? inner : "",
    )
    .replace(/\blambda\b.*/g, "");
}
