import { existsSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { isSeq, parseDocument } from "yaml";
import { UsageError } from "../../core/domain/errors.ts";
import { type Label, labelFileSchema } from "../../core/domain/reading.ts";
import { readDocument, readText } from "./documents.ts";
import type { ConfigFolder } from "./folder.ts";
import { problemsIn, validate } from "./validate.ts";

const HEADING =
  "# Replies that are read as labelled here. `passgate calibrate` adds to this file.\nversion: 1\n";

/** The labels lie beside the config and are named after it: passgate.labels.yml. */
export function labelsFileOf(folder: ConfigFolder, configPath: string): { path: string; file: string } {
  return folder.locate(`${basename(configPath, extname(configPath))}.labels.yml`);
}

export function readLabels({ path, file }: { path: string; file: string }): Label[] {
  if (!existsSync(path) || !/^\s*[^#\s]/m.test(readText(path, file))) return [];
  const document = readDocument(path, file);
  const checked = validate(labelFileSchema, document);
  if ("problems" in checked) throw new UsageError(problemsIn(document, checked.problems));
  return checked.value.labels ?? [];
}

/** Adds a label at the end of the file, and keeps the file's comments. */
export function appendLabel({ path, file }: { path: string; file: string }, label: Label): void {
  const document = parseDocument(existsSync(path) ? readText(path, file) : HEADING);
  if (isSeq(document.get("labels"))) document.addIn(["labels"], document.createNode(label));
  else document.set("labels", document.createNode([label]));
  writeFileSync(path, document.toString({ lineWidth: 0 }));
}
