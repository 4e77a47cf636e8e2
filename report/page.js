// What a report gains where scripts run: figures to save, cells to read and a filter. The page is whole without it.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
const shape = (tag, attributes) => dress(document.createElementNS(SVG, tag), attributes);

/**
 * @param {Element} element
 * @param {string} key
 */
const datum = (element, key) => element.getAttribute(`data-${key}`) ?? "";

/**
 * The figure's drawings as one file, at full size on a white ground, in rows no wider than the page.
 * @param {HTMLElement} figure
 * @param {string} caption
 */
function fileOf(figure, caption) {
  const gap = 16;
  const widest = 960;
  const title = shape("title", {});
  title.textContent = caption;
  const file = shape("svg", {});
  file.append(title, shape("rect", { width: "100%", height: "100%", fill: "#fff" }));
  let [x, y, width, height] = [gap, gap, 0, 0];
  for (const drawing of figure.querySelectorAll("svg")) {
    const size = drawing.viewBox.baseVal;
    if (x > gap && x + size.width > widest) [x, y] = [gap, height];
    const copy = dress(/** @type {Element} */ (drawing.cloneNode(true)), { x, y });
    copy.removeAttribute("tabindex");
    for (const aid of copy.querySelectorAll("[data-values], .cursor")) aid.remove();
    file.append(copy);
    x += size.width + gap;
    [width, height] = [Math.max(width, x), Math.max(height, y + size.height + gap)];
  }
  const text = new XMLSerializer().serializeToString(dress(file, { width, height, viewBox: `0 0 ${width} ${height}` }));
  // HTML allows these two characters, and XML does not.
  return `<?xml version="1.0" encoding="UTF-8"?>\n${text.replace(/[\uFFFE\uFFFF]/g, "\uFFFD")}\n`;
}

/**
 * @param {HTMLElement} figure
 * @param {number} index
 */
function offerSaving(figure, index) {
  const caption = figure.querySelector("figcaption");
  if (!caption || !figure.querySelector("svg")) return;
  const words = caption.textContent;
  const button = html("button", { type: "button", ariaLabel: `Save as SVG: figure ${index + 1}` }, "Save as SVG");
  button.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([fileOf(figure, words)], { type: "image/svg+xml" }));
    html("a", { href, download: `figure-${index + 1}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  caption.append(" ", button);
}

/** @typedef {(element: Element) => boolean} Wanted Whether an element with a name and a kind passes the filter. */

/** A heat map, whose cells can be read by pointer, touch or arrow keys. report/heat_map.cpp writes its data. */
class Cells {
  #cursor = shape("path", { class: "cursor", fill: "none", stroke: "#000", "stroke-width": 1.5 });
  #veil = shape("path", { class: "veil", fill: "#fff", "fill-opacity": 0.9, "shape-rendering": "crispEdges" });
  #tip = html("div", { className: "tip", role: "status" });
  #row = 0;
  #column = 0;

  /**
   * @param {SVGSVGElement} drawing
   * @param {Element} grid
   */
  constructor(drawing, grid) {
    this.drawing = drawing;
    const [left, top, side] = datum(grid, "grid").split(" ").map(Number);
    this.left = left;
    this.top = top;
    this.side = side;
    this.items = [...grid.querySelectorAll("[data-name]")];
    this.layers = [...grid.querySelectorAll("[data-values]")].map((layer) => ({
      label: datum(layer, "label"),
      values: datum(layer, "values").split(" "),
    }));
    grid.append(this.#veil);
    drawing.append(this.#cursor);
    drawing.closest("figure")?.prepend(this.#tip);
    const label = `${drawing.getAttribute("aria-label")}. The arrow keys read its cells.`;
    dress(drawing, { tabindex: 0, role: "application", "aria-label": label });
    drawing.addEventListener("pointermove", (event) => this.#point(event));
    drawing.addEventListener("pointerdown", (event) => this.#point(event));
    drawing.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#hide());
    drawing.addEventListener("keydown", (event) => this.#press(event));
    drawing.addEventListener("focus", () => drawing.matches(":focus-visible") && this.#show(this.#row, this.#column));
    drawing.addEventListener("blur", () => this.#hide());
    const hint = "Point at a cell, tap it or use the arrow keys to read it.";
    drawing
      .closest("figure")
      ?.querySelector("figcaption button")
      ?.before(html("span", { className: "hint" }, hint), " ");
  }

  /**
   * Veils the cells of which neither the row nor the column is wanted.
   * @param {Wanted} wanted
   */
  filter(wanted) {
    /** @type {{ from: number, length: number }[]} */
    const runs = [];
    this.items.forEach((item, i) => {
      if (wanted(item)) return;
      if (i === 0 || wanted(this.items[i - 1])) runs.push({ from: i * this.side, length: 0 });
      runs[runs.length - 1].length += this.side;
    });
    const boxes = runs.flatMap((y) =>
      runs.map((x) => `M${this.left + x.from} ${this.top + y.from}h${x.length}v${y.length}h${-x.length}z`),
    );
    dress(this.#veil, { d: boxes.join("") });
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.drawing.getScreenCTM()?.inverse());
    const [row, column] = [at.y - this.top, at.x - this.left].map((offset) => Math.floor(offset / this.side));
    if (this.items[row] && this.items[column]) this.#show(row, column);
    else this.#hide();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#hide();
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [row, column] = [this.#row, this.#column].map((from, i) =>
      Math.max(0, Math.min(this.items.length - 1, from + step[i] * (event.shiftKey ? 10 : 1))),
    );
    this.#show(row, column);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #show(row, column) {
    [this.#row, this.#column] = [row, column];
    const [x, y] = [this.left + column * this.side, this.top + row * this.side];
    dress(this.#cursor, { d: `M${x} ${y}h${this.side}v${this.side}h${-this.side}z` });
    const [low, high] = [Math.min(row, column), Math.max(row, column)];
    const count = this.items.length;
    this.#tip.replaceChildren(
      ...[this.items[row], this.items[column]].map((item) =>
        html("div", {}, html("bdi", {}, datum(item, "name")), " ", html("small", {}, datum(item, "kind"))),
      ),
      ...this.layers.map(({ label, values }) => {
        const index = values.length === count * count ? row * count + column : (high * (high + 1)) / 2 + low;
        return html("div", {}, `${label} `, html("b", {}, (Number(values[index]) / 1000).toFixed(3)));
      }),
    );
    const cell = this.#cursor.getBoundingClientRect();
    const frame = (this.#tip.offsetParent ?? document.body).getBoundingClientRect();
    this.#tip.style.left = "0"; // Or the room left beside its last place would set its width.
    const left = Math.min(cell.right + 8 - frame.left, frame.width - this.#tip.offsetWidth);
    const below = cell.bottom + 8 + this.#tip.offsetHeight < innerHeight;
    this.#tip.style.left = `${Math.max(0, left)}px`;
    this.#tip.style.top = `${(below ? cell.bottom + 8 : cell.top - 8 - this.#tip.offsetHeight) - frame.top}px`;
  }

  #hide() {
    this.#tip.replaceChildren();
    dress(this.#cursor, { d: "" });
  }
}

/**
 * Adds a bar that picks out names and kinds in every figure and table that has them.
 * @param {Cells[]} maps
 */
function offerFilter(maps) {
  const named = [...document.querySelectorAll("[data-name]")];
  if (named.length === 0) return;
  const search = html("input", { type: "search", placeholder: "parts of names, with commas" });
  const kinds = [...new Set(named.map((element) => datum(element, "kind")))].filter(Boolean).sort();
  const boxes = kinds.map((value) => html("input", { type: "checkbox", checked: true, value }));
  const tally = html("output", {});
  const bar = html("div", { className: "filter", role: "search" }, html("label", {}, "Name ", search));
  if (boxes.length > 1) bar.append(...boxes.map((box) => html("label", {}, box, ` ${box.value}`)));
  bar.append(tally);
  named[0].closest("section")?.before(bar);

  /** @param {string} text */
  const plain = (text) => text.normalize("NFKC").trim().toLowerCase();
  /** @param {Element[]} elements */
  const count = (elements) => new Set(elements.map((element) => datum(element, "name"))).size;
  bar.addEventListener("input", () => {
    const parts = search.value.split(",").map(plain).filter(Boolean);
    /** @type {Wanted} */
    const wanted = (element) =>
      boxes.every((box) => box.checked || box.value !== datum(element, "kind")) &&
      (parts.length === 0 || parts.some((part) => plain(datum(element, "name")).includes(part)));
    for (const element of named) {
      if (element instanceof HTMLElement) element.hidden = !wanted(element);
      else dress(element, { opacity: wanted(element) ? 1 : 0.15 });
    }
    for (const map of maps) map.filter(wanted);
    const [kept, all] = [count(named.filter(wanted)), count(named)];
    tally.value = kept < all ? `${kept} of ${all}` : "";
  });
}

document.querySelectorAll("figure").forEach(offerSaving);
offerFilter(
  [...document.querySelectorAll("svg")].flatMap((drawing) => {
    const grid = drawing.querySelector("[data-grid]");
    return grid ? [new Cells(drawing, grid)] : [];
  }),
);
