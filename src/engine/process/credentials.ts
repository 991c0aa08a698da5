import { existsSync } from "node:fs";
import { unescape as percentDecoded } from "node:querystring";
import type { Environment } from "./children.ts";

/** These need no separator before them, so that PGPASSWORD counts. */
const SECRET_WORD =
  /(PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|(API|ACCESS|SECRET|PRIVATE)_?KEY|(^|_)(PASS|PWD|PW|PAT))$/;
/** These words often indicate a credential, but also appear in names for a sort key or a session label. */
const HINTING_WORD =
  /(KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL|COOKIE|AUTH|AUTHORIZATION)S?(_|\d|$)|(^|_)(PASS|PAT|JWT|BEARER|CREDS|SIG|SIGNATURE|SESSION(ID)?)(_|\d|$)/;
/** A name such as TOKEN_URL describes a credential, but does not hold one. */
const DESCRIBING_WORD =
  /_(FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|DOMAIN|REGION|ARN|NAME|USER|USERNAME|EMAIL|ENV|HEADERS?|TYPE|MODE|METHOD|PROVIDER|ALGORITHM|MODEL|VERSION|TTL|TIMEOUT|LIMIT)$/;

/** Credentials that are recognisable by their prefix, whatever the variable is called. */
const KNOWN_TOKEN = /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|eyJ)[\w.-]{20,}/g;
/** The password may hold an unescaped `@` or `/`. A port followed by a path is not a password. */
const URL_LOGIN = /:\/\/([^\s:/@]*)(?::(?!\d+\/)((?:(?!:\/\/)\S)+))?@/g;
const GO_LOGIN = /^([^\s:/@]+):(\S+)@(?:tcp|unix)\(/g;
/** `name=value` or `name: value`, as in header lists, queries, connection strings, options and JSON. */
const FIELD =
  /(?<![\w-])([\w-]+)(?=["']?[ \t]*[=:][ \t]*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|\{([^{}"]*)\}|((?:(?:Bearer|Basic|Token) )?[^\s;&,"']{1,4096})([^\n;&"']{0,256}(?=;))?))/gi;

/** A value this long under a credential's name is redacted even if it is made of words. */
const LONG = 12;

/** The values, and the parts of values, that are credentials. */
export function credentialsIn(env: Environment): string[] {
  return Object.entries(env).flatMap(([name, value]) => [
    ...byName(name, value.trim()),
    ...loginsIn(value),
    ...fieldsIn(value, /HEADERS?$/i.test(name)),
    ...(value.match(KNOWN_TOKEN) ?? []).filter(looksGenerated),
    ...(/WEBHOOK/i.test(name) ? piecesOf(value.split("/").at(-1) ?? "") : []),
  ]);
}

function byName(given: string, value: string): string[] {
  const name = given
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toUpperCase();
  return isCredential(name, value) && !isPath(value) ? [value, ...piecesOf(value)] : [];
}

function isCredential(name: string, value: string): boolean {
  if (SECRET_WORD.test(name)) return isDistinctive(value);
  if (/(^|_)KEY$/.test(name) && value.length >= LONG) return true;
  return HINTING_WORD.test(name) && !DESCRIBING_WORD.test(name) && looksGenerated(value);
}

/** Excludes passwords that are also ordinary words, such as `postgres` for a test database. */
function isDistinctive(password: string): boolean {
  return password.length >= LONG || !/^(\p{Lu}?\p{Ll}*|\p{Lu}+)$/u.test(password);
}

/** True unless the value consists of words and small numbers, as `us-east-1` does. */
function looksGenerated(value: string): boolean {
  const isWord = (part: string) => /^(\p{Lu}?\p{Ll}{0,15}|\p{Lu}{1,15}|\d{1,4})$/u.test(part);
  return value.length >= 8 && !value.split(/[\s_.,:/\\~-]/).every(isWord);
}

/** A base64 key may start with a slash too. */
function isPath(value: string): boolean {
  if (!/^(\.{0,2}\/|~\/|[A-Za-z]:\\)/.test(value)) return false;
  return existsSync(value) || (/.[/\\]./.test(value) && !looksGenerated(value));
}

/**
 * The parts of a credential that may be printed on their own: the token after "Bearer", a list item, a line
 * of a private key.
 */
function piecesOf(value: string): string[] {
  const basic = /^Basic +([\w+/]+=*)$/i.exec(value)?.[1];
  const [, user, password] = /^([^:]*):(.*)$/.exec(Buffer.from(basic ?? "", "base64").toString()) ?? [];
  const pieces = value.startsWith("{") ? [] : value.split(/[\s,;:=]+|\\n/);
  return [
    ...(/^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.slice(1) ?? []),
    ...pieces.filter((piece) => piece.length >= LONG && looksGenerated(piece)),
    ...(user === undefined ? [] : login(user, password)),
  ];
}

function loginsIn(value: string): string[] {
  return [...value.matchAll(URL_LOGIN), ...value.matchAll(GO_LOGIN)]
    .flatMap(([, user = "", password]) => login(user, password))
    .flatMap((secret) => [secret, percentDecoded(secret)]);
}

/** The user name may itself be a token. A password that is an ordinary word is redacted only as `user:password`. */
function login(user: string, password = ""): string[] {
  const token = user.length >= 20 && looksGenerated(user) ? [user] : [];
  if (!password) return token;
  return [...token, isDistinctive(password) ? password : `${user}:${password}`];
}

/** Gateways name their headers freely, so in a list of headers every generated value counts. */
function fieldsIn(text: string, areHeaders: boolean): string[] {
  return [...text.matchAll(FIELD)].flatMap(
    ([, name = "", double, single, braced, bare, toSemicolon = ""]) => {
      const quoted = double ?? single ?? braced;
      const written = quoted === undefined ? [bare ?? "", `${bare}${toSemicolon}`] : [quoted];
      return written
        .flatMap((value) => [value, percentDecoded(value)])
        .flatMap((value) => [
          ...byName(name, value),
          ...(areHeaders && !value.startsWith("//") ? piecesOf(value) : []),
        ]);
    },
  );
}
