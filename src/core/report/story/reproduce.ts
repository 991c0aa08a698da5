import type { Result } from "../../domain/result.ts";
import type { Section } from "../document.ts";
import { visible } from "../plain-text.ts";
import { byTask, worseTasks } from "./movement.ts";

const COMMANDS = 3;
const LONGEST_COMMAND = 2000;

/** One word to a POSIX shell, written so that no report has to alter it. */
export function shellWord(word: string): string {
  if (/^[\w./:@%+,-][\w./:@%+,=-]*$/.test(word)) return word;
  const quoted = word.replaceAll("'", "'\\''").replaceAll("##[", "##''[").replaceAll("<!--", "<!''--");
  const bytes = (character: string) =>
    [...new TextEncoder().encode(character)]
      .map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`)
      .join("");
  const spelled = [...quoted].map((it) =>
    /[\n\t]/.test(it) || visible(it) !== it ? `'$'${bytes(it)}''` : it,
  );
  return `'${spelled.join("")}'`;
}

/** The command that runs this comparison again, or one task of it. */
export function reproduceCommand(
  { command, base, head, suite, filter }: Result,
  task?: string,
): string | undefined {
  if (command === "analyze") return undefined;
  const words = ["passgate", base?.sha ? "compare" : "run"];
  if (base?.sha) words.push("--base", base.sha);
  if (base?.sha && head.sha && !head.dirty && head.label !== "working tree") words.push("--head", head.sha);
  if (suite.config && suite.config !== "passgate.yml") words.push("--config", suite.config);
  for (const id of task === undefined ? (filter?.ids ?? []) : [task]) words.push("--task", id);
  if (task === undefined) for (const tag of filter?.tags ?? []) words.push("--tag", tag);
  const line = words.map(shellWord).join(" ");
  return line.length <= LONGEST_COMMAND ? line : undefined;
}

export function reproduceSection(result: Result, fetch: readonly string[] = []): Section {
  const title = "Reproduce locally";
  if (result.tasks.length === 0) return { title, blocks: [] };
  const forTasks = byTask(worseTasks(result))
    .slice(0, COMMANDS)
    .flatMap(([task]) => reproduceCommand(result, task.id) ?? []);
  const commands = forTasks.length > 0 ? forTasks : [reproduceCommand(result) ?? []].flat();
  if (commands.length === 0) return { title, blocks: [] };
  const fetching = fetch.length > 0 ? [["git", "fetch", "origin", ...fetch].map(shellWord).join(" ")] : [];
  return {
    title,
    blocks: [{ type: "listing", language: "sh", text: [...fetching, ...commands].join("\n") }],
  };
}
