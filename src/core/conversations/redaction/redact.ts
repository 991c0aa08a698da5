// Replaces sensitive values with stand-ins. A value that is recognised anywhere in a conversation is replaced
// everywhere in it, so that the user's words still lead to the expected arguments.
import { exactNumber, isNumeric } from "../../domain/integers.ts";
import { isRecord, jsonText, sameJson } from "../../domain/json.ts";
import type { Conversation } from "../conversation.ts";
import { decoded } from "../formats/parts.ts";
import { EMAIL, type Findings, findIn, namesSecret, noFindings, toldSecrets } from "./find.ts";
import { type Kind, phoneEnd, StandIns } from "./stand-ins.ts";

/** More secrets in a text, such as those that the environment holds. `key` is the name of its field, if any. */
export type SecretFinder = (text: string, key: string) => string[];

export interface Redacted {
  conversation: Conversation;
  /** The stand-ins that it holds. */
  standIns: Map<string, Kind>;
}

/** A shorter secret, such as a PIN, is replaced only where it is named as one. Elsewhere it may be an amount. */
const DISTINCT = 6;

export function redactConversations(conversations: readonly Conversation[], more: SecretFinder): Redacted[] {
  const real = new Set<string>();
  const searched = conversations.map((conversation) => {
    const found = noFindings();
    withTexts(conversation, (text, key) => {
      findIn(text, key, found);
      for (const secret of more(text, key.split(".").at(-1) ?? "")) found.secrets.add(secret);
      for (const email of emailsIn(text)) real.add(email.toLowerCase());
      return text;
    });
    const values = valuesOf(found);
    for (const value of Object.values(values).flat()) real.add(value);
    return { conversation, values };
  });
  const standIns = new StandIns(real);
  return searched.map(({ conversation, values }) => {
    const used = new Map<string, Kind>();
    const standIn = (kind: Kind, value: string) => {
      const text = standIns.of(kind, value);
      used.set(text, kind);
      return text;
    };
    return { conversation: withTexts(conversation, replacer(values, standIn)), standIns: used };
  });
}

function emailsIn(text: string): string[] {
  return /@|%40/.test(text) ? (text.match(EMAIL) ?? []) : [];
}

function valuesOf({ secrets, phones, cards, references, likelyPhones, likelyCards }: Findings) {
  const certain = (named: Set<string>, likely: Set<string>) => [
    ...named,
    ...[...likely].filter((digits) => !references.has(digits)),
  ];
  return {
    secrets: [...secrets]
      .map((secret) => secret.replace(/^(Bearer|Basic|Token) +/i, ""))
      .filter(({ length }) => length >= DISTINCT)
      .sort((a, b) => b.length - a.length),
    cards: certain(cards, likelyCards),
    phones: certain(phones, likelyPhones)
      .map(phoneEnd)
      .filter(({ length }) => length >= 7),
  };
}

type Change = (text: string, key: string) => string;

function replacer(
  values: ReturnType<typeof valuesOf>,
  standIn: (kind: Kind, value: string) => string,
): Change {
  const anyOf = (sources: string[]) => new RegExp(sources.join("|") || "(?!)", "g");
  const spaced = (digits: string) => [...digits].join("[ ()./\\u00a0\\u2010-\\u2013-]{0,2}");
  const secrets = anyOf(
    values.secrets.map((secret) =>
      /^\d+$/.test(secret) ? `(?<!\\d)${secret}(?!\\d)` : secret.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"),
    ),
  );
  const cards = anyOf(values.cards.map((digits) => `(?<!\\d)${spaced(digits)}(?!\\d)`));
  const phones = anyOf(
    values.phones.map((end) => `(?<!${end.length < 9 ? "[1-9]" : "\\d{7}"})${spaced(end)}(?!\\d)`),
  );
  const inSameLayout = (kind: Kind) => (written: string) => {
    const digits = [...standIn(kind, written.replace(/\D/g, ""))];
    return written.replace(/\d/g, () => digits.shift() ?? "0");
  };
  const email = (written: string, at: string) =>
    standIn("email", written.toLowerCase().replace(at, "@")).replace("@", at);

  return (text, key) => {
    if (namesSecret(key) && text.trim()) return standIn("secret", text.trim());
    const short = toldSecrets(text).filter(({ secret }) => secret.length < DISTINCT);
    const plain = short
      .reduceRight(
        (rest, { secret, at }) =>
          rest.slice(0, at) + standIn("secret", secret) + rest.slice(at + secret.length),
        text,
      )
      .replace(secrets, (secret) => standIn("secret", secret));
    return (emailsIn(plain).length > 0 ? plain.replace(EMAIL, email) : plain)
      .replace(cards, inSameLayout("card"))
      .replace(phones, inSameLayout("phone"));
  };
}

function withTexts(conversation: Conversation, change: Change): Conversation {
  const text = (written: string) => String(changed(written, "", change));
  const turns = conversation.turns.map((turn) => ({
    ...turn,
    user: text(turn.user),
    calls: turn.calls.map((call) => ({
      ...call,
      args: changed(call.args, "", change),
      result: call.result && text(call.result),
    })),
    reply: text(turn.reply),
  }));
  return { ...conversation, turns };
}

/** Reaches numbers, the names of fields, and JSON inside a string, which is rewritten only if something changes. */
function changed(value: unknown, key: string, change: Change): unknown {
  if (Array.isArray(value)) return value.map((item) => changed(item, key, change));
  if (isRecord(value)) {
    // A field such as `number` takes its meaning from the field that holds it.
    const pathOf = (name: string) =>
      /^(number|value|home|work|primary)$/i.test(name) ? `${key}.${name}` : name;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [change(name, ""), changed(item, pathOf(name), change)]),
    );
  }
  if (isNumeric(value)) {
    const text = /^\d{3,}$/.test(String(value)) ? change(String(value), key) : String(value);
    return text === String(value) ? value : /^\d+$/.test(text) ? exactNumber(text) : text;
  }
  if (typeof value !== "string") return value;
  const data = /^\s*[[{]/.test(value) ? decoded(value) : value;
  if (data === value) return change(value, key);
  const next = changed(data, key, change);
  return sameJson(next, data) ? value : jsonText(next);
}
