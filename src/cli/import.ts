import { relative } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { describeOrigin, type Skip } from "../core/conversations/conversation.ts";
import type { Kind } from "../core/conversations/redaction/stand-ins.ts";
import { groupBy } from "../core/domain/collections.ts";
import { UsageError } from "../core/domain/errors.ts";
import { counted, listed } from "../core/domain/text.ts";
import { inert, oneLine } from "../core/report/plain-text.ts";
import { type ImportOptions, type ImportOutcome, importTasks } from "../engine/commands/import.ts";
import { positiveInteger, type WorkingTreeOptions, withExamples, withWorkingTree } from "./options.ts";
import { print, secrets } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & Omit<ImportOptions, "files">;

const NOUNS: Record<Kind, [string, string?]> = {
  secret: ["secret"],
  email: ["e-mail address", "e-mail addresses"],
  phone: ["phone number"],
  card: ["card number"],
};

const PLACES_SHOWN = 10;

export function registerImport(program: Command): void {
  const command = program
    .command("import")
    .description("turn production conversations into tasks, with no model call")
    .argument(
      "<file...>",
      "OpenTelemetry GenAI or OpenInference traces, or JSON Lines of { messages, tools }",
    );
  withWorkingTree(command)
    .option("--sample <count>", "take this many conversations, chosen to cover the tools", positiveInteger)
    .option("--seed <number>", "the seed of the sample", seedOf, 1)
    .option("--file <file>", "the task file to append to (default: imported.yml among the tasks)");
  withExamples(command, [
    "passgate import traces.json",
    "passgate import logs/*.jsonl --sample 50 --file evals/production.yml",
  ]).action(async (files: string[], options: Options) => {
    const outcome = await withRequest(options, (request) => importTasks(request, { ...options, files }));
    if (!outcome.saved && outcome.present === 0)
      throw new UsageError(["Nothing was imported.", ...skippedLines(outcome.skipped)].join("\n"));
    const sections = report(outcome).filter((lines) => lines.length > 0);
    print(inert(secrets.redact(sections.map((lines) => lines.join("\n")).join("\n\n"))));
  });
}

function seedOf(text: string): number {
  if (!/^\d{1,9}$/.test(text))
    throw new InvalidArgumentError("It must be a whole number of at most 9 digits.");
  return Number(text);
}

function report(outcome: ImportOutcome): string[][] {
  const { added, saved, skipped, conversations } = outcome;
  const read = `Read ${counted(conversations, "conversation")}`;
  if (!saved) return [[`${read}, and added no task.`], skippedLines(skipped)];
  const marked = added.filter(({ review }) => review.length > 0);
  return [
    [`${read}, and added ${counted(added.length, "task")} to ${relative(process.cwd(), saved.path)}.`],
    skippedLines(skipped),
    marked.length === 0
      ? []
      : [
          `Review ${counted(marked.length, "task")}, which ${marked.length === 1 ? "has" : "have"} the tag \`review\`:`,
          ...marked.map(({ task, review }) => `  ${task.id}: ${oneLine(review.join(" "))}`),
        ],
    notes(outcome),
    [
      "These tasks expect what the agent did in production. Edit them into what it should do, then run: passgate check",
    ],
  ];
}

function skippedLines(skipped: Skip[]): string[] {
  const lines = [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, alike]) => [
    `  ${alike.length.toLocaleString("en-US")} × ${oneLine(reason)}`,
    `      ${oneLine(
      listed(
        alike.map(({ origin }) => describeOrigin(origin)),
        PLACES_SHOWN,
      ),
    )}`,
  ]);
  return lines.length > 0 ? [`Skipped ${skipped.length.toLocaleString("en-US")}:`, ...lines] : [];
}

function notes({ replaced, guessed, uncovered, toolsKnown, saved }: ImportOutcome): string[] {
  const counts = Object.entries(NOUNS).flatMap(([kind, nouns]) => {
    const count = replaced[kind as Kind];
    return count ? counted(count, ...nouns) : [];
  });
  const about = (tools: string[], sentence: string) =>
    tools.length > 0 && `${sentence}: ${listed(tools, 30)}.`;
  return [
    about(uncovered, "The sample is too small to cover these tools"),
    about(
      guessed.reads,
      "It is a guess that these tools only read. If they do, add them to `readOnly` in the config",
    ),
    about(guessed.writes, "It is a guess that these tools write, so their calls are expected"),
    !toolsKnown &&
      "Your agent's tools show only when it runs. Delete any task that expects a tool which it no longer has.",
    !saved?.inSuite && "The config's `tasks` globs do not match that file. Add it to them.",
    counts.length > 0 && `Replaced with stand-ins: ${counts.join(", ")}.`,
    "Warning: names, postal addresses and other personal details remain. Read the tasks before you commit them.",
  ].filter((note) => note !== false);
}
