// The keyboard, and the dialog that lists its keys.

import { button, html, row, table } from "./dom.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys such as `n`, `Shift+ArrowLeft` or `Ctrl+s`
 * @property {string} does
 * @property {(index: number) => void} act is told which of the keys it was
 */

/** @type {Record<string, string>} */
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", " ": "Space", Escape: "Esc" };

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  // Some keyboards need Alt for a bracket; with an arrow it belongs to the browser.
  if (altKey) return key.length === 1 ? key : "";
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey && key.length > 1 ? "Shift+" : ""}${key}`;
}

/** @param {KeyboardEvent} event */
function belongsToTarget({ target, key, defaultPrevented }) {
  if (defaultPrevented || !(target instanceof Element)) return defaultPrevented;
  const takesText = target.closest("input:not([type=range]), textarea, select, dialog");
  return takesText || (key === " " && target.closest("button"));
}

/**
 * Binds the keys, and gives the button that lists them.
 * @param {Binding[]} bindings
 */
export function bindKeys(bindings) {
  const dialog = html("dialog", { "aria-label": "Keys" });
  const all = [...bindings, { keys: ["?"], does: "This list", act: () => dialog.showModal() }];
  /** @type {(key: string) => HTMLElement} */
  const cap = (key) =>
    html(
      "kbd",
      {},
      key.replace(/\w+$|^ $/, (last) => SIGNS[last] ?? last),
    );
  const rows = all.map(({ keys, does }) => row([does, keys.map(cap)]));
  const close = button("Close", () => dialog.close());
  dialog.append(table(["To", "Press"], rows), close);
  document.addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const binding = all.find(({ keys }) => keys.includes(name));
    if (!binding || belongsToTarget(event)) return;
    event.preventDefault();
    binding.act(binding.keys.indexOf(name));
  });
  const open = button("Keys", () => dialog.showModal());
  return html("div", { class: "keys" }, open, dialog);
}
