import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, posix } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import picomatch from "picomatch";
import { Document, isSeq, parseAllDocuments, visit } from "yaml";
import { UsageError } from "../../core/domain/errors.ts";
import { isRecord, jsonText } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import { parseDocuments, readText } from "./documents.ts";
import type { Project } from "./project.ts";
import { findTaskFiles, taskGlobs } from "./task-files.ts";

/** Where new tasks go, from the config's folder: a file of their own if the globs allow one. */
export function fileForNewTasks({ folder, config }: Project, stem: string): string {
  const globs = taskGlobs(config).filter((glob) => !glob.startsWith("!"));
  const candidates = globs.flatMap((glob) => {
    const { base, isGlob } = picomatch.scan(glob);
    const names = ["yml", "yaml", "jsonl", "json"].map((extension) =>
      posix.join(base, `${stem}.${extension}`),
    );
    return isGlob
      ? names.filter((name) => picomatch.isMatch(name, posix.normalize(glob)))
      : extname(glob)
        ? glob
        : names;
  });
  const name = candidates[0] ?? findTaskFiles(folder, globs)[0];
  if (!name) throw new UsageError("No file matches the config's `tasks` globs. Name one with --file.");
  return name;
}

/** Adds tasks at the end of a file, and leaves the rest as it was written. */
export function appendTask(path: string, file: string, ...tasks: object[]): void {
  const text = existsSync(path) ? readText(path, file) : "";
  const lineEnd = text && readFileSync(path).includes("\r\n") ? "\r\n" : "\n";
  const appended = withTasks(text && !text.endsWith("\n") ? `${text}\n` : text, file, tasks).replaceAll(
    "\n",
    lineEnd,
  );
  if (Buffer.byteLength(appended) > LIMITS.fileBytes) {
    const message = `With the new tasks, the file would be larger than ${LIMITS.fileBytes / 2 ** 20} MiB, so nothing was written. Add fewer, or name another file with --file.`;
    throw new UsageError([{ file, message }]);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, appended);
}

function withTasks(text: string, file: string, tasks: object[]): string {
  const extension = extname(file).toLowerCase();
  if (extension === ".jsonl" || extension === ".ndjson")
    return text + tasks.map((task) => `${jsonText(task)}\n`).join("");
  if (extension === ".json") {
    const value = parseDocuments(text, file)[0]?.value ?? [];
    if (isRecord(value) && !("tasks" in value)) return `${jsonText([value, ...tasks], 2)}\n`;
    const list = text.trim() ? text : "[]\n";
    const formattingOptions = { insertSpaces: true, tabSize: 2 };
    // `modify` cannot write a bigint, so it places a string, which the tasks' text then replaces.
    const slot = randomUUID();
    const edits = modify(list, isRecord(value) ? ["tasks", -1] : [-1], slot, { formattingOptions });
    return applyEdits(list, edits).replace(
      new RegExp(`^([ \\t]*)(.*)"${slot}"`, "m"),
      (_, indent, before) =>
        indent +
        before +
        tasks
          .map((task) => jsonText(task, 2))
          .join(",\n")
          .replaceAll("\n", `\n${indent}`),
    );
  }
  const item = tasks.map(yamlItem).join("\n");
  if (parseDocuments(text, file).length === 0) return `${text}${item}`;
  const last = parseAllDocuments(text).at(-1)?.contents;
  const continuesList =
    isSeq(last) && !last.flow && /(^|\n)$/.test(text.slice(0, last.range[0])) && !/^\.\.\.\s*$/m.test(text);
  return `${text}${continuesList ? "\n" : "---\n"}${item}`;
}

function yamlItem(task: object): string {
  const document = new Document([task], { aliasDuplicateObjects: false });
  visit(document, {
    // Unquoted, these would be read as a merge, as a slip of typing, or with other white space.
    Scalar(_, node) {
      if (typeof node.value === "string" && /^<<$|\u00a0|^\s.*\n|^\n|\n\s+$/.test(node.value))
        node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
