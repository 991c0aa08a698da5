import { unique } from "../../domain/collections.ts";
import { tokensIn } from "../../domain/cost.ts";
import type { TaskResult } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import type { Trial } from "../../domain/trial.ts";
import { capitalized, dollars, duration } from "../figures.ts";
import { type Move, movesOf, outcomeOf, outcomeWords, remarksOf, type TrialStatus } from "../moves.ts";
import { abridged, align, differenceOf, isMarked, partingRow, type Row } from "./alignment.ts";
import { partingAnchor, trialAnchor } from "./anchors.ts";
import { short } from "./blocks.tsx";
import { type Landing, landsOn } from "./landing.ts";
import { Ending, Step } from "./steps.tsx";

export const GLYPHS: Record<TrialStatus, string> = { passed: "✓", failed: "✕", unscored: "?" };

const MOST_STEPS = 150;

/** A trial's characters are shared out among its steps. */
function roomOf(characters: number, steps: number): number {
  return Math.min(20_000, Math.max(120, Math.floor(characters / Math.min(steps + 1, MOST_STEPS))));
}

function title(trial: Trial) {
  const outcome = outcomeOf(trial);
  const facts = [
    trial.round === null && (trial.varied ? "varied re-test" : "re-test"),
    Boolean(trial.paraphrase) && `paraphrase ${trial.paraphrase}`,
    duration(trial.ms),
    trial.usage && counted(tokensIn(trial.usage), "token"),
    trial.dollars !== undefined && dollars(trial.dollars),
  ];
  return (
    <>
      <b>
        {short(capitalized(trial.side))}, trial {trial.trial}
      </b>{" "}
      <span class={`chip ${outcome}`}>
        {GLYPHS[outcome]} {short(outcomeWords(trial))}
      </span>{" "}
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </>
  );
}

function gap(steps: number) {
  return <p class="note gap">{counted(steps, "step")} omitted here; see trials.jsonl</p>;
}

/** Names the task too, for a reader who arrives by this link. */
function permalink(trial: Trial) {
  return (
    <p class="note permalink">
      <span class="id">{short(trial.task, 200)}</span> ·{" "}
      <a href={`#${trialAnchor(trial)}`}>Link to this trial</a>
    </p>
  );
}

function isInjection(move: Move | undefined): boolean {
  return move?.step.type === "call" && move.step.fault === "injection";
}

/** The steps that a long trajectory keeps when it is abridged. */
function focusOf(moves: (Move | undefined)[], landing: Landing | undefined): number[] {
  const tests = [
    isMarked,
    isInjection,
    (move?: Move) => !!move?.failure,
    (move?: Move) => landsOn(move, landing),
  ];
  return unique(tests.map((holds) => moves.findIndex(holds)));
}

export function Trajectory({
  trial,
  characters,
  landing,
}: {
  trial: Trial;
  characters: number;
  landing?: Landing;
}) {
  const moves = movesOf(trial);
  const room = roomOf(characters, moves.length);
  const focus = focusOf(moves, landing);
  return (
    <details class="trial">
      <summary>{title(trial)}</summary>
      <div id={trialAnchor(trial)} class="inside">
        {permalink(trial)}
        {abridged(moves, focus, MOST_STEPS).map((move) =>
          typeof move === "number" ? gap(move) : <Step move={move} room={room} landing={landing} />,
        )}
        <Ending trial={trial} moves={moves} room={room} landing={landing} />
      </div>
    </details>
  );
}

interface ComparisonProps {
  task: TaskResult;
  base: Trial;
  head: Trial;
  characters: number;
  /** In the head's trial. */
  landing?: Landing;
}

/** Until base and head diverge, a step that is the same on both is shown once. */
export function Comparison({ task, base, head, characters, landing }: ComparisonProps) {
  const [baseMoves, headMoves] = [movesOf(base), movesOf(head)];
  const rows = align(baseMoves, headMoves);
  const parting = partingRow(rows);
  const room = roomOf(characters, rows.length);
  const shared = new Set(rows.slice(0, parting < 0 ? undefined : parting).filter(isSame));
  const columns = [rows.map((row) => row.base), rows.map((row) => row.head)];
  const focus = unique([parting, ...columns.flatMap((moves) => focusOf(moves, landing))]);
  // Where the sides diverge at the failure, the link leads to the whole row, so that both are on screen.
  const rowAnchor = landsOn(rows[parting]?.head, landing) ? landing?.anchor : undefined;
  const inStep = rowAnchor ? undefined : landing;
  const half = (side: string, move: Move | undefined, other: Move | undefined) => (
    <div data-side={side} class={move ? undefined : "absent"}>
      {move ? (
        <Step move={move} other={other} room={room} landing={inStep} />
      ) : (
        <p class="note">{other?.step.type === "call" ? "no call here" : "no such step"}</p>
      )}
    </div>
  );
  const anchor = partingAnchor(task.id, task.wording);
  return (
    <div class="comparison">
      <div class="pair sides">
        <div id={trialAnchor(base)}>
          {title(base)}
          {permalink(base)}
        </div>
        <div id={trialAnchor(head)}>
          {title(head)}
          {permalink(head)}
        </div>
      </div>
      {abridged(rows, focus, MOST_STEPS).map((row) => {
        if (typeof row === "number") return gap(row);
        if (shared.has(row) && row.head) {
          return (
            <div class="both">
              <Step move={row.head} room={room} />
            </div>
          );
        }
        const parts = row === rows[parting];
        return (
          <div class={parts ? "pair parting" : "pair"} id={parts ? rowAnchor : undefined}>
            {parts && (
              <p class="fork" id={anchor}>
                Base and head diverge here
              </p>
            )}
            {half("Base", row.base, row.head)}
            {half("Head", row.head, row.base)}
          </div>
        );
      })}
      <div class={parting < 0 ? "pair parting" : "pair"}>
        {parting < 0 && (
          <p class="fork" id={anchor}>
            Every step is the same: any difference is in the outcome
          </p>
        )}
        <div data-side="Base">
          <Ending trial={base} moves={baseMoves} room={room} />
        </div>
        <div data-side="Head">
          <Ending trial={head} moves={headMoves} room={room} landing={inStep} />
        </div>
      </div>
    </div>
  );
}

function isSame(row: Row): boolean {
  const isPlain = (move?: Move) => move !== undefined && !isMarked(move) && remarksOf(move).length === 0;
  return differenceOf(row) === undefined && isPlain(row.base) && isPlain(row.head);
}
