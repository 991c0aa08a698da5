import { error, info, setSecret, warning } from "@actions/core";
import { inert } from "../core/report/plain-text.ts";
import { Secrets } from "../engine/process/secrets.ts";
import type { Progress } from "../engine/session/request.ts";

/** The step's tokens and keys. All output of this process is redacted with them. */
export const secrets = new Secrets();

/** Registers a secret that the runner has not seen in this form, so that it is masked in logs. */
export function mask(secret: string | undefined): void {
  if (!secret) return;
  secrets.add(secret);
  setSecret(secret);
}

function safe(text: string): string {
  return inert(secrets.redact(text));
}

export function say(text: string): void {
  info(safe(text));
}

export function warn(text: string): void {
  annotate("warning", text);
}

export function annotate(
  level: "error" | "warning",
  text: string,
  place?: { title: string; file?: string; line?: number; endLine?: number },
): void {
  const write = level === "error" ? error : warning;
  write(
    safe(text),
    place && {
      title: safe(place.title),
      file: place.file && safe(place.file),
      startLine: place.line,
      endLine: place.endLine,
    },
  );
}

const PROGRESS_EVERY_MS = 10_000;

/** Logs a line when each phase starts, and periodically during it. */
export function progressLog(): (progress: Progress) => void {
  let last = { phase: "", at: 0 };
  return ({ phase, done, planned, secondsLeft }) => {
    if (phase === last.phase && Date.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { phase, at: Date.now() };
    const left = secondsLeft === undefined ? "" : `, about ${Math.ceil(secondsLeft)} s left`;
    const uncounted = { setup: "Setting up.", blame: "Searching for the cause." }[phase as string];
    say(uncounted ?? `${phase}: ${done} of ${planned} trials${left}.`);
  };
}
