// Works out what the suite lacks, and shares the count among the kinds of draft.
import { sum } from "../domain/collections.ts";
import { expectedCalls, type Task } from "../domain/task.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { uncoveredTools } from "../suite/coverage.ts";
import { freeId } from "../suite/from-trial.ts";
import { lookAlikes } from "./likeness.ts";
import { isIdentifier, type Parameter, parametersOf, wordsOf } from "./parameters.ts";
import type { Toolkit } from "./toolkit.ts";

/** The drafts that are added to a tool's request. The probes go by their keys under `probes`. */
const ADDITIONS = ["withoutArgument", "withoutField", "unclear", "paraphrases"] as const;
export type Addition = (typeof ADDITIONS)[number];

export const DRAFT_KINDS = ["request", "lookAlike", "nearMiss", ...ADDITIONS] as const;
export type DraftKind = (typeof DRAFT_KINDS)[number];

/** One task to write, with what is to be added to it. */
export interface Brief {
  id: string;
  kind: Exclude<DraftKind, Addition>;
  tool: ToolSpec;
  /** The look-alike that does not fit. */
  other?: ToolSpec;
  additions: Addition[];
  /** The task is to keep the refusal probe that is derived from it. */
  refusal?: boolean;
}

type Gap = { kind: DraftKind; tool: ToolSpec; other?: ToolSpec };

export function kindsIn(briefs: readonly Brief[]): DraftKind[] {
  return briefs.flatMap(({ kind, additions }) => [kind, ...additions]);
}

/** The parameter to take away. Without its only required one, a tool is as good as hidden, which is another probe. */
export function argumentToLose(tool: ToolSpec): Parameter | undefined {
  const all = parametersOf(tool);
  const named = all.filter(
    (each) =>
      (each.sort === "stated" || each.choices.length > 1) &&
      !/^(limit|offset|page|cursor|max|top)/i.test(each.name),
  );
  const required = all.length > 1 ? named.findLast((each) => !isIdentifier(each)) : undefined;
  return named.find((each) => !each.required) ?? required;
}

/** The detail to leave out of an unclear request. A lookup may find an id, so any other detail is preferred. */
export function detailToOmit(tool: ToolSpec): Parameter | undefined {
  const needed = parametersOf(tool).filter(({ required, sort }) => required && sort === "stated");
  return needed.findLast((each) => !isIdentifier(each)) ?? needed[0];
}

function stemOf({ kind, tool, other }: Gap): string {
  const slug = ({ name }: ToolSpec) => wordsOf(name).join("-") || "tool";
  if (other) return `${slug(tool)}-not-${slug(other)}`;
  return kind === "nearMiss" ? `near-miss-${slug(tool)}` : slug(tool);
}

/** For each kind, what none of the tasks covers. The tools that nothing covers come first. */
function gapsIn(kit: Toolkit, tasks: readonly Task[]): Record<DraftKind, Gap[]> {
  const uncovered = uncoveredTools(kit.tools, tasks, kit.config.equivalent);
  const isUncovered = ({ name }: ToolSpec) => uncovered.includes(name);
  const isLookup = (tool: ToolSpec) => kit.lookups.includes(tool);
  const tools = kit.tools.toSorted((a, b) => Number(isUncovered(b)) - Number(isUncovered(a)));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const lacking = (kind: Addition, fits: (tool: ToolSpec) => unknown): Gap[] => {
    const having = tasks.filter((task) =>
      kind === "paraphrases" ? task.paraphrases.length > 0 : task.probe?.kind === kind,
    );
    const covered = having.flatMap((task) => {
      const calls = expectedCalls(byId.get(task.derivedFrom ?? "") ?? task);
      return task.probe?.takes?.tool ?? calls.map(({ tool }) => tool);
    });
    return tools.filter((tool) => !covered.includes(tool.name) && fits(tool)).map((tool) => ({ kind, tool }));
  };
  const writesFirst = (gaps: Gap[]) =>
    gaps.sort((a, b) => Number(isLookup(a.tool)) - Number(isLookup(b.tool)));
  // Nothing in a task says that it is a near miss, or which tool it tells apart, so these go by their ids.
  const isNew = (gap: Gap) => !byId.has(stemOf(gap));
  return {
    request: tools.filter(isUncovered).map((tool) => ({ kind: "request", tool })),
    lookAlike: lookAlikes(kit)
      .flatMap(([a, b]): Gap[] => [
        { kind: "lookAlike", tool: a, other: b },
        { kind: "lookAlike", tool: b, other: a },
      ])
      .filter(isNew),
    nearMiss: writesFirst(tools.map((tool): Gap => ({ kind: "nearMiss", tool })).filter(isNew)),
    withoutArgument: writesFirst(lacking("withoutArgument", argumentToLose)),
    withoutField: lacking("withoutField", isLookup),
    unclear: writesFirst(lacking("unclear", detailToOmit)),
    paraphrases: lacking("paraphrases", () => true),
  };
}

/**
 * At most `count` drafts. Requests for uncovered tools take up to half of them, and then the kinds take turns. An
 * addition needs a request for its tool, which counts as a draft too. `left` is how many gaps remain.
 */
export function planDrafts(
  kit: Toolkit,
  tasks: readonly Task[],
  count: number,
): { briefs: Brief[]; left: number } {
  const gaps = gapsIn(kit, tasks);
  const briefs: Brief[] = [];
  const taken = tasks.map(({ id }) => id);
  const hidden = tasks.flatMap((task) => task.refusal?.hidden ?? []);
  const room = () => count - kindsIn(briefs).length;
  const requestFor = ({ tool }: Gap) =>
    briefs.find((brief) => brief.kind === "request" && brief.tool === tool);
  const open = (kind: Brief["kind"], { tool, other }: Gap): Brief => {
    const id = freeId(stemOf({ kind, tool, other }), taken);
    const refusal = kind === "request" && kit.config.probes.derive && !hidden.includes(tool.name);
    const brief = { id, kind, tool, other, additions: [], refusal };
    taken.push(id);
    briefs.push(brief);
    if (kind === "request") gaps.request = gaps.request.filter((gap) => gap.tool !== tool);
    return brief;
  };
  const takeOne = (kind: DraftKind): void => {
    const waiting = gaps[kind];
    if (room() < 1) return;
    if (kind === "request" || kind === "lookAlike" || kind === "nearMiss") {
      const gap = waiting.shift();
      return void (gap && open(kind, gap));
    }
    // Spreading the additions means that a request which fails takes few of them with it.
    const load = (gap: Gap) => requestFor(gap)?.additions.length ?? 0;
    const [gap = room() > 1 ? waiting[0] : undefined] = waiting
      .filter(requestFor)
      .sort((a, b) => load(a) - load(b));
    if (!gap) return;
    waiting.splice(waiting.indexOf(gap), 1);
    (requestFor(gap) ?? open("request", gap)).additions.push(kind);
  };

  while (gaps.request.length > 0 && room() > count / 2) takeOne("request");
  const turns = [...DRAFT_KINDS.slice(1), DRAFT_KINDS[0]];
  for (let before = Number.POSITIVE_INFINITY; room() < before; ) {
    before = room();
    for (const kind of turns) takeOne(kind);
  }
  return { briefs, left: sum(Object.values(gaps), (waiting) => waiting.length) };
}
