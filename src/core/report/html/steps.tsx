import type { ComponentChildren } from "preact";
import type { Failure } from "../../domain/grade.ts";
import { isRecord } from "../../domain/json.ts";
import { counted } from "../../domain/text.ts";
import type { CallStep } from "../../domain/trajectory.ts";
import type { Trial } from "../../domain/trial.ts";
import { duration, jsonText, whole } from "../figures.ts";
import { flagsOf, type Move, remarksOf } from "../moves.ts";
import { visible } from "../plain-text.ts";
import { readingText } from "../reading-text.ts";
import { short } from "./blocks.tsx";

const MOST_ITEMS = 20;
const FOLDED_RESULT = 400;
const LABELS = { user: "User", model: "Model", call: "Call", answer: "Answer" };

/** `room` is the characters that one text may take. */
function cut(text: string, room: number): string {
  if (text.length <= room) return visible(text);
  return `${short(text, room)} [${whole(text.length - room + 1)} more characters in trials.jsonl]`;
}

function firstOf<T>(items: readonly T[], show: (item: T) => ComponentChildren, most = MOST_ITEMS) {
  return [
    items.slice(0, most).map(show),
    items.length > most && <p class="note">… and {whole(items.length - most)} more in trials.jsonl.</p>,
  ];
}

export function Step({ move, other, room }: { move: Move; other?: Move; room: number }) {
  const { step, failure, violations } = move;
  return (
    <div class={`step ${step.type}`}>
      {firstOf(
        remarksOf(move),
        ({ label, text }) => (
          <p class="remark">
            <span class="label">{label}</span> {cut(text, room)}
          </p>
        ),
        3,
      )}
      <p class="what">
        <span class="label">{LABELS[step.type]}</span>{" "}
        {step.type === "call" && <b class="id">{short(step.tool)}</b>}
        {flagsOf(move).map((flag) => (
          <span class="chip warn">{flag}</span>
        ))}
        {step.type !== "user" && <small>{duration(step.at)}</small>}
      </p>
      {step.type === "call" ? (
        callDetails(step, other?.step.type === "call" ? other.step : undefined, room)
      ) : (
        <p class="said">{step.text ? cut(step.text, room) : <i class="faint">nothing</i>}</p>
      )}
      {move.readings.map((reading) => (
        <p class="note">Read as {cut(readingText(reading), Math.max(room, 400))}</p>
      ))}
      {failure && finding(failure, room)}
      {firstOf(
        violations,
        ({ policy, detail }) => (
          <p class="finding">
            <b>✕ Broke a policy: {short(policy)}</b>
            <br />
            {cut(detail, room)}
          </p>
        ),
        3,
      )}
    </div>
  );
}

/** Arguments that differ from those of the other side's call to the same tool are marked. */
function callDetails(
  { tool, args, result, writes = [] }: CallStep,
  other: CallStep | undefined,
  room: number,
) {
  const theirs = other?.tool === tool && isRecord(other.args) ? other.args : undefined;
  const entries = isRecord(args) ? Object.entries(args) : [];
  const share = Math.max(80, Math.floor(room / Math.min(MOST_ITEMS, entries.length)));
  const returned = result !== undefined && <pre class="result">{cut(result, room)}</pre>;
  return (
    <>
      {!isRecord(args) && args !== undefined && (
        <pre>{cut(typeof args === "string" ? args : jsonText(args), room)}</pre>
      )}
      {firstOf(entries, ([name, value]) => {
        const text = cut(jsonText(value), share);
        return (
          <pre>
            <span class="faint">{short(name, 80)}:</span>{" "}
            {theirs && jsonText(theirs[name]) !== jsonText(value) ? <mark>{text}</mark> : text}
          </pre>
        );
      })}
      {result !== undefined && result.length > FOLDED_RESULT ? (
        <details>
          <summary>Result, {counted(result.length, "character")}</summary>
          {returned}
        </details>
      ) : (
        returned
      )}
      {writes.length > 0 && <p class="note">Wrote {short(writes.join(", "), 200)}</p>}
    </>
  );
}

function finding({ category, level, source, detail, mismatch }: Failure, room: number, secondary = false) {
  return (
    <div class={secondary ? "finding secondary" : "finding"}>
      <p>
        <b>
          {secondary ? "Also:" : "✕"} {short(category)}
        </b>{" "}
        <small>
          {level} · {source}
        </small>
      </p>
      <p>{cut(detail, Math.max(room, 400))}</p>
      {mismatch && (
        <dl class="beside">
          <div>
            <dt>Expected {mismatch.path && <code>{short(mismatch.path)}</code>}</dt>
            <dd>{cut(jsonText(mismatch.expected, 1), room)}</dd>
          </div>
          <div>
            <dt>Actual</dt>
            <dd>{cut(jsonText(mismatch.actual, 1), room)}</dd>
          </div>
        </dl>
      )}
    </div>
  );
}

/** What a trial left behind, and the findings that belong to no step. */
export function Ending({ trial, moves, room }: { trial: Trial; moves: Move[]; room: number }) {
  const {
    failure,
    secondary,
    unscored,
    stateChanges = [],
    files = {},
    check,
    judgement,
    stderr,
    reply,
  } = trial;
  const share = Math.max(200, Math.floor(room / 4));
  return (
    <div class="step">
      {failure && !moves.some((move) => move.failure) && finding(failure, room)}
      {firstOf(secondary, (it) => finding(it, share, true), 4)}
      {unscored && (
        <p class="finding secondary">
          <b>Unscored ({unscored.source}):</b> {cut(unscored.detail, room)}
        </p>
      )}
      <p class="what">
        <span class="label">State</span>{" "}
        {stateChanges.length === 0 && <span class="faint">no change recorded</span>}
      </p>
      {firstOf(stateChanges, ({ path, before, after }) => (
        <pre class="listing diff">
          {before !== undefined && (
            <span class="removed">{`- ${short(path || "/", 200)}: ${cut(jsonText(before), share)}\n`}</span>
          )}
          {after !== undefined && (
            <span class="added">{`+ ${short(path || "/", 200)}: ${cut(jsonText(after), share)}\n`}</span>
          )}
        </pre>
      ))}
      {firstOf(Object.entries(files), ([name, text]) => (
        <pre>
          <span class="faint">{short(name, 200)}:</span> {text === null ? "(missing)" : cut(text, share)}
        </pre>
      ))}
      {check && fact("Check", `${check.passed ? "passed" : "failed"} ${cut(check.detail ?? "", room)}`)}
      {firstOf(judgement?.claims ?? [], ({ claim, met }) =>
        fact(met ? "Claim met" : "Claim not met", cut(claim, share)),
      )}
      {reply && !trial.readings && fact("Reply read as", reply)}
      {trial.recovery && fact("After the fault", trial.recovery)}
      {stderr?.trim() && (
        <details>
          <summary>Standard error</summary>
          <pre>{cut(stderr, room)}</pre>
        </details>
      )}
    </div>
  );
}

function fact(label: string, text: string) {
  return (
    <p class="what">
      <span class="label">{label}</span> {text}
    </p>
  );
}
