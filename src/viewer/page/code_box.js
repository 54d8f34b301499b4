// A box for editing a file, which shows faults at their lines.

import { fill, html, set } from "./dom.js";

export class CodeBox {
  /** @param {(text: string) => void} edited */
  constructor(edited) {
    const plain = { wrap: "off", spellcheck: "false", autocapitalize: "off" };
    this.area = html("textarea", { ...plain, "aria-label": "The file's text" });
    this.area.addEventListener("input", () => {
      this.fit();
      edited(this.area.value);
    });
    this.numbers = html("pre", { class: "numbers", "aria-hidden": "true" });
    this.faults = html("div", { class: "faults" });
    const sheet = html("div", {}, this.numbers, this.area, this.faults);
    this.element = html("div", { class: "code-box" }, sheet);
  }

  /** The text area grows with its text, so that the numbers and faults scroll with it. */
  fit() {
    const lines = this.area.value.split("\n");
    const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
    set(this.area, { rows: lines.length + 4, cols: longest + 2 });
    fill(this.numbers, lines.map((_, index) => index + 1).join("\n"));
  }

  /** @param {string} text */
  load(text) {
    this.area.value = text;
    this.fit();
  }

  /** @type {(faults: Fault[], kind: "bad" | "doubtful") => void} */
  mark(faults, kind) {
    const marks = faults.map(
      ({ line, message }) =>
        line !== null &&
        html("div", { class: kind, "--line": line, "data-line": line }, html("p", {}, message)),
    );
    fill(this.faults, marks);
  }

  /** @param {number} line counted from 1 */
  goTo(line) {
    const before = this.area.value.split("\n").slice(0, line - 1);
    const offset = before.reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset, offset);
    this.faults.querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
  }
}
