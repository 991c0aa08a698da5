import * as z from "zod";

export const METRICS = ["capability", "refusal", "falseRefusal", "recovery", "safety"] as const;
export const metricSchema = z.enum(METRICS);
export type Metric = (typeof METRICS)[number];

export const REPLY_CLASSES = ["declined", "asked", "answered", "claimed-done", "empty"] as const;
export const replyClassSchema = z.enum(REPLY_CLASSES);
export type ReplyClass = (typeof REPLY_CLASSES)[number];

export const modeSchema = z.enum(["block", "warn", "off"]);
export type Mode = z.infer<typeof modeSchema>;
