// The tabs beside the pitch.

import { button, html, set } from "./dom.js";

/** @typedef {{ id: string, title: string, element: HTMLElement, open?: () => unknown }} Tab */

export class Tabs {
  /**
   * @param {Tab[]} tabs
   * @param {() => void} [changed]
   */
  constructor(tabs, changed) {
    this.tabs = tabs;
    this.changed = changed;
    this.current = "";
    this.buttons = tabs.map(({ id, title, element }) => {
      set(element, { role: "tabpanel", id, "aria-label": title, tabindex: 0, hidden: true });
      return button(title, () => this.choose(id), { role: "tab", "aria-controls": id });
    });
    const panels = tabs.map((tab) => tab.element);
    this.element = html("aside", {}, html("div", { role: "tablist" }, this.buttons), panels);
  }

  /** @param {string | null} id an unknown one opens the first */
  show(id) {
    const chosen = this.tabs.find((tab) => tab.id === id) ?? this.tabs[0];
    if (chosen.id === this.current) return;
    this.current = chosen.id;
    document.body.dataset.tab = chosen.id;
    for (const [index, tab] of this.tabs.entries()) {
      tab.element.hidden = tab !== chosen;
      set(this.buttons[index], { "aria-selected": String(tab === chosen) });
    }
    chosen.open?.();
  }

  /** @param {string} id */
  choose(id) {
    this.show(id);
    this.changed?.();
  }

  /** @returns {import("./keys.js").Binding} */
  binding() {
    const keys = this.tabs.map((_, index) => String(index + 1));
    return { keys, does: "Open a tab", act: (index) => this.choose(this.tabs[index].id) };
  }
}
