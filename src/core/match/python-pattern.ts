const WORD = "\\p{L}\\p{N}\\p{M}_";
const BOUNDARY = `(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}])`;

/** Escapes that mean the same inside and outside a character class. */
const ESCAPES: Record<string, string> = { d: "\\p{Nd}", D: "\\P{Nd}", a: "\\x07" };
const OUTSIDE_CLASS: Record<string, string> = {
  A: "(?<![^])",
  Z: "(?![^])",
  z: "(?![^])",
  w: `[${WORD}]`,
  W: `[^${WORD}]`,
  b: `(?:${BOUNDARY})`,
  B: `(?!${BOUNDARY})`,
};

/** Pydantic checks patterns with Rust's engine, which has these. */
const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  ascii: "\\x00-\\x7f",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};

const ESCAPE = /\\(?:[pPx]\{[^}]*\}|[pP]\w|U[\da-fA-F]{8}|[0-3][0-7]{2}|0[0-7]?|.)/su.source;
const TOKEN = new RegExp(
  [
    ESCAPE,
    /\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]/.source,
    /\(\?(?:#[^)]*\)|P=\w+\)|P<|>|\(\w+\)|[aiLmsux]*(?:-[imsx]+)?[:)])/.source,
    /(?:[*+?]|\{(?:\d+|\d*,\d*)\})\+?/.source,
    ".",
  ].join("|"),
  "gsu",
);
const CLASS_TOKEN = new RegExp(`${ESCAPE}|\\[:\\w+:\\]|.`, "gsu");
const FLAGS = /^\(\?([aiLmsux]*)(?:-[imsx]+)?([:)])$/;

/**
 * A pattern as Python reads it. What JavaScript cannot express is read more widely: a group's flags apply to the
 * whole pattern, and atomic groups, possessive repeats and conditions may backtrack. Throws if it is invalid.
 */
export function pythonRegExp(source: string): RegExp {
  const flags = new Set<string>();
  let inComment = false;
  const translated = source.replace(TOKEN, (token) => {
    if (flags.has("x")) {
      inComment = inComment ? token !== "\n" : token === "#";
      if (inComment || /^\s$/.test(token)) return "";
    }
    const [, letters = "", end] = FLAGS.exec(token) ?? [];
    for (const letter of letters) flags.add(letter);
    if (end) return end === ":" ? "(?:" : "";
    return translate(token);
  });
  return new RegExp(translated, `${[..."ims"].filter((flag) => flags.has(flag)).join("")}u`);
}

function translate(token: string): string {
  if (token.startsWith("\\")) return OUTSIDE_CLASS[token.slice(1)] ?? translateEscape(token);
  if (/^\[./s.test(token)) return translateClass(token);
  if (token.startsWith("(?#")) return "";
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("(?")) return token === "(?P<" ? "(?<" : "(?:";
  if (/^[*+?{]./.test(token)) return token.replace("{,", "{0,").replace(/\+$/, "");
  if (token === "$") return "(?=\\n?$)";
  return /^[{}\]]$/.test(token) ? `\\${token}` : token;
}

function translateEscape(token: string): string {
  const body = token.slice(1);
  if (/^[pP]./.test(body)) {
    const name = body.slice(1).replace(/[{}]/g, "");
    return `\\${body[0]}{${isProperty(name) ? name : `Script=${name}`}}`;
  }
  if (/^(U.|x\{)/.test(body)) return `\\u{${body.slice(1).replace(/[{}]/g, "")}}`;
  if (/^(0|\d{3})/.test(body)) return `\\u{${Number.parseInt(body, 8).toString(16)}}`;
  // Python lets any punctuation be escaped, and JavaScript's Unicode mode only some.
  return ESCAPES[body] ?? (/^[a-z\d]/i.test(body) ? token : `\\u{${body.codePointAt(0)?.toString(16)}}`);
}

function isProperty(name: string): boolean {
  try {
    return !!new RegExp(`\\p{${name}}`, "u");
  } catch {
    return false;
  }
}

function translateClass(token: string): string {
  const negated = token.startsWith("[^");
  const tokens: string[] = token.slice(negated ? 2 : 1, -1).match(CLASS_TOKEN) ?? [];
  const isSet = (item = "") => /^(\\[dDsSwWpP]|\[:)/.test(item);
  const members = tokens.map((item, index) => {
    if (item === "\\W") return "";
    if (item === "\\w") return WORD;
    if (item.startsWith("\\")) return translateEscape(item);
    if (item === "-" && (isSet(tokens[index - 1]) || isSet(tokens[index + 1]))) return "\\-";
    return POSIX_CLASSES[item.slice(2, -2)] ?? item.replace(/^[\]^]$/, "\\$&");
  });
  // A class cannot hold the complement of a union, so `\W` becomes an alternative.
  if (!tokens.includes("\\W")) return `[${negated ? "^" : ""}${members.join("")}]`;
  return negated ? `(?:(?![${members.join("")}])[${WORD}])` : `(?:[${members.join("")}]|[^${WORD}])`;
}
