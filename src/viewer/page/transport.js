// The buttons that play, pause and step, and the speed.

import { button, choice, clamp, fill, html, set, svg } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const ICONS = {
  Play: "M4 2l10 6l-10 6z",
  Pause: "M3 2h4v12h-4zM9 2h4v12h-4z",
  "Step back": "M3 3h2v10h-2zM13 3v10l-8 -5z",
  "Step forward": "M11 3h2v10h-2zM3 3v10l8 -5z",
};

/** @type {(name: keyof typeof ICONS) => SVGElement} */
const icon = (name) => svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[name] }));

/** @type {(name: keyof typeof ICONS, act: () => void) => HTMLButtonElement} */
const iconButton = (name, act) =>
  button(icon(name), act, { class: "icon", "aria-label": name, title: name });

export class Transport {
  /**
   * @param {object} acts
   * @param {() => void} acts.toggle
   * @param {() => void} acts.forward
   * @param {() => void} [acts.back]
   * @param {(speed: number) => void} acts.setSpeed
   */
  constructor(acts) {
    this.acts = acts;
    this.toggle = iconButton("Play", acts.toggle);
    this.toggle.classList.add("primary");
    const options = SPEEDS.map((it) => /** @type {Pair<string>} */ ([String(it), `${it}×`]));
    this.speed = choice("Speed", options, (value) => acts.setSpeed(Number(value)));
    this.element = html(
      "div",
      { class: "group" },
      acts.back && iconButton("Step back", acts.back),
      this.toggle,
      iconButton("Step forward", acts.forward),
      this.speed,
    );
  }

  /** @type {(playing: boolean, speed: number) => void} */
  show(playing, speed) {
    const name = playing ? "Pause" : "Play";
    if (this.toggle.title !== name) {
      fill(set(this.toggle, { "aria-label": name, title: name }), icon(name));
    }
    if (this.speed.value !== String(speed)) this.speed.value = String(speed);
    // Between two frames the players glide, for as long as a frame lasts.
    set(document.body, { "--glide": playing && speed <= 2 ? `${100 / speed}ms` : "0s" });
  }

  /** @returns {import("./keys.js").Binding[]} */
  bindings() {
    /** @type {(index: number) => void} */
    const change = (index) => {
      const place = clamp(this.speed.selectedIndex + (index ? 1 : -1), 0, SPEEDS.length - 1);
      this.acts.setSpeed(SPEEDS[place]);
    };
    return [
      { keys: [" "], does: "Play or pause", act: this.acts.toggle },
      { keys: ["-", "+"], does: "Slower, faster", act: change },
    ];
  }
}
