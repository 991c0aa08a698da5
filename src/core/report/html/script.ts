/** Search and filters for the grid and the trajectories. The page is whole without it. */
export const SCRIPT = `
(() => {
  const byId = (id) => document.getElementById(id);
  if (!byId("filters")) return;
  const fields = ["query", "kind", "metric"].map(byId);
  let tasks;

  function readTask(row) {
    const card = byId(row.querySelector("a").getAttribute("href").slice(1)).closest(".task");
    const titles = [...row.querySelectorAll("[title]")].map((cell) => cell.title);
    const text = [row.textContent, card?.textContent, ...titles].join(" ").toLowerCase();
    const parts = card?.closest("#trajectories") ? [row, card] : [row];
    return { parts, text, kinds: row.dataset.kinds.split(" ") };
  }

  function filter() {
    tasks ??= [...document.querySelectorAll(".row")].map(readTask);
    const [query, ...wanted] = fields.map((field) => field.value);
    const words = query.toLowerCase().split(" ");
    let matches = 0;
    for (const { parts, text, kinds } of tasks) {
      const fits = words.every((word) => text.includes(word)) && wanted.every((it) => !it || kinds.includes(it));
      for (const part of parts) part.hidden = !fits;
      if (fits) matches++;
    }
    byId("tasks").classList.toggle("filtered", matches < tasks.length);
    byId("matches").value = matches + " of " + tasks.length + " tasks";
  }

  function reveal() {
    const target = location.hash && byId(location.hash.slice(1));
    if (!target) return;
    if (target.closest("[hidden]")) {
      for (const field of fields) field.value = "";
      filter();
    }
    for (let parent = target; parent; parent = parent.parentElement) {
      if (parent.matches("details")) parent.open = true;
    }
    target.scrollIntoView();
  }

  byId("filters").hidden = false;
  byId("filters").addEventListener("input", filter);
  addEventListener("hashchange", reveal);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    fields[0].focus();
  });
  reveal();
})();
`;

/** Lets this script, and no other, past the page's Content-Security-Policy. A test gives the value after an edit. */
export const SCRIPT_HASH = "sha256-fV+p2vDzVkKc005h3g7ijIMOaC2bnSKDQNsBJ0PjatM=";
