// Cuts values out of a tool's result, and leaves the rest of its text as the tool wrote it.
import { isMap, isPair, isScalar, isSeq, type ParsedNode, parseDocument } from "yaml";
import { parseJson, pointerKeys } from "../domain/json.ts";

interface Cut {
  text: string;
  values: unknown[];
}

/**
 * `pointer` is a JSON Pointer in which `*` stands for any key. The text may be JSON, or a Python `dict` or `list` as
 * `str` prints it, since a YAML parser reads both. Any other text is returned whole.
 */
export function cutOut(text: string, pointer: string): Cut {
  const document = /^\s*[[{]/.test(text) ? parseDocument(text, { uniqueKeys: false }) : undefined;
  if (!document?.contents || document.errors.length > 0) return { text, values: [] };
  const values: unknown[] = [];

  const cutFrom = (node: ParsedNode, [key, ...rest]: string[]): string => {
    const source = text.slice(node.range[0], node.range[1]);
    if (!isMap(node) && !isSeq(node)) return source;
    const kept = node.items.flatMap((item, index) => {
      const [label, value] = isPair(item) ? [item.key, item.value] : [undefined, item];
      const start = (label ?? value)?.range[0];
      const own = isScalar(label) ? String(label.value) : String(index);
      if (!value || (key !== "*" && key !== own)) return text.slice(start, (value ?? label)?.range[1]);
      if (rest.length > 0) return text.slice(start, value.range[0]) + cutFrom(value, rest);
      values.push(parseJson(text.slice(value.range[0], value.range[1])) ?? value.toJSON());
      return [];
    });
    return `${source.at(0)}${kept.join(", ")}${source.at(-1)}`;
  };
  const cut = cutFrom(document.contents, pointerKeys(pointer));
  return { text: values.length > 0 ? cut : text, values };
}
