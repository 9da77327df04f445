// The table and the volcanoes of a pergene report. The user's text enters the page only as text nodes.
"use strict";

const PAGE_ROWS = 20;
const MOST_CHOICES = 40;
const COLOURS = { up: "#d55e00", down: "#0072b2", passing: "#8794a1", failing: "#e3e8ed", ink: "#1d2733" };

/**
 * @typedef {{min?: number, max?: number, absolute?: boolean, level?: string}} Filter
 * @typedef {{section: number, title: string, name: string, label: string, shown: boolean,
 *   numeric?: boolean, levels?: string[], values: any, filter: Filter}} Column
 */

const byId = (/** @type {string} */ id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
/** @type {Column[]} */
const columns = data.columns.map(decode);
const rowCount = columns[0].values.length;

/** `order` has every row as sorted, `rows` those of them that pass, and `passes` a flag per row. */
const view = { order: Array.from(columns[0].values.keys()), rows: [], passes: new Uint8Array(rowCount), page: 0 };
const sorting = { column: null, direction: 1 };

/** @returns {Column} */
function decode(column) {
  const special = { Inf: Infinity, "-Inf": -Infinity };
  let values = column.values;
  if (column.numeric) values = Float64Array.from(values, (value) => special[value] ?? Number(value));
  if (column.levels) values = values.map((code) => column.levels[code]);
  return { ...column, values, filter: {} };
}

/** @param {string} tag @param {object} properties @param {...(Node|string)} children */
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {Column[]} some @returns {Column[][]} */
function bySection(some) {
  const sections = new Map(some.map((column) => [column.section, []]));
  some.forEach((column) => sections.get(column.section).push(column));
  return [...sections.values()];
}

const shownColumns = () => columns.filter((column) => column.shown);
const formatCount = (/** @type {number} */ count) => count.toLocaleString("en-US");
const fullName = (/** @type {Column} */ column) => (column.title ? `${column.title}: ${column.name}` : column.name);

/** @param {number|string} value */
function formatCell(value) {
  if (typeof value === "string") return value;
  if (Number.isNaN(value)) return "";
  const size = Math.abs(value);
  if (size === Infinity) return value > 0 ? "Inf" : "-Inf";
  if (size > 0 && (size < 1e-3 || size >= 1e12)) return value.toExponential(1);
  return Number.isInteger(value) || size >= 999.5 ? formatCount(Math.round(value)) : value.toPrecision(3);
}

// Choosing and ordering the rows

/** A test of a row, or null if the filter is empty. A missing number meets no bound. @param {Column} column */
function rowTest({ values, filter: { min, max, absolute, level } }) {
  if (level !== undefined) return (row) => values[row] === level;
  if (min === undefined && max === undefined) return null;
  return (row) => {
    const value = absolute ? Math.abs(values[row]) : values[row];
    return value >= (min ?? -Infinity) && value <= (max ?? Infinity);
  };
}

/** Each row's text, in lower case. */
const searchText = view.order.map((row) =>
  columns.reduce((text, { numeric, levels, values }, position) =>
    numeric || (levels && position > 0 && levels.length <= MOST_CHOICES) ? text : `${text}\n${values[row]}`, "").toLowerCase());

function applyFilters() {
  const tests = columns.map(rowTest).filter(Boolean);
  const wanted = byId("search").value.trim().toLowerCase();
  if (wanted) tests.push((row) => searchText[row].includes(wanted));
  view.rows = view.order.filter((row) => (view.passes[row] = tests.every((test) => test(row))));
  byId("count").textContent = `${formatCount(view.rows.length)} of ${formatCount(rowCount)} ${data.noun}s`;
  showPage(0);
  volcanoes.forEach(drawVolcano);
}

/** Missing values come last in either direction. @param {Column} column */
function sortBy(column) {
  const { values, numeric } = column;
  const direction = sorting.column === column ? -sorting.direction : 1;
  const isMissing = (row) => (numeric ? Number.isNaN(values[row]) : values[row] === "");
  const compare = numeric ? (a, b) => (a > b) - (a < b) : new Intl.Collator("en", { numeric: true }).compare;
  view.order.sort((a, b) => isMissing(a) - isMissing(b) || direction * compare(values[a], values[b]));
  Object.assign(sorting, { column, direction });
  drawHead();
  applyFilters();
}

// The table

/** @param {Column} column @param {number} position @param {Column[]} shown */
function cellClass(column, position, shown) {
  const opens = position > 0 && shown[position - 1].section !== column.section;
  return `${column.numeric ? "number" : ""} ${opens ? "opens" : ""}`;
}

function drawHead() {
  const shown = shownColumns();
  const titles = bySection(shown).map((section, position) =>
    element("th", { colSpan: section.length, className: position > 0 ? "opens" : "" }, section[0].title));
  const labels = shown.map((column, position) => {
    const button = element("button", { type: "button", onclick: () => sortBy(column) }, column.label);
    const cell = element("th", { className: cellClass(column, position, shown) }, button);
    if (sorting.column === column) cell.setAttribute("aria-sort", sorting.direction > 0 ? "ascending" : "descending");
    return cell;
  });
  const rows = shown.some((column) => column.title) ? [titles, labels] : [labels];
  byId("table").tHead.replaceChildren(...rows.map((cells) => element("tr", {}, ...cells)));
}

/** @param {number} page */
function showPage(page) {
  const [shown, pages] = [shownColumns(), Math.max(1, Math.ceil(view.rows.length / PAGE_ROWS))];
  const line = (row) => element("tr", { onclick: () => showDetails(row) }, ...shown.map((column, position) =>
    element("td", { className: cellClass(column, position, shown) }, formatCell(column.values[row]))));
  view.page = page;
  byId("table").tBodies[0].replaceChildren(...view.rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(line));
  byId("page").textContent = `Page ${formatCount(page + 1)} of ${formatCount(pages)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
}

/** @param {number} row */
function showDetails(row) {
  const line = (column) =>
    element("tr", {}, element("th", {}, fullName(column)), element("td", {}, formatCell(column.values[row])));
  byId("details").querySelector("table").replaceChildren(...columns.map(line));
  byId("details").showModal();
}

/** The rows that pass and the columns that are shown, separated by tabs. */
function tableText() {
  const field = (value) => {
    if (typeof value === "number") return Number.isNaN(value) ? "NA" : String(value).replace("Infinity", "Inf");
    // A spreadsheet would run such text as a formula, even within quotes.
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
    return /["\t\r\n,;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const shown = shownColumns();
  const lines = [shown.map(fullName), ...view.rows.map((row) => shown.map((column) => column.values[row]))];
  return `${lines.map((cells) => cells.map(field).join("\t")).join("\n")}\n`;
}

function download() {
  const href = URL.createObjectURL(new Blob([tableText()], { type: "text/tab-separated-values;charset=utf-8" }));
  element("a", { href, download: `${data.noun}s.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// The controls

/** @param {Column} column @param {Filter} change */
function setFilter(column, change) {
  Object.assign(column.filter, change);
  applyFilters();
}

/** @param {Column} column */
function rangeControls(column) {
  const bound = (side, placeholder) => element("input", {
    type: "number", step: "any", placeholder, ariaLabel: `${fullName(column)} ${placeholder}`,
    value: column.filter[side] ?? "",
    oninput: ({ target }) => setFilter(column, { [side]: target.value === "" ? undefined : target.valueAsNumber }),
  });
  const sign = element("input", {
    type: "checkbox", checked: column.filter.absolute ?? false,
    onchange: ({ target }) => setFilter(column, { absolute: target.checked }),
  });
  const isSigned = column.values.some((value) => value < 0);
  return [bound("min", "at least"), bound("max", "at most"), ...(isSigned ? [element("label", {}, sign, " up or down")] : [])];
}

/** @param {Column} column */
function levelControls(column) {
  const levels = [undefined, ...column.levels];
  const select = element("select", {
    ariaLabel: fullName(column),
    onchange: ({ target }) => setFilter(column, { level: levels[target.selectedIndex] }),
  }, ...levels.map((level) => element("option", {}, level ?? "any")));
  select.selectedIndex = levels.indexOf(column.filter.level);
  return [select];
}

/** @param {Column[]} some @param {(column: Column) => Node} control */
function fieldsets(some, control) {
  const legend = (title) => (title ? [element("legend", {}, title)] : []);
  return bySection(some).map((section) => element("fieldset", {}, ...legend(section[0].title), ...section.map(control)));
}

function drawFilters() {
  const filterable = shownColumns().filter((column) => column.numeric || column.levels?.length <= MOST_CHOICES);
  const control = (column) => element("div", { className: "filter" },
    element("span", {}, column.label), ...(column.numeric ? rangeControls : levelControls)(column));
  byId("filters").replaceChildren(...fieldsets(filterable, control));
}

/** A hidden column loses its filter, which could no longer be seen. @param {Column} column */
function columnChoice(column) {
  const onchange = ({ target }) => {
    Object.assign(column, { shown: target.checked, filter: {} });
    redraw();
  };
  return element("label", {}, element("input", { type: "checkbox", checked: column.shown, onchange }), ` ${column.label}`);
}

function clearFilters() {
  columns.forEach((column) => (column.filter = {}));
  byId("search").value = "";
  redraw();
}

function redraw() {
  drawFilters();
  drawHead();
  applyFilters();
}

// The volcanoes. Their coordinates are those of a 480 by 340 picture.

const FRAME = { width: 480, height: 340, left: 46, right: 470, top: 10, bottom: 298, sharpness: 2 };

/** @param {Column[]} section */
function newVolcano(section) {
  const [p, fold] = ["p_value", "fold_change"].map((name) => section.find((column) => column.name === name));
  const logs = fold.values.map((value) => Math.sign(value) * Math.log2(Math.abs(value)));
  const heights = p.values.map((value) => -Math.log10(Math.max(value, 1e-300)));
  const most = (values, least) => values.reduce((a, b) => (Number.isFinite(b) ? Math.max(a, Math.abs(b)) : a), least);
  const [reach, summit] = [1.05 * most(logs, 1.5), 1.05 * most(heights, 2)];
  const toX = (log) => FRAME.left + ((FRAME.right - FRAME.left) * (Math.max(-1, Math.min(1, log / reach)) + 1)) / 2;
  const toY = (height) => FRAME.bottom - ((FRAME.bottom - FRAME.top) * Math.min(height, summit)) / summit;
  const canvas = element("canvas", { width: FRAME.width * FRAME.sharpness, height: FRAME.height * FRAME.sharpness });
  const volcano = { p, fold, reach, summit, toX, toY, x: logs.map(toX), y: heights.map(toY), canvas, caption: element("figcaption") };
  canvas.onmousemove = (event) => (canvas.title = columns[0].values[rowAt(volcano, event)] ?? "");
  canvas.onclick = (event) => rowAt(volcano, event) >= 0 && showDetails(rowAt(volcano, event));
  byId("volcanoes").append(element("figure", {}, element("h3", {}, p.title), canvas, volcano.caption));
  return volcano;
}

/** The row that passes and is nearest to the pointer, or -1 if none is close. @param {MouseEvent} event */
function rowAt({ canvas, x, y }, event) {
  const scale = FRAME.width / canvas.clientWidth;
  const distance = (row) => Math.hypot(x[row] - event.offsetX * scale, y[row] - event.offsetY * scale);
  return view.rows.reduce((best, row) => (distance(row) < (best < 0 ? 6 : distance(best)) ? row : best), -1);
}

/** The lines follow this comparison's filters on p and on the fold change, and else are 0.05 and 2. */
function drawVolcano(volcano) {
  const { p, fold, x, y, canvas } = volcano;
  const [mostP, leastFold] = [p.filter.max ?? 0.05, Math.max(1, Math.abs(fold.filter.min ?? fold.filter.max ?? 2))];
  const kinds = { failing: [], passing: [], down: [], up: [] };
  for (let row = 0; row < rowCount; row++) {
    const standsOut = p.values[row] <= mostP && Math.abs(fold.values[row]) >= leastFold;
    kinds[!view.passes[row] ? "failing" : !standsOut ? "passing" : fold.values[row] > 0 ? "up" : "down"].push(row);
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(FRAME.sharpness, 0, 0, FRAME.sharpness, 0, 0);
  pen.clearRect(0, 0, FRAME.width, FRAME.height);
  for (const [kind, rows] of Object.entries(kinds)) {
    const radius = kind === "up" || kind === "down" ? 2.2 : 1.6;
    const taken = new Uint8Array(FRAME.width * FRAME.height);
    pen.fillStyle = COLOURS[kind];
    // Thousands of points share a spot, and one is enough to show it.
    for (const row of rows) {
      const spot = (y[row] >> 1) * FRAME.width + (x[row] >> 1);
      if (Number.isNaN(x[row] + y[row]) || taken[spot]) continue;
      taken[spot] = 1;
      pen.beginPath();
      pen.arc(x[row], y[row], radius, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  drawAxes(pen, volcano, mostP, leastFold);
  volcano.caption.textContent = `${formatCount(view.rows.length)} pass the filters. Of these, ${formatCount(kinds.up.length)}` +
    ` are up and ${formatCount(kinds.down.length)} down, with p at most ${mostP} and a fold change of ${leastFold} or more.`;
}

/** @param {CanvasRenderingContext2D} pen @param {number} mostP @param {number} leastFold */
function drawAxes(pen, { reach, summit, toX, toY }, mostP, leastFold) {
  const line = (...ends) => pen.stroke(new Path2D(`M${ends.join(" ")}`));
  Object.assign(pen, { fillStyle: COLOURS.ink, strokeStyle: COLOURS.ink, font: "13px system-ui, sans-serif", textAlign: "center" });
  pen.setLineDash([]);
  line(FRAME.left, FRAME.top, FRAME.left, FRAME.bottom, FRAME.right, FRAME.bottom);
  const across = Math.ceil(reach / 4);
  for (let log = -Math.floor(reach / across) * across; log <= reach; log += across) {
    pen.fillText(formatCell((log < 0 ? -1 : 1) * 2 ** Math.abs(log)), toX(log), FRAME.bottom + 16);
  }
  const upwards = [1, 2, 5, 10, 20, 50].find((step) => summit / step < 7);
  for (let height = 0; height <= summit; height += upwards) pen.fillText(String(height), FRAME.left - 14, toY(height) + 4);
  pen.fillText("Fold change", toX(0), FRAME.bottom + 35);
  pen.setLineDash([4, 4]);
  const level = toY(-Math.log10(Math.min(1, Math.max(mostP, 1e-300))));
  line(FRAME.left, level, FRAME.right, level);
  for (const side of [-1, 1].map((sign) => toX(sign * Math.log2(leastFold)))) line(side, FRAME.top, side, FRAME.bottom);
  pen.rotate(-Math.PI / 2);
  pen.fillText("-log10 p-value", -toY(summit / 2), 13);
}

const volcanoes = data.volcanoes ? bySection(columns.filter((column) => column.title)).map(newVolcano) : [];
byId("choices").append(...fieldsets(columns.slice(1), columnChoice));
byId("hint").textContent = `Click a heading to sort, or a row for all its values. Filters see ${data.digits} significant digits.`;
byId("search").oninput = applyFilters;
byId("reset").onclick = clearFilters;
byId("download").onclick = download;
byId("previous").onclick = () => showPage(view.page - 1);
byId("next").onclick = () => showPage(view.page + 1);
redraw();
