// The page's data, its address, and the one way in which elements are made.
// The scripts are joined into one module, in the order that render/page.py gives.

async function unpack(element) {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const view = await unpack(document.getElementById("view"));
const { columns, looks, rows } = view;
const cases = rows.flatMap((row) => row.cases.map((each) => Object.assign(each, { row })));
cases.forEach((each, index) => (each.index = index));
const caseById = new Map(cases.map((each) => [each.id, each]));
const changeById = new Map(view.changes.map((row) => [row.change.id, row.change]));
const blocks = [];

// For each column, the results of the case: one for each runner.
async function resultsOf(each) {
  const number = Math.floor(each.index / view.block);
  const block = await (blocks[number] ??= unpack(document.querySelectorAll("script.block")[number]));
  return block.cases[each.index % view.block].map((cell) =>
    cell.map(([result, state, command, ...texts]) => {
      const [input, before, output] = texts.map((text) => block.texts[text]);
      return { ...result, state, command, input, before, output };
    }),
  );
}

// el("a.cell.bad", { href }, "text"). Strings become text nodes, so nothing is ever read as markup.
function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// Filters and the open cell stand in the address, so that every view has a link.
const address = () => new URLSearchParams(location.hash.slice(1));

function linkTo(changes) {
  const params = address();
  for (const name of ["case", "op", "on"]) params.delete(name);
  for (const [name, value] of Object.entries(changes)) value ? params.set(name, value) : params.delete(name);
  return `#${params}`;
}

const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const isFinding = (state) => looks[state].tone === "bad";
const hasRun = (state) => looks[state].tone !== "dim";
const nameOf = (id) => id.slice(id.indexOf("::") + 2);

// Text with `code` in backticks.
const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", part) : part));

// A long name may break after its dots and underscores.
const breakable = (name) => name.split(/(?<=[._/])/).flatMap((part) => [part, el("wbr")]);

function upstreamLink(url) {
  if (!/^https?:\/\//.test(url ?? "")) return null;
  const pull = url.match(/\/pull\/(\d+)/);
  return el("a.upstream", { href: url, rel: "noreferrer" }, pull ? `PR ${pull[1]}` : "upstream", " ↗");
}

const mark = (state) => [el("span.symbol", { "aria-hidden": "true" }, looks[state].symbol), ` ${looks[state].word}`];
const badge = (state) => el(`span.badge.${looks[state].tone}`, { title: looks[state].meaning }, mark(state));

function copyButton(label, text) {
  async function onclick({ target }) {
    try {
      await navigator.clipboard.writeText(text());
      target.textContent = "Copied";
    } catch {
      target.textContent = "Cannot copy";
    }
    setTimeout(() => (target.textContent = label), 1500);
  }
  return el("button", { onclick }, label);
}

const commandLine = (command) => el("div.command", el("code", command), copyButton("Copy", () => command));

// Draws `step` items, and a button for the next ones, so that no list is ever too long for the browser.
function paged(items, step, draw, wrap = (button) => button, start = 0) {
  const rest = items.length - start - step;
  const drawn = items.slice(start, start + step).map((item, index) => draw(item, start + index));
  if (rest <= 0) return drawn;
  function onclick() {
    const next = paged(items, Math.max(step, 100), draw, wrap, start + step).flat(Infinity).filter(Boolean);
    more.replaceWith(...next);
    const focusable = "a, button, summary";
    (next[0].matches(focusable) ? next[0] : next[0].querySelector(focusable))?.focus({ preventScroll: true });
  }
  const label = rest > Math.max(step, 100) ? `Show more (${number(rest)} left)` : `Show ${number(rest)} more`;
  const more = wrap(el("button.more", { onclick }, label));
  return [...drawn, more];
}

// A <details> whose content is made when it is first opened.
function folded(summary, content, open = false) {
  const details = el("details", el("summary", summary));
  const draw = () => details.children.length > 1 || details.append(el("div.fold", content()));
  details.addEventListener("toggle", draw);
  if (open) draw();
  details.open = open;
  return details;
}
