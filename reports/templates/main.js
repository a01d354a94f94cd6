// Puts the page together, and follows the address.

let drawnFilters;

function route() {
  const filters = JSON.stringify(FILTERS.map((name) => address().get(name)));
  if (filters !== drawnFilters) drawMatrix();
  drawnFilters = filters;
  return showPanel();
}

function about() {
  function total(state) {
    const count = cases.filter((each) => (view.causes ? each.states.slice(1) : each.states).includes(state)).length;
    function onclick() {
      setFilters({ q: "", status: state, a: "", b: "" });
      document.getElementById("matrix").scrollIntoView();
    }
    return count > 0 && el(`button.badge.${looks[state].tone}`, { onclick, title: `Show the cases: ${looks[state].meaning}` }, mark(state), el("b", number(count)));
  }
  const date = view.date && `${view.date.slice(0, 16).replace("T", " ")} UTC`;
  return [
    el("p.totals", Object.keys(looks).map(total), el("span.muted", view.causes ? "cases on the new build" : columns.length > 1 ? "cases, on at least one build" : "cases", date && ` · ${date}`)),
    view.alerts.map((text) => el("p.notice.bad", text)),
    view.notes.length > 0 && el("ul.notes", paged(view.notes, 3, (note) => el("li", prose(note)))),
  ];
}

const sections = [
  ["blocking", "Blocking", view.causes && causesSection(true)],
  ["not-blocking", "Not blocking", view.causes && causesSection(false)],
  ["changes", "Changes", changesSection()],
  ["matrix", "Matrix", matrixSection()],
  ["coverage", "Op coverage", coverageSection()],
].filter(([, , content]) => content);

function jumpTo(id) {
  const section = document.getElementById(id);
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}

fill(document.getElementById("about"), about());
fill(document.getElementById("nav"), sections.map(([id, title]) => el("button.plain", { onclick: () => jumpTo(id) }, title)));
fill(document.getElementById("main"), sections.map(([id, title, content]) => el("section", { id, tabindex: -1 }, el("h2", title), content)));

addEventListener("hashchange", route);
addEventListener("resize", fitTables);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || panel.open || event.target === controls.q) return;
  event.preventDefault();
  controls.q.focus();
});
await route();
if (FILTERS.some((name) => address().get(name))) document.getElementById("matrix").scrollIntoView();
