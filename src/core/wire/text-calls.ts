// Calls that a model writes into its text, for an agent that runs them as code or parses them itself.
import { withoutReasoning } from "../reply/text.ts";

/** A block is often left open, because its closing mark is the request's stop sequence. */
const CODE =
  /```[^\n`]*\n.*?(?:```|$)|<(code|python|execute\w*|tool_code)>.*?(?:<\/\1>|$)|"code"\s*:\s*"(?:[^"\\]|\\.)*/gs;
const ARGUMENTS_KEY = /["'](?:arguments|args|parameters|params|input|(?:action|tool)_input)["']\s*:/;

/** Whether the text calls this tool or, without a name, any tool. Prose that mentions a tool is not a call. */
export function callsInText(reply: string, tool?: string): boolean {
  const text = withoutReasoning(reply);
  const name = tool === undefined ? "[\\w.-]+" : tool.replace(/[^\w]/g, (mark) => `[\\${mark}_]`);
  const has = (pattern: string, within = text) => new RegExp(pattern, "m").test(within);
  // Code inside a JSON string has its line breaks escaped.
  const code = (text.match(CODE) ?? []).join("\n").replace(/\\[nt]/g, "\n");
  return (
    has(`(?<![\\w-])${name}\\(`, code) ||
    has(`^[ \\t[]*(?:\\w+ *= *)?(?:print\\(|await )?(?:\\w+\\.)?${name}\\((?!s\\))`) ||
    has(`^[ \\t*]*Action[ \\d*]*:[ \\t*\`]*${name}(?:[ *\`]*\\n[\\s*]*Action ?[\\d ]*Input|[[(])`) ||
    has(
      `<(?:function=|(?:invoke|function|tool|tool_call) name=["']|(?:tool_name|tool_call)>\\s*)${name}(?![\\w-])`,
    ) ||
    (tool !== undefined && has(`<${name}>\\s*[<{]`)) ||
    (ARGUMENTS_KEY.test(text) &&
      has(`["'](?:name|tool|tool_name|function|action)["']\\s*:\\s*["']${name}["']`))
  );
}
