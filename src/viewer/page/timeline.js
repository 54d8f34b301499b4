// The timeline with its goals, shots and fouls, and under it what one player was doing.

import { button, fill, html, set } from "./dom.js";
import { describeMode } from "./scoreboard.js";
import { shirtOf } from "./shirts.js";

const FOULS = /^(foul_|offside|back_pass|free_kick_fault|catch_fault|illegal_defense)/;
const BAND_PIXELS = 2000;

/** @typedef {{ index: number, kind: string, side: Side, text: string, player?: Shirt }} Mark */

/**
 * @param {import("./footage.js").Footage} footage
 * @returns {Mark[]} in the order of time
 */
function marksOf(footage) {
  const { report, scenes, teams } = footage.data;
  /** @type {Mark[]} */
  const marks = [];
  for (const [place, { frame: index, mode }] of scenes.entries()) {
    const kind = /^goal_[lr]$/.test(mode) ? "goal" : FOULS.test(mode) && "foul";
    if (!kind || mode === scenes[place - 1]?.mode) continue;
    const side = mode.endsWith("_l") ? "left" : "right";
    marks.push({ index, kind, side, text: describeMode(mode, teams) });
  }
  for (const { cycle, side, unum, outcome } of report?.events.shots ?? []) {
    const text = `shot by ${teams[side === "left" ? 0 : 1]} ${unum}: ${outcome}`;
    const index = footage.indexOf(cycle, Infinity);
    marks.push({ index, kind: "shot", side, text, player: shirtOf(side, unum) });
  }
  return marks.sort((a, b) => a.index - b.index);
}

/** A colour that stays with a name. */
function colourOf(/** @type {string} */ name) {
  const hue = [...name].reduce((sum, letter) => (sum * 47 + letter.charCodeAt(0)) % 359, 0);
  return `oklch(68% 0.12 ${hue})`;
}

export class Timeline {
  /**
   * @param {import("./footage.js").Footage} footage
   * @param {(index: number, player?: Shirt) => void} go
   */
  constructor(footage, go) {
    this.footage = footage;
    this.marks = marksOf(footage);
    this.slider = html("input", { type: "range", max: footage.last, "aria-label": "Timeline" });
    this.slider.addEventListener("input", () => go(this.slider.valueAsNumber));
    const marks = this.marks.map(({ index, kind, side, text, player }) => {
      const title = `${footage.clock(index).cycle}: ${text}`;
      const attributes = {
        class: `mark ${kind} ${side}`,
        title,
        "aria-label": title,
        tabindex: -1,
      };
      return button("", () => go(index, player), { ...attributes, "--at": this.share(index) });
    });
    this.band = html("canvas", { class: "band", width: BAND_PIXELS, height: 1 });
    this.changes = html("div", { class: "changes" });
    const row = html("div", { class: "marks" }, marks);
    this.element = html("div", { class: "timeline" }, row, this.slider, this.band, this.changes);
  }

  /** @param {number} index */
  share(index) {
    return index / Math.max(this.footage.last, 1);
  }

  /** @param {number} index */
  show(index) {
    this.slider.valueAsNumber = index;
    const text = `cycle ${this.footage.clock(index).cycle}`;
    set(this.slider, { "--at": this.share(index), "aria-valuetext": text });
  }

  /** @param {Band["winners"]} winners */
  showBand(winners) {
    const runs = winners.map(([cycle, name]) => ({
      from: this.share(this.footage.indexOf(cycle)),
      name,
    }));
    const context = this.band.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, BAND_PIXELS, 1);
    for (const [place, { from, name }] of runs.entries()) {
      context.fillStyle = name === null ? "gray" : colourOf(name);
      const [left, right] = [from, runs[place + 1]?.from ?? 1].map((it) => it * BAND_PIXELS);
      context.fillRect(Math.floor(left), 0, Math.ceil(right - left), 1);
    }
    this.band.onpointermove = ({ offsetX }) => {
      const share = offsetX / this.band.clientWidth;
      this.band.title = runs.findLast(({ from }) => from <= share)?.name ?? "nothing chosen";
    };
  }

  /** @param {Clock[]} moments where an edit changes a decision */
  showChanges(moments) {
    /** @type {(moment: Clock) => string} */
    const place = ({ cycle }) => this.share(this.footage.indexOf(cycle)).toFixed(3);
    const ticks = [...new Set(moments.map(place))].map((at) => html("i", { "--at": at }));
    fill(this.changes, ticks);
  }
}
