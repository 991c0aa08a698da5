import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
} from "yaml";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { exactNumber, isLarge } from "../../core/domain/integers.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Path } from "../../core/domain/paths.ts";
import type { Document } from "./document.ts";

const QUOTE_IT = "Put the value in quotes.";
const HINTS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `If the text holds ": ", put it in quotes; otherwise check the indentation.`,
  TAG_RESOLVE_FAILED: QUOTE_IT,
  BAD_SCALAR_START: QUOTE_IT,
  DUPLICATE_KEY: "Remove one of them.",
};

const NO_BREAK_SPACE =
  "This line has a no-break space, as text copied from a web page does. Type a plain space there.";

/** Causes of a syntax error that an editor does not show. */
const UNSEEN: [RegExp, string][] = [
  [/^ *\t/m, "This line is indented with a tab, which YAML does not allow. Indent with spaces."],
  [/(^ *-?|:)\u00a0/m, NO_BREAK_SPACE],
];

type Fail = (offset: number | undefined, message: string) => UsageError;

export function parseYaml(text: string, file: string): Document[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const fail: Fail = (offset, message) => new UsageError([{ file, line: lineAt(offset), message }]);
  const options = { lineCounter, merge: true, prettyErrors: false, resolveKnownTags: false };

  return parseAllDocuments(text, options).flatMap((document) => {
    const problem = document.errors[0] ?? document.warnings[0];
    if (problem?.code === "RESOURCE_EXHAUSTION") throw fail(problem.pos[0], TOO_DEEP);
    if (problem) {
      const lineStart = lineCounter.lineStarts[lineAt(problem.pos[0]) - 1] ?? 0;
      const nearby = text.slice(lineStart, Math.max(problem.pos[1], lineStart + 200));
      const unseen = UNSEEN.find(([pattern]) => pattern.test(nearby));
      if (unseen) throw fail(lineStart + nearby.search(unseen[0]), unseen[1]);
      const hint = HINTS[problem.code] ?? "Check the indentation, quotes and brackets.";
      throw fail(problem.pos[0], `This is not valid YAML: ${problem.message}. ${hint}`);
    }
    prepare(document.contents, new Map(), 0, fail);
    let value: unknown;
    try {
      value = document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      throw fail(document.range[0], `This is not valid YAML: ${messageOf(error)}.`);
    }
    if (value === null) return [];
    return {
      file,
      value,
      lineOf: (path: Path) => lineAt(offsetOf(document.contents, path)),
      typedAt(path: Path) {
        const node = document.getIn(path, true);
        return isScalar(node) ? node.source : undefined;
      },
    };
  });
}

const TOO_DEEP = `Values nest more than ${LIMITS.nesting} deep. Flatten them.`;

interface Extent {
  values: number;
  depth: number;
}

/**
 * Measures the size and depth that a node would have with its aliases expanded, without expanding them. It
 * also keeps a number with a leading zero, such as `02134`, as text, and a large integer exact.
 */
function prepare(node: unknown, anchors: Map<string, Extent>, level: number, fail: Fail): Extent {
  const extent = { values: 1, depth: 0 };
  if (!isNode(node)) return extent;
  const offset = node.range?.[0];
  if (isAlias(node)) {
    const target = anchors.get(node.source);
    if (!target) {
      throw fail(
        offset,
        `*${node.source} is read as an alias, but no complete anchor with that name comes before it. ${QUOTE_IT}`,
      );
    }
    Object.assign(extent, target);
  } else if (node.anchor) anchors.delete(node.anchor);
  if (level + extent.depth > LIMITS.nesting) throw fail(offset, TOO_DEEP);
  if (isScalar(node) && typeof node.value === "number" && /^0\d+$/.test(node.source ?? ""))
    node.value = node.source;
  if (isScalar(node) && isLarge(node.value) && node.source) node.value = exactNumber(node.source);
  // In `{ a: 1 }`, a no-break space after the colon is not a syntax error: it makes a key "a: 1" with no value.
  const keys = isMap(node) ? node.items.map((pair) => pair.key).filter(isScalar) : [];
  const spoilt = keys.find((key) => key.type === "PLAIN" && /^\u00a0|:\u00a0/.test(key.source ?? ""));
  if (spoilt) throw fail(spoilt.range?.[0], NO_BREAK_SPACE);
  if (isCollection(node)) {
    for (const child of node.items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))) {
      const { values, depth } = prepare(child, anchors, level + 1, fail);
      extent.values += values;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
  }
  if (extent.values > LIMITS.values) {
    const most = LIMITS.values.toLocaleString("en-US");
    throw fail(offset, `With its aliases expanded, this holds more than ${most} values. Use fewer aliases.`);
  }
  if (!isAlias(node) && node.anchor) anchors.set(node.anchor, extent);
  return extent;
}

function offsetOf(node: unknown, [key, ...rest]: Path): number | undefined {
  const own = isNode(node) ? node.range?.[0] : undefined;
  if (key === undefined) return own;
  if (isSeq(node)) return offsetOf(node.items[Number(key)], rest) ?? own;
  if (!isMap(node)) return own;
  const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key));
  return (rest.length > 0 ? offsetOf(pair?.value, rest) : undefined) ?? offsetOf(pair?.key, []) ?? own;
}
