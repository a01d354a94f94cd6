// MLIR with colours, and the difference between two texts.

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*)`,
    String.raw`(?<string>"(?:[^"\\]|\\.)*")`,
    String.raw`(?<value>[%^][\w$.#-]+)`,
    String.raw`(?<name>[@#][\w$.-]+)`,
    String.raw`(?<type>![\w.]+|\b(?:tensor|memref|vector|complex|index|[su]?i\d+|b?f\d+)\b(?!\.)|(?<=x)(?:[if]\d+|index)\b)`,
    String.raw`(?<op>\b[a-z_]\w*(?:\.\w+)+|\b(?:module|return|func)\b)`,
    String.raw`(?<number>\b\d+(?:\.\d+(?:e[+-]?\d+)?)?)`,
  ].join("|"),
  "g",
);
const LONGEST_COLOURED = 2000;
const LINES_AT_ONCE = 1500;
const LARGEST_DIFF = 4e6; // old lines times new lines
const CONTEXT = 3;

function coloured(line) {
  if (line.length > LONGEST_COLOURED) return line;
  const pieces = [];
  let end = 0;
  for (const found of line.matchAll(TOKEN)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name]);
    pieces.push(line.slice(end, found.index), el(`span.t-${kind}`, found[0]));
    end = found.index + found[0].length;
  }
  return [...pieces, line.slice(end)];
}

const linesOf = (text) => text.replace(/\n+$/, "").split("\n");

// Each line is [class, gutter, text].
function listing(lines) {
  const draw = ([kind, gutter, text]) =>
    el(`span.line.${kind}`, { "data-gutter": gutter }, kind === "gap" ? text : coloured(text), "\n");
  return el("pre.code", el("code", paged(lines, LINES_AT_ONCE, draw)));
}

function codeBlock(text, isMarked = () => false) {
  return listing(linesOf(text).map((line, index) => [isMarked(line, index + 1) ? "marked" : "same", index + 1, line]));
}

function unifiedDiff(text) {
  const kinds = { "-": "removed", "+": "added", " ": "same" };
  return listing(linesOf(text).map((line) => (kinds[line[0]] ? [kinds[line[0]], line[0], line.slice(1)] : ["gap", "", line])));
}

// Pairs of indices of a longest common subsequence. Between very long texts, only of their common ends.
function commonLines(old, now) {
  let head = 0;
  let tail = 0;
  const shorter = Math.min(old.length, now.length);
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [height, width] = [old.length - head - tail, now.length - head - tail];
  const pairs = Array.from({ length: head }, (_, index) => [index, index]);
  if (height * width <= LARGEST_DIFF) {
    const longest = Array.from({ length: height + 1 }, () => new Uint16Array(width + 1));
    const equal = (i, j) => old[head + i] === now[head + j];
    for (let i = height - 1; i >= 0; i--)
      for (let j = width - 1; j >= 0; j--)
        longest[i][j] = equal(i, j) ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    for (let i = 0, j = 0; i < height && j < width; ) {
      if (equal(i, j)) pairs.push([head + i++, head + j++]);
      else longest[i + 1][j] >= longest[i][j + 1] ? i++ : j++;
    }
  }
  for (let index = tail; index > 0; index--) pairs.push([old.length - index, now.length - index]);
  return pairs;
}

const LOCAL_NAME = /%[\w$.-]+|#(?:map|set)\d*\b/g;
const AFTER_DEFINITION = /^(?:(?::\d+)?(?:, %[\w$.-]+(?::\d+)?)*(?: = |\) (?:in|=) )|: )/;

// Lines that differ only by a consistent renaming of values are equal; swapped operands are not.
function diffLines(oldText, newText) {
  const [old, now] = [linesOf(oldText), linesOf(newText)];
  const blank = (line) => line.replace(LOCAL_NAME, "%");
  const renamed = new Map();
  function agree(oldLine, newLine) {
    const names = newLine.match(LOCAL_NAME);
    const verdicts = [...oldLine.matchAll(LOCAL_NAME)].map(({ 0: name, index }, place) => {
      if (AFTER_DEFINITION.test(oldLine.slice(index + name.length))) renamed.set(name, names[place]);
      return (renamed.get(name) ?? name) === names[place];
    });
    return verdicts.every(Boolean);
  }
  const lines = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...commonLines(old.map(blank), now.map(blank)), [old.length, now.length]]) {
    if (nextI < old.length && !agree(old[nextI], now[nextJ])) continue;
    while (i < nextI) lines.push(["removed", "-", old[i++]]);
    while (j < nextJ) lines.push(["added", "+", now[j++]]);
    if (j < now.length) lines.push(["same", "", now[j]]);
    [i, j] = [i + 1, j + 1];
  }
  return lines;
}

function diffBlock(oldText, newText) {
  if (oldText === newText) return el("p.muted", "The IR is the same.");
  const lines = diffLines(oldText, newText);
  const differs = ([kind]) => kind !== "same";
  if (!lines.some(differs)) return el("p.muted", "The IR differs only in the names of values.");
  const shown = [];
  lines.forEach((line, index) => {
    if (lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(differs)) shown.push(line);
    else if (shown.at(-1)?.[0] !== "gap") shown.push(["gap", "", "⋯"]);
  });
  return listing(shown);
}
