// The text that an editor holds: its changes, undo and redo, and saving.

import { coalesced, faultOf, post } from "./api.js";
import { button, fill, html } from "./dom.js";

/** @type {(place: Place) => Place} */
export const onGrid = ({ x, y }) => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 });

/**
 * Two fields for typing a place.
 * @type {(name: string, place: Place, move: (to: Place) => void) => HTMLInputElement[]}
 */
export function placeFields(name, place, move) {
  return /** @type {const} */ (["x", "y"]).map((axis) => {
    const attributes = { type: "number", step: 0.5, class: "short", value: onGrid(place)[axis] };
    const field = html("input", { ...attributes, "aria-label": `${axis} of ${name}` });
    field.addEventListener("change", () => {
      if (Number.isFinite(field.valueAsNumber)) move({ ...place, [axis]: field.valueAsNumber });
    });
    return field;
  });
}

/** Replaces a panel's contents, and gives the focus back to the field of the same name. */
export function refill(
  /** @type {HTMLElement} */ panel,
  /** @type {(Child | Child[])[]} */ ...children
) {
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  fill(panel, ...children);
  const fields = [...panel.querySelectorAll("input")];
  const twin = fields.find((field) => field.ariaLabel === focused?.ariaLabel);
  twin?.select();
  twin?.focus();
}

export class EditedFile {
  /**
   * @param {EditStart} start
   * @param {() => Promise<void>} redraw
   */
  constructor(start, redraw) {
    this.start = start;
    this.text = start.text;
    this.saved = start.saved;
    /** @type {Pair<string[]>} the texts that undo and redo lead to */
    this.history = [[], []];
    /** Edits and saves happen in the order in which they were asked for. */
    this.queue = Promise.resolve();
    this.status = html("div", { class: "notices", role: "status" });
    this.state = html("span", { class: "mode" });
    this.buttons = [
      button("Undo", () => this.travel(0)),
      button("Redo", () => this.travel(1)),
      button("Save", () => this.save(false), { class: "primary" }),
    ];
    this.refresh = coalesced(async () => {
      await this.attempt(redraw);
      fill(this.state, this.text === this.saved ? "Saved" : "Not saved");
      for (const [index, texts] of this.history.entries())
        this.buttons[index].disabled = texts.length === 0;
    });
    document.title = start.title;
    addEventListener("beforeunload", (event) => {
      if (this.text !== (this.saved ?? start.text)) event.preventDefault();
    });
  }

  /** @returns {import("./keys.js").Binding[]} */
  bindings() {
    return [
      { keys: ["Ctrl+z", "Ctrl+y"], does: "Undo, redo", act: (index) => this.travel(index) },
      { keys: ["Ctrl+s"], does: "Save", act: () => this.save(false) },
    ];
  }

  /** @param {() => Promise<void>} task */
  async attempt(task) {
    try {
      await task();
    } catch (error) {
      const { line, message } = faultOf(error);
      fill(
        this.status,
        html("p", { class: "notice bad" }, line ? `Line ${line}: ${message}` : message),
      );
    }
  }

  /** @param {() => Promise<void>} task */
  enqueue(task) {
    this.queue = this.queue.then(async () => {
      fill(this.status);
      await this.attempt(task);
      this.refresh();
    });
  }

  /** @param {(text: string) => Promise<string> | string} edit */
  replace(edit) {
    this.enqueue(async () => {
      const text = await edit(this.text);
      this.history = [[...this.history[0], this.text], []];
      this.text = text;
    });
  }

  /** Has the server make a change. */
  change(/** @type {object} */ asked) {
    this.replace((text) => post("change", { text, ...asked }));
  }

  /** @param {number} direction 0 undoes, 1 redoes */
  travel(direction) {
    this.enqueue(async () => {
      const text = this.history[direction].pop();
      if (text === undefined) return;
      this.history[1 - direction].push(this.text);
      this.text = text;
    });
  }

  /** @param {boolean} overwrite */
  save(overwrite) {
    this.enqueue(async () => {
      const { text, saved } = this;
      if (await post("save", { text, saved, overwrite })) {
        this.saved = text;
        return;
      }
      const warning = "Not saved: the file has changed on disk since it was read. ";
      const anyway = button("Overwrite it", () => this.save(true), { class: "link" });
      const rest = ", or reload this page to take the file as it is now.";
      fill(this.status, html("p", { class: "notice bad" }, warning, anyway, rest));
    });
  }
}
