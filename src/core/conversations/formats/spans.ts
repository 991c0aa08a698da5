// Reads spans from OTLP JSON, and from the JSON that the SDKs' console exporters and Phoenix write.
import { exactNumber } from "../../domain/integers.ts";
import { isRecord } from "../../domain/json.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "../../wire/fields.ts";
import type { Entry, Origin } from "../conversation.ts";
import { idOf } from "./parts.ts";

export interface SpanEvent {
  name: string;
  attributes: Fields;
  /** Only a log record has one. */
  body?: unknown;
}

export interface Span {
  origin: Origin;
  trace: string;
  id: string;
  parent?: string;
  name: string;
  /** Text that sorts by time. */
  start: string;
  attributes: Fields;
  /** Its own events, and the log records that name it. */
  events: SpanEvent[];
  /** Present if its status is an error. */
  failure?: string;
}

export function holdsSpans(value: unknown): boolean {
  const fields = fieldsOf(value);
  return resourcesIn(fields, "spans").length + resourcesIn(fields, "logs").length > 0 || !!traceOf(fields);
}

/** In order of their start. A span that was exported twice is read once. */
export function spansIn(entries: readonly Entry[]): Span[] {
  const spans = new Map<string, Span>();
  const keyOf = ({ trace, id }: Span) => `${trace} ${id || spans.size}`;
  for (const { origin, value } of entries) {
    const fields = fieldsOf(value);
    for (const written of traceOf(fields) ? [fields] : recordsIn(fields, "spans")) {
      const span = spanOf(written, origin);
      spans.set(keyOf(span), span);
    }
  }
  for (const { origin, value } of entries) {
    for (const record of recordsIn(fieldsOf(value), "logs")) {
      const own = spanOf(record, origin);
      const span = spans.get(keyOf(own)) ?? { ...own, attributes: {} };
      const name = stringOf(field(record, "event_name") ?? own.attributes["event.name"]);
      span.events.push({ name, attributes: own.attributes, body: anyValue(record.body) });
      spans.set(keyOf(own), span);
    }
  }
  return [...spans.values()].sort((a, b) => Number(a.start > b.start) - Number(a.start < b.start));
}

/** Protobuf's JSON allows a field's name in either spelling. */
function field(fields: Fields, name: string): unknown {
  return fields[name] ?? fields[name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
}

/** Tempo calls them `batches`. */
function resourcesIn(fields: Fields, signal: "spans" | "logs"): Fields[] {
  return listOf(field(fields, `resource_${signal}`) ?? (signal === "spans" ? fields.batches : []));
}

function recordsIn(fields: Fields, signal: "spans" | "logs"): Fields[] {
  return resourcesIn(fields, signal)
    .flatMap((resource) =>
      listOf(field(resource, `scope_${signal}`) ?? field(resource, `instrumentation_library_${signal}`)),
    )
    .flatMap((scope) => listOf(field(scope, signal === "spans" ? "spans" : "log_records")));
}

function contextField(span: Fields, name: string): string | undefined {
  return idOf(field(fieldsOf(span.context), name) ?? span[`context.${name}`] ?? field(span, name));
}

function traceOf(span: Fields): string | undefined {
  return "messages" in span ? undefined : contextField(span, "trace_id");
}

function spanOf(span: Fields, origin: Origin): Span {
  const trace = contextField(span, "trace_id")?.replace(/^0x/, "");
  const status = { ...span, ...fieldsOf(span.status) };
  const code = status.code ?? status.status_code;
  const start = field(span, "start_time_unix_nano") ?? span.start_time ?? field(span, "time_unix_nano");
  const columns = Object.entries(span).flatMap(([key, value]) =>
    key.startsWith("attributes.") && value !== null ? [[key.slice("attributes.".length), value]] : [],
  );
  return {
    origin: { ...origin, trace },
    trace: trace ?? `${origin.file}:${origin.line} ${start}`,
    id: contextField(span, "span_id") ?? "",
    parent: idOf(field(span, "parent_span_id") ?? span.parent_id),
    name: stringOf(span.name),
    start: (idOf(start) ?? "").padStart(32, "0"),
    attributes: { ...Object.fromEntries(columns), ...attributesOf(span.attributes) },
    events: listOf(span.events).map(({ name, attributes }) => ({
      name: stringOf(name),
      attributes: attributesOf(attributes),
    })),
    failure:
      code === 2 || /ERROR$/i.test(stringOf(code))
        ? stringOf(status.message ?? status.description ?? status.status_message)
        : undefined,
  };
}

function attributesOf(attributes: unknown): Fields {
  if (isRecord(attributes)) return attributes;
  return Object.fromEntries(listOf(attributes).map(({ key, value }) => [stringOf(key), anyValue(value)]));
}

function anyValue(value: unknown): unknown {
  const fields = fieldsOf(value);
  const [list, record, integer] = ["array_value", "kvlist_value", "int_value"].map((name) =>
    field(fields, name),
  );
  if (list) return listOf(fieldsOf(list).values).map(anyValue);
  if (record) return attributesOf(fieldsOf(record).values);
  if (integer !== undefined) return exactNumber(String(integer));
  return (
    field(fields, "string_value") ?? field(fields, "bool_value") ?? field(fields, "double_value") ?? null
  );
}

/** What flattened attributes such as `prefix.0.message.role` spell, with lists for the numbered keys. */
export function unflattened(attributes: Fields, prefix: string): unknown {
  return nested(leavesUnder(attributes, "", prefix));
}

type Leaf = [path: string[], value: unknown];

/** An export may have nested the attributes already, wholly or in part. */
function leavesUnder(value: unknown, name: string, prefix: string): Leaf[] {
  const isInside = `${name}.`.startsWith(`${prefix}.`);
  if (!isInside && name && !prefix.startsWith(`${name}.`)) return [];
  if (typeof value === "object" && value !== null && !/(arguments|json_schema|parameters)$/.test(name))
    return Object.entries(value).flatMap(([key, item]) =>
      leavesUnder(item, name ? `${name}.${key}` : key, prefix),
    );
  return isInside ? [[name.slice(prefix.length).split(".").slice(1), value]] : [];
}

function nested(leaves: Leaf[]): unknown {
  const children = new Map<string, Leaf[]>();
  for (const [[key, ...rest], value] of leaves) {
    if (key === undefined) return value;
    children.set(key, [...(children.get(key) ?? []), [rest, value]]);
  }
  if (children.size === 0) return undefined;
  // An object puts the keys that are whole numbers in numeric order.
  const record = Object.fromEntries([...children].map(([key, below]) => [key, nested(below)]));
  return [...children.keys()].every((key) => /^\d+$/.test(key)) ? Object.values(record) : record;
}
