import { existsSync, readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { withExactIntegers } from "../../core/domain/integers.ts";
import { nestsDeeperThan } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Path } from "../../core/domain/paths.ts";
import type { Document } from "./document.ts";
import { parseYaml } from "./yaml.ts";

/** The part of a document under a path. */
export function partOf(document: Document, value: unknown, prefix: Path): Document {
  return {
    file: document.file,
    value,
    lineOf: (path) => document.lineOf([...prefix, ...path]),
    typedAt: (path) => document.typedAt?.([...prefix, ...path]),
  };
}

const READ_FAILURES: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "The file is not UTF-8 text. Save it with the encoding UTF-8.",
};

export const LFS_FIX =
  "The file is a Git LFS pointer, and its content was not fetched. Install git-lfs, run `git lfs install` and " +
  "`git lfs fetch`, or keep the file out of LFS.";

/** The LFS specification keeps a pointer below this size. */
const LFS_POINTER_BYTES = 1024;
const LFS_POINTER = /^version https:\/\/(git-lfs|hawser)\.github\.com\/spec\/v1\r?\n(.*\r?\n)*oid sha256:/;

export function isLfsText(text: string): boolean {
  return text.length < LFS_POINTER_BYTES && LFS_POINTER.test(text);
}

export function isLfsPointer(path: string): boolean {
  const stats = existsSync(path) && statSync(path);
  return !!stats && stats.isFile() && stats.size < LFS_POINTER_BYTES && isLfsText(readFileSync(path, "utf8"));
}

export function readText(path: string, file = path, mostBytes: number = LIMITS.fileBytes): string {
  try {
    if (isLfsPointer(path)) throw new Error(LFS_FIX);
    if (statSync(path).size > mostBytes) {
      throw new Error(`The file is larger than ${mostBytes / 2 ** 20} MiB. Split it.`);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    const message = READ_FAILURES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new UsageError([{ file, message }]);
  }
}

/** The documents of a YAML file, the lines of a JSON Lines file, or the one value of a JSON file. */
export function parseDocuments(text: string, file: string): Document[] {
  if (/^\s*```/.test(text)) {
    throw new UsageError([
      { file, line: 1, message: "The file starts with a Markdown code fence. Remove the ``` lines." },
    ]);
  }
  const kind = extname(file).toLowerCase();
  if (kind === ".json") return text.trim() ? [parseJsonDocument(text, file, 0)] : [];
  if (kind !== ".jsonl" && kind !== ".ndjson") return parseYaml(text, file);
  if (/^\s*[[{]\s*\n/.test(text)) {
    const message =
      "JSON Lines needs one whole value on each line, but this value spans several lines. Name the file .json.";
    throw new UsageError([{ file, line: 1, message }]);
  }
  return text
    .split("\n")
    .flatMap((line, index) => (/^\s*($|#|\/\/)/.test(line) ? [] : parseJsonDocument(line, file, index)));
}

export function readDocument(path: string, file: string): Document {
  const [first, second] = parseDocuments(readText(path, file), file);
  if (!first) throw new UsageError([{ file, line: 1, message: "The file is empty." }]);
  if (second) {
    const message = "A second document starts here, and this file can hold only one. Join them.";
    throw new UsageError([{ file, line: second.lineOf([]), message }]);
  }
  return first;
}

function parseJsonDocument(text: string, file: string, linesBefore: number): Document {
  const lineAt = (offset: number) => linesBefore + text.slice(0, offset).split("\n").length;
  const fail = (offset: number, message: string) => new UsageError([{ file, line: lineAt(offset), message }]);
  const tooDeep = `Values nest more than ${LIMITS.nesting} deep. Flatten them.`;
  const options = { allowTrailingComma: true };
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = withExactIntegers(parse(text, errors, options), text);
  } catch {
    throw fail(0, tooDeep);
  }
  if (errors[0]) {
    const problem = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    const found = text.slice(errors[0].offset).split("\n", 1)[0]?.slice(0, 40);
    throw fail(
      errors[0].offset,
      `This is not valid JSON: ${problem} at ${found ? `\`${found}\`` : "the end"}.`,
    );
  }
  if (nestsDeeperThan(value, LIMITS.nesting)) throw fail(0, tooDeep);

  let tree: Node | undefined;
  const lineOf = (path: Path): number => {
    tree ??= parseTree(text, [], options);
    const node = tree && findNodeAtLocation(tree, path);
    return node || path.length === 0 ? lineAt(node?.offset ?? 0) : lineOf(path.slice(0, -1));
  };
  return { file, value, lineOf };
}
