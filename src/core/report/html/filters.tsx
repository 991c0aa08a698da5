import type { Result } from "../../domain/result.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { capitalized } from "../figures.ts";
import { measured } from "../story/metrics.ts";
import type { TermKind, Terms } from "./terms.tsx";

/** The script shows these and remembers their values, so the browser must not fill them in as well. */
export function Filters({ result, terms }: { result: Result; terms: Terms | undefined }) {
  const group = (kind: TermKind, label: string) => {
    const html = terms?.options(kind);
    return html && <optgroup label={label} dangerouslySetInnerHTML={{ __html: html }} />;
  };
  return (
    <search id="filters" hidden>
      <input
        id="query"
        type="search"
        autocomplete="off"
        placeholder="Search tools, categories, ids, text"
        aria-label="Search trials"
      />
      <select id="tool" aria-label="Tool" autocomplete="off">
        <option value="">Any tool</option>
        {group("tool", "The trial called")}
      </select>
      <select id="category" aria-label="Category" autocomplete="off">
        <option value="">Any category</option>
        {group("failure", "Primary failure")}
        {group("secondary", "Secondary finding")}
        {group("policy", "Broken policy")}
      </select>
      <select id="side" aria-label="Side" autocomplete="off" hidden={!result.base}>
        <option value="">Both sides</option>
        <option value="base">Base</option>
        <option value="head">Head</option>
      </select>
      <select id="kind" aria-label="Show" autocomplete="off">
        <option value="">All tasks</option>
        <option value="moved">Moved</option>
        <option value="failing">Failing</option>
        <option value="flaky">Flaky</option>
        <option value="never-passes">Never passing</option>
        <option value="unscored">With unscored trials</option>
      </select>
      <select id="metric" aria-label="Metric" autocomplete="off">
        <option value="">All metrics</option>
        {measured(result).map(([metric]) => (
          <option value={metric}>{capitalized(METRIC_NAMES[metric])}</option>
        ))}
      </select>
      <p>
        <output id="matches" />{" "}
        <small id="partly" hidden>
          Text is searched only in the trajectories that this page holds.
        </small>
      </p>
    </search>
  );
}
