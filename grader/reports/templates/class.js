const [nav, search, concerned, tally, more] = ["nav", "#search", "#concerned", "#tally", "#more"]
  .map((selector) => document.querySelector(selector));
const tabs = [...nav.children];
const step = Number(more.dataset.step);
const home = tabs.findIndex((tab) => tab.hasAttribute("aria-current"));
const slots = { summary: document.querySelector("#summary"), table: document.querySelector("#table") };
const views = { [home]: { summary: slots.summary.firstElementChild, table: slots.table.firstElementChild } };
const collator = new Intl.Collator(undefined, { numeric: true });
// Letters that Unicode does not take apart into a plain one and a mark.
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

function built(id) {
  const template = document.createElement("template");
  template.innerHTML = document.getElementById(id)?.textContent ?? ""; // Escaped like the rest.
  return [...template.content.children];
}

function viewAt(index) {
  const view = views[index] ??= { summary: built(`summary-${index}`)[0], table: built(`table-${index}`)[0] };
  view.rows ??= [...view.table.querySelector("tbody").rows, ...built(`rows-${index}`)];
  return view;
}

function plain(text) {
  return text.replace(/['’‘ʼʻ`´]/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
}

function found(rows, query) {
  const words = plain(query).split(/[\s,;<>()\p{Pd}]+/u).map((word) => word.replace(/\.$/, "")).filter(Boolean);
  return rows.filter((row) => words.every((word) => {
    row.plain ??= plain(`${row.firstChild.textContent} ${row.dataset.email ?? ""} ${row.lastChild.textContent}`);
    return row.plain.includes(word);
  }));
}

function sorted(rows, heading, direction) {
  const text = new Map(rows.map((row) => [row, row.cells[heading.cellIndex].textContent]));
  const number = (cell) => (isNaN(parseFloat(cell)) ? -1 : parseFloat(cell)); // A dash sorts below zero.
  const compare = heading.classList.contains("number") ? (a, b) => number(a) - number(b) : collator.compare;
  return rows.sort((a, b) => direction * compare(text.get(a), text.get(b)));
}

// The address holds all that was chosen, so it survives a visit to a student's page, and a reload.
const chosen = () => new URLSearchParams(location.hash.slice(1));

function address(changes) {
  const entries = Object.entries({ ...Object.fromEntries(chosen()), ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value !== null))}`;
}

function choose(changes) {
  history.replaceState(null, "", address(changes));
  show();
}

function show(limit = Number(chosen().get("rows")) || step) {
  const state = chosen();
  const asked = tabs.findIndex((tab) => tab.dataset.view === state.get("view"));
  const index = asked < 0 ? home : asked;
  const view = viewAt(index);
  tabs.forEach((tab, each) => { tab.ariaCurrent = each === index ? "page" : null; });
  for (const [name, slot] of Object.entries(slots)) {
    if (!slot.contains(view[name])) slot.replaceChildren(view[name]);
  }
  search.value = state.get("find") ?? "";
  concerned.checked = state.has("attention");

  let rows = found(view.rows, search.value).filter((row) => !concerned.checked || "concern" in row.dataset);
  for (const heading of view.table.querySelectorAll("thead th")) {
    const isChosen = state.get("sort") === `${heading.cellIndex}`;
    heading.ariaSort = !isChosen ? null : state.has("down") ? "descending" : "ascending";
    if (isChosen) rows = sorted(rows, heading, state.has("down") ? -1 : 1);
  }
  view.table.querySelector("tbody").replaceChildren(...rows.slice(0, limit));
  more.hidden = rows.length <= limit;
  tally.textContent = `Showing ${Math.min(limit, rows.length)} of ${rows.length}`;
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    const isShared = Number(chosen().get("sort")) < 2; // Every view has the name and the total.
    tab.href = address({ view: tab.dataset.view, ...(isShared ? {} : { sort: null, down: null }) });
  });
}
slots.table.addEventListener("click", ({ target }) => {
  const heading = target.closest("thead th");
  if (heading) choose({ sort: heading.cellIndex, down: heading.ariaSort === "ascending" ? "" : null });
});
search.addEventListener("input", () => choose({ find: search.value || null }));
concerned.addEventListener("change", () => choose({ attention: concerned.checked ? "" : null }));
more.addEventListener("click", () => choose({ rows: slots.table.querySelector("tbody").rows.length + step }));
addEventListener("hashchange", () => show());
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((each) => { each.open = true; });
  show(Infinity);
  addEventListener("afterprint", () => {
    folded.forEach((each) => { each.open = false; });
    show();
  }, { once: true });
});

nav.hidden = tabs.length < 2;
document.querySelector(".controls").hidden = false;
if (location.hash) show();
