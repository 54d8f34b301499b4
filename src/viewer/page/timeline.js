// The timeline with its goals, shots and fouls, and under it what one player was doing.

import { button, clamp, fill, html, set } from "./dom.js";
import { describeMode } from "./scoreboard.js";
import { shirtOf, TEAM_SIZE } from "./shirts.js";

const FOULS = /^(foul_|offside|back_pass|free_kick_fault|catch_fault|illegal_defense)/;
const BAND_PIXELS = 2000;
/** The closest zoom shows so many frames. */
const FEWEST_FRAMES = 50;
const WHEEL_PER_DOUBLING = 300;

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
    this.runsBand = html("canvas", {
      class: "band of-module absent",
      width: BAND_PIXELS,
      height: TEAM_SIZE,
    });
    /** @type {Band["winners"]} */
    this.winners = [];
    /** @type {ModuleRun[]} */
    this.runs = [];
    /** The first frame that shows, how many follow it, and the present one. */
    this.window = { from: 0, span: footage.last, index: 0 };
    this.range = html("small", { class: "range" });
    this.zoomButtons = [2, 0.5].map((factor) => {
      const title = factor > 1 ? "Show more of the timeline" : "Zoom in on the timeline";
      return button(factor > 1 ? "−" : "+", () => this.zoom(factor), {
        title,
        "aria-label": title,
      });
    });
    this.changes = html("div", { class: "changes" });
    const row = html("div", { class: "marks" }, marks);
    this.element = html(
      "div",
      { class: "timeline" },
      row,
      this.slider,
      this.band,
      this.runsBand,
      this.changes,
    );
    /** @param {WheelEvent} event */
    const turnWheel = (event) => {
      event.preventDefault();
      this.zoom(2 ** (event.deltaY / WHEEL_PER_DOUBLING));
    };
    this.element.addEventListener("wheel", turnWheel, { passive: false });
  }

  /** @param {number} index */
  share(index) {
    return index / Math.max(this.footage.last, 1);
  }

  /** @param {number} index */
  show(index) {
    const { from, span } = this.window;
    this.window.index = index;
    if (index < from || index > from + span) this.zoom(1);
    this.slider.valueAsNumber = index;
    const text = `cycle ${this.footage.clock(index).cycle}`;
    set(this.slider, { "--at": this.share(index), "aria-valuetext": text });
  }

  /** Shows so many times as much, with the present frame in the middle. */
  zoom(/** @type {number} */ factor) {
    const [{ last }, { index }] = [this.footage, this.window];
    const span = Math.min(Math.max(Math.round(this.window.span * factor), FEWEST_FRAMES), last);
    const from = clamp(Math.round(index - span / 2), 0, last - span);
    this.window = { from, span, index };
    set(this.element, { "--from": this.share(from), "--span": this.share(span) || 1 });
    set(this.slider, { min: from, max: from + span }).valueAsNumber = index;
    const [first, end] = [from, from + span].map((it) => this.footage.clock(it).cycle);
    fill(this.range, span < last && `${first}–${end}`);
    this.showBand(this.winners);
    this.drawRuns();
  }

  /** Where a frame lies on a band, in its pixels. */
  pixel(/** @type {number} */ index) {
    return ((index - this.window.from) / Math.max(this.window.span, 1)) * BAND_PIXELS;
  }

  /** @param {Band["winners"]} winners */
  showBand(winners) {
    this.winners = winners;
    const runs = winners.map(([cycle, name]) => ({
      left: this.pixel(this.footage.indexOf(cycle)),
      name,
    }));
    const context = this.band.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, BAND_PIXELS, 1);
    for (const [place, { left, name }] of runs.entries()) {
      context.fillStyle = name === null ? "gray" : colourOf(name);
      context.fillRect(
        Math.floor(left),
        0,
        Math.ceil((runs[place + 1]?.left ?? BAND_PIXELS) - left),
        1,
      );
    }
    this.band.onpointermove = ({ offsetX }) => {
      const at = (offsetX / this.band.clientWidth) * BAND_PIXELS;
      this.band.title = runs.findLast(({ left }) => left <= at)?.name ?? "nothing chosen";
    };
  }

  /** @type {(module: string | null, runs: ModuleRun[]) => void} */
  showRuns(module, runs) {
    this.runs = runs;
    this.runsBand.classList.toggle("absent", module === null);
    set(this.runsBand, {
      "data-module": module,
      title: `When ${module} ran, with a row for each number from 1`,
    });
    this.drawRuns();
  }

  drawRuns() {
    const context = this.runsBand.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, BAND_PIXELS, TEAM_SIZE);
    context.fillStyle = colourOf(this.runsBand.dataset.module ?? "");
    for (const { unum, cycle, steps } of this.runs) {
      const index = this.footage.indexOf(cycle);
      const [left, right] = [this.pixel(index), this.pixel(index + steps)];
      context.fillRect(Math.floor(left), unum - 1, Math.max(Math.ceil(right - left), 4), 1);
    }
  }

  /** @param {Clock[]} moments where an edit changes a decision */
  showChanges(moments) {
    /** @type {(moment: Clock) => string} */
    const place = ({ cycle }) => this.share(this.footage.indexOf(cycle)).toFixed(4);
    const ticks = [...new Set(moments.map(place))].map((at) => html("i", { "--at": at }));
    fill(this.changes, ticks);
  }
}
