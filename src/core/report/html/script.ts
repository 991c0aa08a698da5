/** Finds the trials that fit the search and the menus, marks them, and hides the tasks that have none. */
const SEARCH = `
  const fields = ["query", "tool", "category", "side", "kind", "metric"].map(byId);
  const terms = new Map(all("option[data-name]").map((it) => [it.value, it.dataset.name.toLowerCase()]));
  const counted = (count, noun) => count.toLocaleString("en-US") + " " + noun + (count === 1 ? "" : "s");
  let tasks;

  function readTask(row) {
    const card = targetOf(row.querySelector("a").hash).closest("#trajectories .task");
    const numbers = row.dataset.trials.split(" ");
    const trials = all(".cells > *", row).map((cell, index) => ({
      cell,
      side: cell.parentElement.dataset.side,
      terms: numbers[index].split(","),
      shown: cell.hash && targetOf(cell.hash),
    }));
    const text = row.firstElementChild.textContent.toLowerCase();
    return { parts: card ? [row, card] : [row], text, kinds: row.dataset.kinds.split(" "), trials };
  }

  function textOf({ cell, side, terms: numbers, shown }) {
    const comparison = shown && shown.closest(".comparison");
    const column = ".both .step, [data-side=" + side + " i] .step";
    const steps = comparison ? all(column, comparison) : shown ? all(".step", shown) : [];
    const names = numbers.map((number) => terms.get(number));
    return [cell.title, ...names, ...steps.map((step) => step.textContent)].join(" ").toLowerCase();
  }

  // A word that names a tool or a category finds the trials that have it, and not those that mention it.
  function parse(query) {
    const words = [];
    const named = [];
    for (const [word, quoted] of query.toLowerCase().matchAll(/"([^"]*)"?|[^\\s"]+/g)) {
      const numbers = [...terms.keys()].filter((number) => terms.get(number) === word);
      if (numbers.length > 0) named.push(numbers);
      else words.push(quoted ?? word);
    }
    return { words, named };
  }

  function filter() {
    tasks ??= all(".row").map(readTask);
    const [query, tool, category, side, kind, metric] = fields.map((field) => field.value);
    const { words, named } = parse(query);
    const wanted = [...named, ...[tool, category].filter(Boolean).map((number) => [number])];
    const ofTrials = words.length + wanted.length > 0 || side !== "";
    const isState = (it) => (kind ? it.endsWith(metric + ":" + kind) : !metric || it === metric);
    const found = { tasks: 0, trials: 0 };
    for (const { parts, text, kinds, trials } of tasks) {
      const missing = words.filter((word) => !text.includes(word));
      const isListed = kinds.some(isState);
      const fits = (trial) =>
        (!side || trial.side === side) &&
        wanted.every((numbers) => numbers.some((number) => trial.terms.includes(number))) &&
        missing.every((word) => (trial.text ??= textOf(trial)).includes(word));
      const marked = ofTrials && isListed ? trials.filter(fits) : [];
      for (const trial of trials) {
        const heading = trial.shown && (trial.shown.closest(".trial") ?? trial.shown);
        for (const it of [trial.cell, heading]) if (it) it.classList.toggle("match", marked.includes(trial));
      }
      const byName = trials.length + missing.length + wanted.length === 0;
      const stays = isListed && (!ofTrials || marked.length > 0 || byName);
      for (const part of parts) part.hidden = !stays;
      if (stays) found.tasks++;
      found.trials += marked.length;
    }
    byId("tasks").classList.toggle("filtered", found.tasks < tasks.length);
    byId("tasks").classList.toggle("marked", ofTrials);
    byId("partly").hidden = words.length === 0 || !document.querySelector(".cells > span");
    const share = found.tasks.toLocaleString("en-US") + " of " + counted(tasks.length, "task");
    byId("matches").value = ofTrials ? counted(found.trials, "trial") + " in " + share : share;
  }

  function setFields(values) {
    if (fields.every((field, index) => field.value === (values[index] ?? ""))) return;
    fields.forEach((field, index) => (field.value = values[index] ?? ""));
    filter();
  }
`;

/**
 * Each entry of the history keeps the fields and the reader's place, which is an element and its distance from the
 * top of the window. The browser's own scroll position would be wrong once a filter or a fold has changed the page.
 */
const HISTORY = `
  const PLACES = "header, main, section, search, .row, a";

  function remember(element) {
    const place = element && { index: all(PLACES).indexOf(element), top: element.getBoundingClientRect().top };
    history.scrollRestoration = "manual";
    history.replaceState({ values: fields.map((field) => field.value), place }, "");
  }

  function show(element) {
    for (let parent = element; parent; parent = parent.parentElement) {
      if (parent.matches("details")) parent.open = true;
    }
    element.scrollIntoView();
  }

  function followAnchor() {
    const target = location.hash && targetOf(location.hash);
    if (!target) return;
    if (target.closest("[hidden]")) setFields([]);
    show(target);
    remember();
  }

  function arrive() {
    const { values, place } = history.state ?? {};
    if (values) setFields(values);
    const element = place && all(PLACES)[place.index];
    if (!element) return followAnchor();
    show(element);
    scrollBy(0, element.getBoundingClientRect().top - place.top);
    element.focus({ preventScroll: true });
  }
`;

const EVENTS = `
  document.documentElement.classList.add("scripted");
  byId("filters").hidden = byId("to-search").hidden = false;
  byId("filters").addEventListener("input", () => {
    filter();
    if (byId("matches").getBoundingClientRect().bottom > innerHeight * 0.75) byId("filters").scrollIntoView();
    remember(byId("filters"));
  });
  addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (!link) return;
    if (link.hash === location.hash) return followAnchor();
    // The tabs are always on screen, so what is in the middle of the window marks the place instead.
    const middle = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(PLACES);
    remember(link.closest("nav") ? (middle ?? byId("verdict")) : link);
  });
  addEventListener("hashchange", arrive);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.matches("input, select")) return;
    const links = target.matches(".row a") ? all("a", target.closest(".row")) : [];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = key === "/" ? fields[0] : links[links.indexOf(target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  arrive();
`;

/** Search, filters and the way back to their results. The page is whole without it. */
export const SCRIPT = `
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const targetOf = (hash) => byId(hash.slice(1));
  if (!byId("filters")) return;
${SEARCH}${HISTORY}${EVENTS}})();
`;

/** Lets this script, and no other, past the page's Content-Security-Policy. A test gives the value after an edit. */
export const SCRIPT_HASH = "sha256-2uIXt2QhJ2NECZshWID1eECrnrO61tQXMhTi7NdcVgw=";
