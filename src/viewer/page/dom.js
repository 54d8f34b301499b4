// Building elements. A string always becomes a text node, so no name can turn into markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Sets attributes; `false`, `null` and `undefined` remove one. A `--name` is a CSS property.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} act
 * @param {Attributes} attributes
 */
export function button(label, act, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", (event) => {
    // After a click with the pointer, the space bar is the page's again.
    if (event.detail > 0) element.blur();
    act();
  });
  return element;
}

/** @type {(label: string, pressed: boolean, changed: () => void) => HTMLButtonElement} */
export function toggle(label, pressed, changed) {
  const element = button(label, () => {
    element.ariaPressed = String(element.ariaPressed !== "true");
    changed();
  });
  return set(element, { "aria-pressed": String(pressed) });
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {(value: string) => void} change
 */
export function choice(label, options, change) {
  const items = options.map(([value, text]) => html("option", { value }, text));
  const element = html("select", { "aria-label": label, title: label }, items);
  element.addEventListener("change", () => change(element.value));
  return element;
}

/**
 * @param {string[]} heads
 * @param {HTMLTableRowElement[]} rows
 */
export function table(heads, rows) {
  const cells = heads.map((head) => html("th", {}, head));
  return html("table", {}, html("thead", {}, html("tr", {}, cells)), html("tbody", {}, rows));
}

/**
 * @param {(Child | Child[])[]} cells
 * @param {Attributes} attributes
 */
export function row(cells, attributes = {}) {
  const items = cells.map((cell) => html("td", {}, cell));
  return html("tr", attributes, items);
}

/**
 * A titled part of a panel, or nothing if it is empty.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(title, ...children) {
  const isEmpty = !children.flat().some(Boolean);
  return isEmpty ? null : html("section", {}, html("h2", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
export function hint(...children) {
  return html("p", { class: "hint" }, ...children);
}

/**
 * @param {number} share from 0 to 1
 * @param {Attributes} attributes
 */
export function meter(share, attributes = {}) {
  return html("span", { class: "meter", "--share": clamp(share, 0, 1), ...attributes });
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(value: number | null | undefined, digits?: number) => string} */
export const figure = (value, digits = 2) => value?.toFixed(digits).replace("-", "−") ?? "–";

/** @type {(name: string) => string} */
export const words = (name) => name.replaceAll("_", " ");
