import type { ComponentChildren } from "preact";
import { unique } from "../../domain/collections.ts";
import type { Result, Setup, TaskResult } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import type { Section } from "../document.ts";
import { capitalized, jsonText, whole } from "../figures.ts";
import { blameBlocks } from "../story/blame.ts";
import { changeBlocks, diffSection } from "../story/changes.ts";
import { diagnosticsSection } from "../story/diagnostics.ts";
import { failuresSection } from "../story/failures.ts";
import { legend, measured } from "../story/metrics.ts";
import { byTask, tallies, worseTasks } from "../story/movement.ts";
import { operationsSection } from "../story/operations.ts";
import { reproduceSection } from "../story/reproduce.ts";
import { setupSection } from "../story/setup.ts";
import { baseName, isCompared, present, sideLabel } from "../story/sides.ts";
import { editedSection, movedSection, quarantineSection, unsteadySection } from "../story/tasks.ts";
import {
  noticeBlocks,
  reasonBlocks,
  shownVerdict,
  VERDICT_MARKS,
  verdictLine,
  warningsSection,
} from "../story/verdict.ts";
import { failureAnchor, taskAnchor } from "./anchors.ts";
import { Blocks, Fold, STYLE, short } from "./blocks.tsx";
import { Curves, Deltas, FailureBars } from "./charts.tsx";
import { type Evidence, findingChip } from "./evidence.tsx";
import { Filters } from "./filters.tsx";
import type { Grid } from "./grid.tsx";
import { gravestTasks } from "./selection.ts";

const UNFOLDED_DIFF_LINES = 30;
const SETUP_CHARACTERS = 50_000;

export interface PageProps {
  result: Result;
  evidence: Evidence;
  grid: Grid;
  /** Trials in the log. */
  trials: number;
}

interface Part {
  id: string;
  label: string;
  title: string;
  body: ComponentChildren;
}

export function Page(props: PageProps) {
  const { result } = props;
  const parts = partsOf(props);
  const [gravest] = gravestTasks(result);
  return (
    <>
      <nav aria-label="Sections">
        {gravest && (
          <a class="skip" href={linkTo(gravest[0], props)}>
            Skip to the first failure
          </a>
        )}
        {props.grid.tasks > 0 && (
          <a class="skip" href="#tasks">
            Skip to all tasks
          </a>
        )}
        <a class="skip" href="#verdict">
          Skip to the verdict
        </a>
        <div>
          {parts.map(({ id, label }) => (
            <a href={`#${id}`}>{label}</a>
          ))}
        </div>
        {props.grid.tasks > 0 && (
          <a id="to-search" href="#query" hidden>
            Search
          </a>
        )}
      </nav>
      <header id="verdict" class={`verdict is-${shownVerdict(result)}`}>
        <p class="note">{short(subject(result))}</p>
        <h1>
          <span aria-hidden="true">{VERDICT_MARKS[shownVerdict(result)]}</span> {short(verdictLine(result))}
        </h1>
        <Blocks blocks={reasonBlocks(result, STYLE)} />
        {shortcuts(props)}
        <Blocks blocks={noticeBlocks(result, STYLE)} />
      </header>
      <main>
        {parts.map(({ id, title, body }) => (
          <section id={id}>
            <h2>{title}</h2>
            {body}
          </section>
        ))}
      </main>
    </>
  );
}

function subject(result: Result): string {
  const sides = present(result);
  const models = unique(sides.flatMap((side) => side.model ?? []));
  const parts = ["passgate", result.suite.name, sides.map(sideLabel).join(" → "), models.join(" → ")];
  return parts.filter(Boolean).join(" · ");
}

function linkTo({ id, wording }: TaskResult, { evidence }: PageProps): string {
  const failure = failureAnchor(id, wording);
  return `#${evidence.anchors.has(failure) ? failure : taskAnchor(id, wording)}`;
}

/** From the verdict straight to the step where each of the gravest tasks went wrong. */
function shortcuts(props: PageProps) {
  const { result } = props;
  const compared = isCompared(result);
  const groups = gravestTasks(result);
  const rest = byTask(worseTasks(result)).length - groups.length;
  if (groups.length === 0) return null;
  return (
    <ul class="shortcuts">
      {groups.map((group) => {
        const [task] = group;
        return (
          <li>
            <a class="id" href={linkTo(task, props)}>
              {short(task.id, 200)}
            </a>{" "}
            {(compared || task.misses) && findingChip(group)}{" "}
            <small>
              {tallies(task)} {short(task.examples?.head?.failure?.category ?? "")}
            </small>
          </li>
        );
      })}
      {rest > 0 && (
        <li>
          <a href="#moved">… and {whole(rest)} more</a>
        </li>
      )}
    </ul>
  );
}

function partsOf(props: PageProps): Part[] {
  const { result, evidence, grid } = props;
  const compared = isCompared(result);
  const metrics = measured(result);
  const part = (id: string, label: string, title: string, body: ComponentChildren): Part[] =>
    body ? [{ id, label, title, body }] : [];
  const told = (id: string, label: string, { title, blocks }: Section, lead?: ComponentChildren) =>
    part(id, label, title, blocks.length > 0 && [lead, <Blocks blocks={blocks} />]);
  const moved = movedSection(result, STYLE);
  const movedTable = <Blocks blocks={moved.blocks} />;
  return [
    ...told("cause", "Cause", { title: "Cause", blocks: result.blame ? blameBlocks(result, STYLE) : [] }),
    ...part("changes", "Changes", "What changed", changes(result)),
    ...part(
      "metrics",
      "Metrics",
      "Metrics",
      metrics.length > 0 && [
        <Deltas result={result} compared={compared} />,
        <p class="note">
          {legend(result, compared)} {compared && "A hollow mark means that the interval includes zero."}
        </p>,
      ],
    ),
    ...part(
      "moved",
      compared ? "Moved" : "Failed",
      moved.title,
      moved.blocks.length > 0 &&
        (evidence.moved
          ? [rendered(evidence.moved), <Fold title="As a table">{movedTable}</Fold>]
          : movedTable),
    ),
    ...told(
      "failures",
      "Failures",
      failuresSection(result, STYLE),
      <FailureBars diagnostics={result.diagnostics} />,
    ),
    ...part(
      "repeats",
      "pass^k",
      "pass^k and pass@k against k",
      metrics.some(([, { byK }]) => byK.length > 1) && <Curves result={result} />,
    ),
    ...told("diagnostics", "Diagnostics", diagnosticsSection(result, STYLE)),
    ...told("cost", "Cost", operationsSection(result)),
    ...told("quarantine", "Quarantine", quarantineSection(result, STYLE)),
    ...told("edits", "Edits", editedSection(result, STYLE)),
    ...told("warnings", "Warnings", warningsSection(result, STYLE)),
    ...part("setup", "Setup", "Setup", setups(result)),
    ...told("reproduce", "Reproduce", reproduceSection(result)),
    ...part("tasks", "All tasks", "Tasks × trials", grid.tasks > 0 && taskGrid(props)),
    ...part("trajectories", "Trajectories", "Trajectories", evidence.others && rendered(evidence.others)),
  ];
}

/** HTML that preact rendered earlier, so that its size was known. */
function rendered(html: string) {
  return <div dangerouslySetInnerHTML={{ __html: html }} />;
}

/** A long diff is folded, so that it does not push the metrics far down the page. */
function changes(result: Result) {
  const summary = changeBlocks(result, STYLE);
  const { title, blocks } = diffSection(result, STYLE);
  const isLong = blocks.some(
    (it) => it.type === "listing" && it.text.split("\n").length > UNFOLDED_DIFF_LINES,
  );
  const diff = <Blocks blocks={blocks} />;
  return (
    summary.length + blocks.length > 0 && [
      <Blocks blocks={summary} />,
      isLong ? <Fold title={title}>{diff}</Fold> : diff,
    ]
  );
}

function setups(result: Result) {
  const texts = (side: string, setup: Setup | null) =>
    Object.entries({
      instructions: setup?.instructions,
      tools: setup?.tools && jsonText(setup.tools, 2),
    }).map(
      ([name, text]) =>
        text && (
          <Fold title={capitalized(result.base ? `${side}'s ${name}` : name)}>
            <pre class="listing">{short(text, SETUP_CHARACTERS)}</pre>
          </Fold>
        ),
    );
  return [
    <Blocks blocks={setupSection(result).blocks} />,
    texts("base", result.base),
    texts("head", result.head),
  ];
}

function taskGrid({ result, evidence, grid, trials }: PageProps) {
  const left = trials - evidence.trials;
  const unsteady = unsteadySection(result, STYLE);
  return (
    <>
      <p class="note">
        ✓ passed, ✕ failed or broke a policy, ? unscored.{" "}
        {evidence.trials > 0 && "A filled square opens its trajectory."}{" "}
        {left > 0 &&
          `This page holds ${whole(evidence.trials)} of ${counted(trials, "trajectory", "trajectories")}, ` +
            `failures first; the other ${whole(left)} are in trials.jsonl, and "passgate view --task ID" prints them.`}{" "}
        {grid.omitted > 0 &&
          `For lack of room, ${counted(grid.omitted, "task")} appear only in result.json, and are not searched.`}
      </p>
      {unsteady.blocks.length > 0 && (
        <Fold title={unsteady.title}>
          <Blocks blocks={unsteady.blocks} />
        </Fold>
      )}
      <Filters result={result} terms={grid.terms} />
      <div class={result.base ? "grid" : "grid alone"}>
        <div class="titles" aria-hidden="true">
          <div>Task</div>
          {result.base && <div>{capitalized(baseName(result))}</div>}
          <div>{result.base ? "Head" : "Trials"}</div>
        </div>
        {rendered(grid.html)}
      </div>
    </>
  );
}
