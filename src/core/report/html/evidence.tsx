import type { VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Result } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import type { Trial } from "../../domain/trial.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { byteLength } from "../plain-text.ts";
import {
  byTask,
  keyOf,
  movedTasks,
  movementWord,
  type TaskGroup,
  tallies,
  wentDown,
} from "../story/movement.ts";
import { pastSentence } from "../story/past.ts";
import { reproduceCommand } from "../story/reproduce.ts";
import { taskAnchor, trialAnchor } from "./anchors.ts";
import { short } from "./blocks.tsx";
import { landingIn } from "./landing.ts";
import { contrastingPair, gravestTasks, taskOf, tellingFailure, trialsByTask } from "./selection.ts";
import { Comparison, Trajectory } from "./trials.tsx";

const OPEN_COMPARISONS = 8;
const FEWEST_CHARACTERS = 6000;

/** Renders parts of the page until their bytes are spent; after that it gives `undefined`. */
export function renderWithin(bytes: number): (node: VNode) => string | undefined {
  let left = bytes;
  return (node) => {
    if (left < 0) return undefined;
    const html = renderToString(node);
    left -= byteLength(html);
    return left < 0 ? undefined : html;
  };
}

export interface Evidence {
  /** The HTML of the tasks that moved, and of the other tasks with a trajectory. */
  moved: string;
  others: string;
  /** The anchors of tasks, trials and failures that the HTML holds. */
  anchors: Set<string>;
  trials: number;
}

interface Card {
  heading: string;
  comparison?: string;
  open?: boolean;
}

/** The trajectories that fit in `bytes`: comparisons first, then the rest in the order given. */
export function renderEvidence(result: Result, shown: Trial[], bytes: number): Evidence {
  const render = renderWithin(bytes);
  const characters = Math.max(FEWEST_CHARACTERS, bytes / 2 / Math.max(1, shown.length));
  const trials = trialsByTask(shown);
  const tasks = new Map(byTask(result.tasks).map((group) => [keyOf(group[0]), group]));
  const cards = new Map<string, Card>();
  const paired = new Set<Trial>();
  const single = new Map<Trial, string>();
  const landings = new Map(
    gravestTasks(result).flatMap(([task]) => {
      const trial = tellingFailure(task, trials.get(keyOf(task)) ?? []);
      return trial ? [[trial, landingIn(trial, task)] as const] : [];
    }),
  );

  for (const group of byTask(movedTasks(result))) {
    const [task] = group;
    const pair = contrastingPair(task, trials.get(keyOf(task)) ?? []);
    if (!pair) continue;
    const heading = render(movedHeading(group));
    const comparison = render(
      <>
        <Comparison task={task} {...pair} characters={4 * characters} landing={landings.get(pair.head)} />
        {whereToFind(result, group)}
      </>,
    );
    if (!heading || !comparison) break;
    cards.set(keyOf(task), {
      heading,
      comparison,
      open: cards.size < OPEN_COMPARISONS && (wentDown(task) || cards.size === 0),
    });
    paired.add(pair.base).add(pair.head);
  }
  for (const trial of shown.filter((it) => !paired.has(it))) {
    const key = taskOf(trial);
    const card = cards.get(key);
    const heading = card?.heading ?? render(plainHeading(trial, tasks.get(key)));
    const html = render(<Trajectory trial={trial} characters={characters} landing={landings.get(trial)} />);
    if (!heading || !html) break;
    cards.set(key, card ?? { heading });
    single.set(trial, html);
  }

  const anchors = new Set(
    [...paired, ...single.keys()].flatMap((trial) =>
      [trialAnchor(trial), landings.get(trial)?.anchor ?? []].flat(),
    ),
  );
  const cardHtml = (key: string): string => {
    const card = cards.get(key);
    const ofTask = trials.get(key) ?? [];
    if (!card || !ofTask[0]) return "";
    const anchor = taskAnchor(ofTask[0].task, ofTask[0].wording);
    anchors.add(anchor);
    const rest = ofTask.flatMap((trial) => single.get(trial) ?? []);
    const more = `<details class="more"><summary>${counted(rest.length, "more trial")}</summary>${rest.join("")}</details>`;
    const body = card.comparison ? card.comparison + (rest.length > 0 ? more : "") : rest.join("");
    return `<details class="task"${card.open ? " open" : ""}>${card.heading}<div class="inside" id="${anchor}">${body}</div></details>`;
  };
  const compared = new Set([...cards].flatMap(([key, card]) => (card.comparison ? [key] : [])));
  const others = [...new Set([...tasks.keys(), ...cards.keys()])].filter((key) => !compared.has(key));
  return {
    moved: [...compared].map(cardHtml).join(""),
    others: others.map(cardHtml).join(""),
    anchors,
    trials: paired.size + single.size,
  };
}

const CHIPS = { broke: "failed", fixed: "passed", unconfirmed: "warn", "within-noise": "" };

export function findingChip([task]: TaskGroup) {
  return <span class={`chip ${task.misses ? "failed" : CHIPS[task.finding]}`}>{movementWord(task)}</span>;
}

function countsOf(group: TaskGroup): string {
  return group.map((task) => `${METRIC_NAMES[task.metric]}: ${tallies(task)}`).join(" · ");
}

function movedHeading(group: TaskGroup) {
  const [task] = group;
  return (
    <summary>
      <h3 class="id">{short(task.id)}</h3> {findingChip(group)}{" "}
      {task.critical && <span class="chip">critical</span>}{" "}
      {task.wordingOnly && <span class="chip warn">based only on the reply's text</span>}{" "}
      <small>{countsOf(group)}</small>
    </summary>
  );
}

function plainHeading(trial: Trial, group: TaskGroup | undefined) {
  return (
    <summary>
      <h3 class="id">{short(trial.task)}</h3>{" "}
      {trial.wording === "head" && <span class="chip">head's version</span>}{" "}
      {group && <small>{countsOf([group[0]])}</small>}
    </summary>
  );
}

function whereToFind(result: Result, [task]: TaskGroup) {
  const { id, location } = task;
  const past = pastSentence(task);
  const command = reproduceCommand(result, id);
  return (
    <div class="source">
      {past && <p>{past}</p>}
      {location && (
        <p class="note">
          Defined at <code>{`${short(location.file)}:${location.line}`}</code>
        </p>
      )}
      {command && <pre class="listing sh">{command}</pre>}
    </div>
  );
}
