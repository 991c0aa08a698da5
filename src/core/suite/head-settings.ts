// Both sides are graded by the base's config. The exception is the head's settings for the tools that it adds.
import { unique } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import { isRecord, sameJson } from "../domain/json.ts";
import { gates } from "../domain/task.ts";
import { counted, listed } from "../domain/text.ts";
import { isToolSearch, nameMatches } from "../domain/tool.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { hasTool, type SideSettings } from "./grading-rules.ts";
import { neededTools, type SideSuite, type Suite } from "./suite.ts";

function newTools({ renames }: Suite, base: SideSettings, head: SideSettings): string[] {
  const names = (base.tools && head.tools?.map(({ name }) => name)) ?? [];
  return names.filter((name) => !hasTool(base, name) && ![...renames.values()].includes(name));
}

/** Says which of the head's settings this run used, and on how many of the tasks that gate. */
export function headSettingsNotices(
  suite: Suite,
  base: SideSettings,
  head: SideSettings,
  trials: readonly TrialSummary[],
): string[] {
  const { config, isReadOnly } = suite;
  const settings: Record<string, (tool: string) => boolean> = {
    readOnly: (tool) => isReadOnly(tool) && !isToolSearch(tool) && !nameMatches(base.config.readOnly, tool),
    allow: (tool) => nameMatches(config.allow, tool) && !nameMatches(base.config.allow, tool),
    equivalent: (tool) =>
      config.equivalent.flat().includes(tool) && !base.config.equivalent.flat().includes(tool),
    stubs: (tool) => Object.hasOwn(config.stubs, tool) && !Object.hasOwn(base.config.stubs, tool),
  };
  const added = newTools(suite, base, head);
  const used = Object.entries(settings).flatMap(([key, isSetFor]) => {
    const tools = added.filter(isSetFor);
    if (tools.length === 0) return [];
    const touches = (names: readonly string[]) => names.some((name) => tools.includes(name));
    const calling = new Set(trials.filter(({ called }) => touches(called)).map(({ task }) => task));
    const tasks = suite.tasks.filter(
      (task) => gates(task) && (calling.has(task.id) || touches(neededTools(task))),
    );
    return `${key} for ${listed(tools)}, on ${counted(tasks.length, "task")}`;
  });
  const rules = config.never.length - base.config.never.length;
  return [
    used.length > 0 &&
      `This run used the head's own settings for the tools that it adds: ${used.join("; ")}.`,
    rules > 0 &&
      `This change renames a tool or an argument that a never rule refers to, so ${counted(rules, "rule")} from the head's config applied in addition to the base's rules.`,
  ].filter((notice) => notice !== false);
}

/** These come from each side's own commit, or only say where the tasks are. */
const NOT_POLICY = new Set(["agent", "upstreams", "setup", "hooks", "reuse", "renamed", "variants", "tasks"]);

/** The keys that a change edits and that take effect only once it is merged. */
export function policyChanges(suite: Suite, base: SideSuite, head: SideSuite): string[] {
  const [before, after] = [base.config, withoutSettingsOf(newTools(suite, base, head), base, head.config)];
  const differing = (a: Record<string, unknown>, b: Record<string, unknown>) =>
    unique([...Object.keys(a), ...Object.keys(b)]).filter((key) => !sameJson(a[key], b[key]));
  const labels = sameJson(base.labels ?? [], head.labels ?? []) ? [] : ["labels"];
  return [...differing(before, after), ...labels]
    .filter((key) => !NOT_POLICY.has(key))
    .flatMap((key) => {
      const [was, is] = [Reflect.get(before, key), Reflect.get(after, key)];
      return isRecord(was) && isRecord(is) ? differing(was, is).map((part) => `${key}.${part}`) : [key];
    })
    .concat(taskPolicyChanges(base, head));
}

function taskPolicyChanges(base: SideSuite, head: SideSuite): string[] {
  const onBase = new Map(base.written.map(({ task }) => [task.id, task]));
  return head.written.flatMap(({ task }) => {
    const was = onBase.get(task.id);
    const keys = (["quarantine", "trials"] as const).filter((key) => was && !sameJson(was[key], task[key]));
    return keys.map((key) => `${key} of ${task.id}`);
  });
}

/** The head's config, without the settings that it adds only for these tools. */
function withoutSettingsOf(added: readonly string[], base: SideSettings, config: Config): Config {
  const isAboutAdded = (glob: string) =>
    added.some((tool) => nameMatches([glob], tool)) &&
    !base.tools?.some(({ name }) => nameMatches([glob], name));
  const others = (globs: string[], onBase: string[]) =>
    globs.filter((glob) => onBase.includes(glob) || !isAboutAdded(glob));
  const stubbed = others(Object.keys(config.stubs), Object.keys(base.config.stubs));
  return {
    ...config,
    readOnly: others(config.readOnly, base.config.readOnly),
    allow: others(config.allow, base.config.allow),
    equivalent: config.equivalent
      .map((group) => others(group, base.config.equivalent.flat()))
      .filter((group) => group.length > 1),
    stubs: Object.fromEntries(Object.entries(config.stubs).filter(([tool]) => stubbed.includes(tool))),
  };
}
