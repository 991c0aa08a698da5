export function endingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** With their endings. The last line gets one too, so that any line can follow it. */
export function linesOf(text: string): string[] {
  const ended = text === "" || text.endsWith("\n") ? text : text + endingOf(text);
  return ended.match(/[^\n]*\n/g) ?? [];
}

export function bareLinesOf(text: string): string[] {
  return linesOf(text).map((line) => line.replace(/\r?\n$/, ""));
}

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}
