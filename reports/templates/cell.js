// The panel that a cell opens to.

const panel = document.getElementById("panel");
const part = (title, ...content) => el("section", el("h3", title), content);

function closePanel() {
  history.replaceState(null, "", linkTo({}));
  panel.close();
}

async function showPanel() {
  const asked = location.hash;
  const params = address();
  const column = columns.findIndex(({ label }) => label === params.get("on"));
  const each = caseById.get(params.get("case"));
  const row = rows.find(({ name }) => name === params.get("op"));
  if (column < 0 || !(each || row)) return panel.close();
  const content = each ? await caseContent(each, column) : opContent(row, column);
  if (location.hash !== asked) return; // another cell was opened meanwhile
  const wasOnBuilds = document.activeElement.closest(".builds");
  fill(panel, content);
  if (!panel.open) panel.showModal();
  panel.querySelector(wasOnBuilds ? ".builds [aria-current]" : ".panel-body").focus();
}

function panelHead(above, title, target, states, column) {
  const build = (state, index) =>
    el(
      `a.badge.${looks[state].tone}`,
      {
        href: linkTo({ ...target, on: columns[index].label }),
        title: looks[state].word,
        "aria-label": `${columns[index].label}: ${looks[state].word}`,
        "aria-current": index === column ? "true" : null,
      },
      `${looks[state].symbol} ${columns[index].label}`,
    );
  return el(
    "div.panel-head",
    el(
      "div.bar",
      el("div", el("p.muted", above), el("h2", { id: "panel-title" }, title)),
      el("div.actions", copyButton("Copy link", () => location.href), el("button", { onclick: closePanel }, "Close")),
    ),
    el("nav.builds", { "aria-label": "Builds" }, states.map(build)),
  );
}

const panelBody = (...content) => el("div.panel-body", { tabindex: -1 }, content);

function opContent(row, column) {
  const order = Object.keys(looks);
  const sorted = row.cases.toSorted((a, b) => order.indexOf(a.states[column]) - order.indexOf(b.states[column]));
  const item = (each) =>
    el("li", el("a", { href: linkTo({ case: each.id, on: columns[column].label }) }, badge(each.states[column]), el("span", each.id)));
  return [
    panelHead(row.extension, breakable(row.name), { op: row.name }, row.cells.map(([state]) => state), column),
    panelBody(
      el("p", prose(row.support)),
      part(`${counted(sorted.length, "case")} on ${columns[column].label}`, el("ul.cases", paged(sorted, 200, item))),
      changesPart(view.changes.map(({ change }) => change).filter(({ ops }) => ops?.includes(row.name))),
    ),
  ];
}

async function caseContent(each, column) {
  const results = await resultsOf(each);
  const here = results[column];
  const ran = here.filter(({ state }) => hasRun(state));
  const { label, build } = columns[column];
  // Runners that agree are shown as one.
  const shown = each.apart[column] ? ran : (ran.length ? ran : here).slice(0, 1);
  const previous = previousColumn(each, column, shownColumns());
  const before = previous < 0 ? null : { label: columns[previous].label, output: results[previous].find((r) => r.output).output };
  const above = el("a", { href: linkTo({ op: each.row.name, on: label }) }, each.row.name);
  const heading = (result) =>
    el(
      "p.outcome",
      badge(result.state),
      ` on ${label} · MLIR ${build.version || "of unknown version"}${build.assertions ? " with assertions" : ""} · `,
      (each.apart[column] ? [result] : ran.length ? ran : here).map(({ runner }) => runner).join(" and "),
      result.flaky && " · flaky",
      result.cached && " · from the cache",
    );
  const idle = ran.length ? here.filter(({ state }) => !hasRun(state)) : [];
  return [
    panelHead(above, breakable(each.id), { case: each.id }, each.states, column),
    panelBody(
      here[0]?.description && el("p", prose(here[0].description)),
      !here.length && el("p.outcome", badge("not-run"), ` These results do not hold the case for ${label}.`),
      shown.map((result) => el("article", heading(result), resultContent(result, before, each))),
      idle.map(({ runner, reason }) => el("p.muted", `Not run by ${runner}: ${reason}`)),
    ),
  ];
}

function resultContent(result, before, each) {
  const findings = result.findings ?? [];
  const sources = new Set(findings.map(({ source }) => source).filter(Boolean));
  const details = findings.map(({ detail }) => detail).join("\n");
  const named = new Set([...details.matchAll(/at output line (\d+):/g)].map((found) => Number(found[1])));
  const execution = result.execution;
  const chosen = (result.variants ?? []).flatMap((variant) => variant.split(/[\s,]+/));
  const ids = new Set([...(result.respelled ?? []), ...chosen]);
  const mayExplain = ({ ops }) => findings.some(({ op }) => ops?.includes(op));
  const changes = [...changeById.values()].filter((change) => ids.has(change.id) || mayExplain(change));
  return [
    result.known != null && el("p.notice.warn", el("b", "Known bug. "), linked(result.known)),
    result.stale && el("p.notice.bad", el("b", "Stale known failure. "), linked(result.stale)),
    !findings.length && result.reason && el("p.notice.dim", prose(result.reason)),
    findings.length > 0 && part("Expected against actual", findings.map((finding) => findingBlock(finding, result))),
    execution &&
      part(
        "Execution",
        el("p", `${execution.summary}${execution.executed_by ? ` (executed by ${execution.executed_by})` : ""}`),
        execution.detail && !details.includes(execution.detail) && el("pre.text", execution.detail),
      ),
    result.variants && part("Expectation for this build", el("p", result.variants.map((text) => [el("code", text), " "]))),
    result.diagnostics && part("Diagnostics emitted", el("pre.text", result.diagnostics.join("\n"))),
    part("Reproduce", commandLine(result.command)),
    before && result.output && folded(`IR against ${before.label}`, () => diffBlock(before.output, result.output), true),
    result.input &&
      folded(
        result.respelled ? "Input, respelled for this build" : "Input",
        () => [result.pipeline && el("pre.text", result.pipeline), codeBlock(result.input, (line) => sources.has(line.trim()))],
        true,
      ),
    result.output && folded("Output", () => codeBlock(result.output, (_, line) => named.has(line)), true),
    result.output && result.before && folded("What the script changed", () => diffBlock(result.before, result.output)),
    changesPart(changes),
    hasRun(result.state) && !result.input && el("p.muted", `The saved results hold no input for ${nameOf(each.id)}.`),
  ];
}

// Prose in which addresses are links.
const linked = (text) =>
  text.split(/(https:\/\/[^\s)]*[^\s).,;])/).map((piece, index) => (index % 2 ? el("a", { href: piece, rel: "noreferrer" }, piece) : prose(piece)));

function findingBlock({ message, file, line, source, detail }, fallback = {}) {
  const place = file ? [file, line] : [fallback.file, fallback.line];
  return el(
    "div.finding",
    message && el("p.message", message),
    place[0] && el("p.muted", place.filter(Boolean).join(":")),
    source && listing(linesOf(source).map((text, index) => ["marked", (!index && line) || "", text])),
    detail && el("pre.text", detail),
  );
}

function spellings({ old, new: now }) {
  const side = (kind, label, text) => (text ? linesOf(text).map((line, index) => [kind, index ? "" : label, line]) : []);
  return (old || now) && listing([...side("removed", "old", old), ...side("added", "new", now)]);
}

const changeBody = (change) => [spellings(change), change.advice && el("p", prose(change.advice))];

function changesPart(changes) {
  const item = (change) =>
    el("div.change", el("p", el("b", prose(change.title)), ` · since ${change.since} `, upstreamLink(change.upstream)), changeBody(change));
  return changes.length > 0 && part("Upstream changes", changes.map(item));
}

panel.addEventListener("cancel", closePanel);
panel.addEventListener("click", ({ target }) => target === panel && closePanel());
