// The Claude Agent SDK names tools in its prompts, among them deferred ones that are not yet in `tools`.

/** A heading, and then one tool on each line. */
const LIST =
  /^(<available-deferred-tools>|The following (?:deferred )?tools .*:)((?:\n[\w.-]+(?=[ \t]*$|: | [—-] ).*)+)/gm;
/** What each sub-agent may use, in the list of sub-agents. */
const SUB_AGENT_TOOLS = /\(Tools: ([^()\n]+)\)/g;

const nameOn = (line: string) => /^[\w.-]+/.exec(line)?.[0] ?? "";
const linesOf = (list = "") => list.split("\n").slice(1);

export function toolsListedIn(text: string): string[] {
  return [...text.matchAll(LIST)].flatMap(([, , list]) => linesOf(list).map(nameOn));
}

export function withoutListed(text: string, gone: readonly string[]): string {
  return text
    .replace(LIST, (_, heading: string, list: string) =>
      [heading, ...linesOf(list).filter((line) => !gone.includes(nameOn(line)))].join("\n"),
    )
    .replace(SUB_AGENT_TOOLS, (_, names: string) => {
      const left = names.split(", ").filter((name) => !gone.includes(name));
      return `(Tools: ${left.join(", ")})`;
    });
}
