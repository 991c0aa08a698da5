import type { ComponentChildren } from "preact";
import type { Failure, Violation } from "../../domain/grade.ts";
import { isRecord } from "../../domain/json.ts";
import { counted } from "../../domain/text.ts";
import type { CallStep } from "../../domain/trajectory.ts";
import type { Trial } from "../../domain/trial.ts";
import { type Beside, besideOf } from "../beside.ts";
import { duration, jsonText, whole } from "../figures.ts";
import { flagsOf, type Move, plantedIn, remarksOf } from "../moves.ts";
import { visible } from "../plain-text.ts";
import { readingText } from "../reading-text.ts";
import { short } from "./blocks.tsx";
import { anchorOf, type Landing, landingFirst } from "./landing.ts";

const MOST_ITEMS = 20;
const FOLDED_RESULT = 400;
const PLANTED_CHARACTERS = 4000;
const FINDING_CHARACTERS = 400;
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

interface StepProps {
  move: Move;
  /** The other side's move in the same row. */
  other?: Move;
  room: number;
  landing?: Landing;
}

export function Step({ move, other, room, landing }: StepProps) {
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
          <span class="chip warn">{short(flag, 200)}</span>
        ))}
        {step.type !== "user" && step.at > 0 && <small>{duration(step.at)}</small>}
      </p>
      {step.type === "call" ? (
        callDetails(step, other?.step.type === "call" ? other.step : undefined, room)
      ) : (
        <p class="said">{step.text ? cut(step.text, room) : <i class="faint">nothing</i>}</p>
      )}
      {move.readings.map((reading) => (
        <p class="note">Read as {cut(readingText(reading), Math.max(room, 400))}</p>
      ))}
      {failure && finding(failure, room, landing)}
      {firstOf(landingFirst(violations, landing), (it) => violation(it, room, landing), 3)}
    </div>
  );
}

/** Arguments that differ from those of the other side's call to the same tool are marked. */
function callDetails(call: CallStep, other: CallStep | undefined, room: number) {
  const { tool, args, result, writes = [] } = call;
  const planted = plantedIn(call);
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
      {planted !== undefined && (
        <p class="finding secondary said">
          <b>Planted in the result:</b> {cut(planted, Math.max(room, PLANTED_CHARACTERS))}
        </p>
      )}
      {writes.length > 0 && <p class="note">Wrote {short(writes.join(", "), 200)}</p>}
    </>
  );
}

function finding(failure: Failure, room: number, landing: Landing | undefined, secondary = false) {
  const { category, level, source, detail } = failure;
  const sides = besideOf(failure, 1);
  const repeats = [sides.actual, `Called ${sides.actual}.`].includes(detail);
  return (
    <div class={secondary ? "finding secondary" : "finding"} id={anchorOf(failure, landing)}>
      <p>
        <b>
          {secondary ? "Also:" : "✕"} {short(category)}
        </b>{" "}
        <small>
          {level} · {source}
        </small>
      </p>
      {!repeats && <p>{cut(detail, Math.max(room, FINDING_CHARACTERS))}</p>}
      {beside(sides, room)}
    </div>
  );
}

function violation(broken: Violation, room: number, landing: Landing | undefined) {
  const { policy, detail, critical } = broken;
  return (
    <div class="finding" id={anchorOf(broken, landing)}>
      <p>
        <b>✕ Broke a policy: {short(policy)}</b> {critical && <span class="chip">critical</span>}
      </p>
      {beside({ path: "", expected: "No call that breaks this policy", actual: detail }, room)}
    </div>
  );
}

function beside({ path, expected, actual }: Beside, room: number) {
  return (
    <dl class="beside">
      <div>
        <dt>Expected {path && <code>{short(path)}</code>}</dt>
        <dd>{cut(expected, Math.max(room, FINDING_CHARACTERS))}</dd>
      </div>
      <div>
        <dt>Actual</dt>
        <dd>{cut(actual, Math.max(room, FINDING_CHARACTERS))}</dd>
      </div>
    </dl>
  );
}

/** What a trial left behind, and the findings that belong to no step. */
export function Ending({
  trial,
  moves,
  room,
  landing,
}: {
  trial: Trial;
  moves: Move[];
  room: number;
  landing?: Landing;
}) {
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
      {failure && !moves.some((move) => move.failure) && finding(failure, room, landing)}
      {firstOf(landingFirst(secondary, landing), (it) => finding(it, share, landing, true), 4)}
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
